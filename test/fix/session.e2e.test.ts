import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { faultline, scratch } from '../support/cli.ts';
import { BREAK, MEND } from './shapes.ts';
import { allEnd, shapes, TESTS, until } from './support.ts';

const USELESS = { 'src/shapes.js': ['width - height', 'width - height - 1'] };

test('a kill in the middle of an attempt loses nothing, and the session resumes', async () => {
  const repo = shapes({}, { replays: true });
  repo.commit('Tidy', BREAK);
  repo.write('notes.txt', 'mine\n');
  const state = repo.gitState();
  const first = repo.start(repo.agent({ attempt: 1, edits: USELESS }, { edits: MEND, hang: true }));
  await until(() => expect(repo.calls()).toHaveLength(2));
  expect(await repo.fix([])).toMatchObject({ status: 2, stderr: expect.stringContaining('Another "faultline fix"') });
  first.child.kill('SIGKILL');
  await allEnd(repo.calls()[1].pids);
  await until(() => expect(repo.leftovers()).toEqual([]));
  expect([repo.gitState(), repo.git('status', '--porcelain')]).toEqual([state, '?? notes.txt']);
  expect(JSON.parse(readFileSync(repo.sessionFile, 'utf8'))).toMatchObject({
    version: 1,
    attempts: 1,
    trials: [{ attempt: 1, outcome: 'no-effect', files: ['src/shapes.js'] }],
  });

  const run = await repo.fix([...repo.agent({ edits: MEND }), '--resume']);
  expect(run.status, run.stderr).toBe(0);
  const { attempt, prompt } = repo.calls()[2];
  expect(attempt).toBe(2);
  expect(prompt).toMatch(/Earlier attempts[\s\S]*width - height - 1/);
  expect(run.report).toMatch(/Attempt 2, by a worker.* Attempts 2 of 3/);
  expect([existsSync(repo.sessionFile), repo.read('notes.txt')]).toEqual([false, 'mine\n']);
});

test.runIf(process.platform === 'linux')('on a terminal it asks after an attempt, and about a session', async () => {
  const repo = shapes({}, { replays: true });
  repo.commit('Tidy', BREAK);
  const agent = repo.agent({ attempt: 2, exit: 3 });
  const converse = async (args, ...turns) => {
    const { child, seen, done } = repo.start([...agent, '--max-attempts', '5', ...args], { terminal: true });
    let read = 0;
    for (const [question, answer] of turns) {
      await until(() => expect(seen.stdout.slice(read)).toContain(question));
      read = seen.stdout.length;
      child.stdin.write(answer);
    }
    return done;
  };
  const GO_ON = 'Continue, go on unattended, or stop? [C/u/s]';
  const RESUME = 'Resume it, or start fresh? [R/f]';

  const stopped = await converse([], [GO_ON, 'what\n'], [GO_ON, '\n'], [GO_ON, 's\n']);
  expect(stopped.status).toBe(1);
  expect(stopped.report).toMatch(/exited with 3.* Attempts 2 of 5 Stopped You asked to stop\..* --resume/);

  repo.agent({ attempt: 3, edits: { 'tests/shapes.spec.js': '' } }, { hang: true });
  const interrupted = await converse(
    [],
    [RESUME, 'r\n'],
    ['Attempt 3 of 5', ''],
    [GO_ON, 'c\n'],
    ['Attempt 4', '\x03'],
  );
  expect(interrupted).toMatchObject({ status: 130, report: expect.stringContaining('Interrupted.') });

  repo.agent({ attempt: 2, exit: 3 }, { attempt: 3, edits: MEND });
  const unattended = await converse([], [RESUME, 'fresh\n'], ['Attempt 1 of 5', ''], [GO_ON, 'u\n']);
  expect(unattended).toMatchObject({ status: 0, report: expect.stringContaining('Attempts 3 of 5') });

  repo.git('checkout', '.');
  repo.agent();
  expect((await converse(['--auto'])).report).toContain('Attempts 2 of 5 Stopped The same failures repeated.');
});

test('a damaged session is left as it is, and --fresh gets past it', async () => {
  const repo = shapes({}, { replays: true });
  mkdirSync(dirname(repo.sessionFile), { recursive: true });
  writeFileSync(repo.sessionFile, '{"version": 1, "tri');
  const { status, stderr } = await repo.fix([]);
  expect([status, readFileSync(repo.sessionFile, 'utf8')]).toEqual([2, '{"version": 1, "tri']);
  expect(stderr).toMatch(/session.json" is damaged.*\n.*--fresh/);
  const run = await repo.fix(['--fresh']);
  expect([run.status, existsSync(repo.sessionFile)]).toEqual([0, false]);
  expect(run.report).toMatch(/^All 2 tests pass\. Attempts 0 of 3/);
});

test('a run that shows nothing is never green', async () => {
  const repo = shapes();
  for (const [tests, args, status, message] of [
    ['true', [], 2, 'the test command wrote no report'],
    [`${TESTS} -g nothing --pass-with-no-tests`, [], 2, 'no test ran'],
    [`${TESTS} -g nothing`, [], 2, 'no test ran'],
    [`cd ${repo.folder} && ${TESTS}`, [], 2, 'by an absolute path'],
    ['sleep 600; true', ['--test-timeout', '0.01'], 2, 'not done after 0.01 min'],
    [TESTS, ['--setup-command', 'echo no compiler; false'], 2, 'the set-up failed: `no compiler`'],
    [`${repo.replay}; false`, [], 1, 'No test failed, but the test command did.'],
  ]) {
    const run = await repo.fix(args, { tests });
    expect(run.stderr + run.stdout).toContain(message);
    expect(run.status).toBe(status);
  }
});

test.each([
  [[], 'fix needs --test-command'],
  [['--test-command', 'x'], 'not a git repository'],
])('fix %j is bad usage', (args, message) => {
  expect(faultline(['fix', ...args], { cwd: scratch() })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
