// The project of shapes.ts in a real git repository, and the built `faultline fix` on it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { scratch } from '../support/cli.ts';
import { withChanges } from '../support/memory-repository.ts';
import { project } from '../triage/project.ts';
import { reportOn } from './memory-runner.ts';
import { BREAK, FILES } from './shapes.ts';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
const WORKER = fileURLToPath(new URL('worker.mjs', import.meta.url));
export const TESTS = 'node node_modules/@playwright/test/cli.js test';
/** Copies a report, for the tests that are about processes and not about Playwright. */
const REPLAY = `if grep -q 'width - height' src/shapes.js; then outcome=red; else outcome=green; fi
sed "s|@ROOT@|$(pwd -P)|g" "$(dirname "$0")/$outcome.json" > "$PLAYWRIGHT_JSON_OUTPUT_FILE"
test $outcome = green
`;
const GREEN = await reportOn(FILES, '@ROOT@');
const RED = await reportOn(withChanges(FILES, BREAK), '@ROOT@');

export const until = (condition) => vi.waitFor(condition, { timeout: 100_000, interval: 25 });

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

/** On the branch `topic`, with `main` green. With `replays`, the test command is `REPLAY`. */
export function shapes(files = {}, { replays = false } = {}) {
  const repo = project(scratch(), { ...FILES, ...files });
  repo.git('checkout', '--quiet', '-b', 'topic');
  symlinkSync(NODE_MODULES, join(repo.folder, 'node_modules'));
  const [desk, temp] = [scratch(), scratch()];
  const records = join(repo.folder, '.git/faultline/fix');
  const read = (file) => readFileSync(join(repo.folder, file), 'utf8');
  writeFileSync(join(desk, 'replay.sh'), REPLAY);
  writeFileSync(join(desk, 'green.json'), GREEN);
  writeFileSync(join(desk, 'red.json'), RED);
  const replay = `sh ${join(desk, 'replay.sh')}`;

  /** Starts the built CLI. With `terminal`, under script(1), which gives it one. */
  function start(args, { env = {}, tests = replays ? replay : TESTS, terminal = false, cwd = repo.folder } = {}) {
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
    replay,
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
