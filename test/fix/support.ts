// A tiny real Playwright project for `faultline fix`. Its tests need no browser, which keeps a run short.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { project } from '../engine/project.ts';
import { scratch } from '../support/cli.ts';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
const WORKER = fileURLToPath(new URL('worker.mjs', import.meta.url));
export const TESTS = 'node node_modules/@playwright/test/cli.js test';
export const SLOW = { timeout: 600_000 };

const PADDING = '\n// One.\n// Two.\n// Three.\n// Four.\n// Five.\n\n';
export const SHAPES = `export function area(width, height) {\n  return width * height;\n}\n${PADDING}export function border(width, height) {\n  return 2 * (width + height);\n}\n`;
export const spec = (imports, from, body) =>
  `import { expect, test } from '@playwright/test';\nimport { ${imports} } from '../src/${from}.js';\n\n${body}\n`;
export const check = (title, assertion) => `test('${title}', () => {\n  ${assertion};\n});\n`;
export const BREAK = { 'src/shapes.js': ['width * height', 'width - height'] };
export const MEND = { 'src/shapes.js': ['width - height', 'height * width'] };
export const ACCOUNT = 'ROOT CAUSE: It subtracts.\nFIX: Multiply.\nWHY: An area is a product.';

export const until = (condition) => vi.waitFor(condition, { timeout: 200_000, interval: 100 });

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A container's first process may never collect a dead child.
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const allEnd = (pids) => until(() => expect(pids.filter(isRunning)).toEqual([]));

/** On the branch `topic`, with `main` green. */
export function shapes(files = {}) {
  const repo = project(scratch(), {
    'package.json': '{ "type": "module" }\n',
    'playwright.config.js': "export default { testDir: 'tests', workers: 1 };\n",
    'src/shapes.js': SHAPES,
    'tests/shapes.spec.js': spec(
      'area, border',
      'shapes',
      check('measures', 'expect(area(2, 3)).toBe(6)') + check('fences', 'expect(border(2, 3)).toBe(10)'),
    ),
    ...files,
  });
  repo.git('checkout', '--quiet', '-b', 'topic');
  symlinkSync(NODE_MODULES, join(repo.folder, 'node_modules'));
  const [desk, temp] = [scratch(), scratch()];
  const records = join(repo.folder, '.git/faultline/fix');
  const read = (file) => readFileSync(join(repo.folder, file), 'utf8');

  /** Starts the built CLI. With `terminal`, under script(1), which gives it one. */
  function start(args, { env = {}, tests = TESTS, terminal = false, cwd = repo.folder } = {}) {
    const words = [process.execPath, join(inject('bundle'), 'cli.js'), 'fix', '--test-command', tests, ...args];
    const [program, ...rest] = terminal
      ? ['script', '-qec', `exec ${words.map((word) => `'${word}'`).join(' ')}`, '/dev/null']
      : words;
    const child = spawn(program, rest, { cwd, env: { ...process.env, NO_COLOR: '1', TMPDIR: temp, ...env } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const seen = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        seen[stream] += text;
      });
    }
    // `report` is unwrapped, so that a test need not know where a line breaks.
    const done = once(child, 'close').then(([status]) => ({
      status,
      ...seen,
      report: seen.stdout.replace(/\s+/g, ' '),
    }));
    return { child, seen, done };
  }

  return {
    ...repo,
    desk,
    read,
    start,
    fix: (...given) => start(...given).done,
    write(file, text) {
      mkdirSync(dirname(join(repo.folder, file)), { recursive: true });
      writeFileSync(join(repo.folder, file), Array.isArray(text) ? read(file).replace(...text) : text);
    },
    /** The flags for a worker that follows these steps. See worker.mjs. */
    agent(...steps) {
      writeFileSync(join(desk, 'plan.json'), JSON.stringify(steps));
      return ['--agent-command', `node ${WORKER} ${desk}`];
    },
    calls: () =>
      existsSync(join(desk, 'calls.jsonl'))
        ? readFileSync(join(desk, 'calls.jsonl'), 'utf8').trim().split('\n').map(JSON.parse)
        : [],
    sessionFile: join(records, 'session.json'),
    /** The files that the latest run saved under `logs` or `patches`, by name. */
    saved(kind) {
      const folder = join(records, kind, readdirSync(join(records, kind)).sort().at(-1));
      return Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), 'utf8')]));
    },
    leftovers: () => readdirSync(temp).filter((name) => name.startsWith('faultline-')),
    /** All of git's state that a user could lose. */
    gitState: () => [
      readFileSync(join(repo.folder, '.git/index')).toString('base64'),
      ...[['for-each-ref'], ['reflog', '--all'], ['worktree', 'list'], ['count-objects']].map((args) =>
        repo.git(...args),
      ),
    ],
  };
}
