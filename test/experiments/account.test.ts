import { expect, test } from 'vitest';
import { describeExperiments, describeObstacle } from '../../src/experiments/account.ts';
import { unresolved } from '../../src/experiments/observe.ts';
import { word } from '../../src/messages/message.ts';

const hunk = { file: 'src/a.js', start: 2, added: ['x'], removed: [] };
const ran = (experiment, result, otherTest) => ({
  experiment: { scope: 'file', times: 1, ...experiment },
  result: { failures: 0, ...result },
  otherTest,
});

test('the account reads in both languages, and names a scope where it changes', () => {
  const account = describeExperiments([
    ran({ on: 'head', scope: 'test', times: 5 }, { outcome: 'passed' }),
    ran({ on: 'head' }, { outcome: 'same', failures: 1 }),
    ran({ on: 'base' }, { outcome: 'absent' }),
    ran(
      { on: 'commit', commit: { sha: 'abcdef012' } },
      unresolved(describeObstacle({ kind: 'too-slow', minutes: 2 }, [])),
    ),
    ran({ on: 'revert', reverted: [hunk, hunk], scope: 'test' }, { outcome: 'passed' }, 'pays'),
  ]);
  expect(word(account, 'en')).toBe(
    '5 runs. Head: 0 of 5 fail; head with its file: fails; base: no such test; `abcdef0`: unresolved (not done after 2 min); `pays` without 2 hunks: passes.',
  );
  expect(word(account, 'zh')).toBe(
    '共运行 5 次。变更后：5 次中 0 次失败；变更后（连同所在文件）：失败；变更前：没有该测试；`abcdef0`：无结论（2 分钟后仍未完成）；测试 `pays`，撤销 2 处改动：通过。',
  );
});

test("a secret in a command's last line is redacted before the line is cut", () => {
  const secret = 'walrus-meadow-lantern-orchard';
  const output = `installing\n${'no '.repeat(27)}${secret} is refused\n`;
  const said = word(describeObstacle({ kind: 'set-up-failed', output }, [secret]), 'en');
  expect(said).toMatch(/^the set-up failed: `no no .*\[redacted\]/);
  expect(said).not.toContain('walrus');
});

test.each([
  [
    'src/a.ts(3,7): error TS2304: Cannot find name "x".\nnpm error Lifecycle script `build` failed with error:\nnpm error code 2\nnpm error path /app\nnpm error command failed\nnpm error command sh -c tsc\n',
    'TS2304',
  ],
  ['sh: 1: vite: not found\n ELIFECYCLE  Command failed with exit code 127.\n', 'vite: not found'],
  [
    'npm error code EUSAGE\nnpm error\nnpm error `npm ci` can only install packages when the lock file is in sync.\nnpm error A complete log of this run can be found in: /x/_logs/1.log\n',
    'lock file is in sync',
  ],
  [
    "Error: Cannot find module 'left'\n    at load (node:internal/x:1:1)\n\nNode.js v22.0.0\nerror Command failed with exit code 1.\ninfo Visit the docs.\n",
    "Cannot find module 'left'",
  ],
])("the error is quoted, not the package manager's last line: %#", (output, error) => {
  expect(word(describeObstacle({ kind: 'set-up-failed', output }, []), 'en')).toContain(error);
});
