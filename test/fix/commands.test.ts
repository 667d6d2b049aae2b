// The user's own commands, written for their checkout and run in a copy of it.
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { withPathsResolved } from '../../src/adapters/workshop/paths-in-command.ts';
import { scratch } from '../support/cli.ts';
import { BREAK, check, SHAPES, SLOW, shapes, spec } from './support.ts';

test("a relative path in the agent's command is read from where it was typed, and leads into the copy if it can", () => {
  const top = realpathSync(scratch());
  const tracked = ['tool.sh', 'web/app.js'].flatMap((file) => [`repo/${file}`, `work/copy/${file}`]);
  for (const file of [...tracked, 'my agent.js', 'repo/ignored.sh', 'repo/web/node']) {
    mkdirSync(dirname(join(top, file)), { recursive: true });
    writeFileSync(join(top, file), '');
  }
  const typedIn = (folder, command) =>
    withPathsResolved(command, join(top, folder), join(top, 'repo'), join(top, 'work/copy')).replaceAll(top, '');
  expect(typedIn('repo', 'node "../my agent.js" && ./ignored.sh')).toBe("node '/my agent.js' && '/repo/ignored.sh'");
  expect(typedIn('repo/web', 'node ../tool.sh app.js')).toBe("node '/work/copy/tool.sh' '/work/copy/web/app.js'");
  expect(typedIn('.', 'sh repo/tool.sh')).toBe("sh '/work/copy/tool.sh'");
  const untouched = `./tool.sh . web/app.js -p 'read ignored.sh first' "$(cat "$FILE")" > ignored.sh`;
  expect(typedIn('repo', untouched)).toBe(untouched);
});

test(
  'a project in a subfolder with no testDir, a command that ends in --project, and a relative agent',
  SLOW,
  async () => {
    const repo = shapes({
      'web/package.json': '{ "type": "module" }\n',
      'web/playwright.config.js': "export default { projects: [{ name: 'one' }] };\n",
      'web/src/shapes.js': SHAPES,
      'web/tests/shapes.spec.js': spec('area', 'shapes', check('measures', 'expect(area(2, 3)).toBe(6)')),
    });
    repo.write('web/src/shapes.js', ['width * height', 'width - height']);
    const [flag, command] = repo.agent({ edits: { 'web/src/shapes.js': ['width - height', 'height * width'] } });
    const { status, report } = await repo.fix([flag, command.replace(/\/\S+/, (path) => relative(repo.folder, path))], {
      tests: 'cd web && node ../node_modules/@playwright/test/cli.js test --project one',
    });
    expect(report).toContain('Files web/src/shapes.js');
    expect(status).toBe(0);
    expect(repo.saved('logs')['tests-2.log']).toContain('1 failed');
  },
);

test('an agent that weakens a test in the checkout itself does not end the loop with a pass', SLOW, async () => {
  const repo = shapes();
  repo.write('src/shapes.js', BREAK['src/shapes.js']);
  const edits = { [join(repo.folder, 'tests/shapes.spec.js')]: ['expect(area(2, 3)).toBe(6)', ''] };
  const { status, stdout, stderr } = await repo.fix(repo.agent({ edits }));
  expect(stderr).toContain('It removes an assertion, in `tests/shapes.spec.js`.');
  expect([status, stdout]).toEqual([2, '']);
  expect(existsSync(repo.sessionFile)).toBe(true);
});
