import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ACCOUNT, allEnd, BREAK, check, MEND, SHAPES, SLOW, shapes, spec } from './support.ts';

const BASE = ['--base', 'main'];
const SPEC = 'tests/shapes.spec.js';

test('a worker that fixes sees the uncommitted work, and nothing but its fix changes', SLOW, async () => {
  const secret = 'sesame-4f9a77c1';
  const repo = shapes({ 'gone.txt': 'a\n', 'staged.txt': 'a\n', '.gitattributes': '*.bat text eol=crlf\n' });
  repo.commit('Name the shop', { [SPEC]: ['area(2, 3)', 'area(2, 3), process.env.SHOP_TOKEN'] });
  repo.git('branch', '--force', 'main');
  repo.commit('Tidy', BREAK);
  repo.write('staged.txt', 'stashed\n');
  repo.git('stash');
  repo.write('staged.txt', 'staged\n');
  repo.git('add', 'staged.txt');
  repo.git('rm', '--quiet', 'gone.txt');
  repo.write('staged.txt', 'staged\nunstaged\n');
  repo.write('new folder/run.bat', 'untracked\r\n');
  repo.write('src/shapes.js', ['// Five.', '// Five, edited.']);
  chmodSync(join(repo.folder, 'src/shapes.js'), 0o750);
  const status = repo.git('status', '--porcelain');
  const state = repo.gitState();

  // It commits and leaves by-products, as agents do. And in a hook, git's variables name the user's repository.
  const shell = `git stash -q; cat staged.txt new*/run.bat; ls; mkdir test-results; touch test-results/x; git -c user.name=a -c user.email=a@b.invalid commit -q --allow-empty -m x`;
  const agent = repo.agent({ shell, edits: { ...MEND, 'src/note.txt': 'new\n' }, says: `${secret}\n${ACCOUNT}` });
  const env = {
    SHOP_TOKEN: secret,
    GIT_DIR: join(repo.folder, '.git'),
    GIT_INDEX_FILE: join(repo.folder, '.git/index'),
  };
  const run = await repo.fix([...BASE, ...agent, '--worker-model', 'big one', '--debug'], { env });

  expect(run.status, run.stderr).toBe(0);
  expect(repo.gitState()).toEqual(state);
  expect(repo.git('status', '--porcelain')).toBe(`${status}\n?? src/note.txt`);
  expect(repo.read('src/shapes.js')).toBe(
    SHAPES.replace('width * height', 'height * width').replace('Five.', 'Five, edited.'),
  );
  expect(statSync(join(repo.folder, 'src/shapes.js')).mode & 0o777).toBe(0o750);
  expect(repo.read('staged.txt')).toBe('staged\nunstaged\n');

  const [call, ...more] = repo.calls();
  expect(more).toEqual([]);
  expect(call).toMatchObject({ args: ['--model', 'big one'], sameInFile: true });
  expect(call.saw).toContain('staged\nunstaged\nuntracked\r\n');
  expect(call.saw).not.toContain('gone.txt');
  for (const part of [
    'shapes.spec.js › measures',
    `At ${SPEC}:5`,
    'Received: -1',
    '+ return width - height;',
    '- src/shapes.js',
  ])
    expect(call.prompt).toContain(part);
  expect(call.prompt).not.toContain('faultline-fix-');

  expect(run.report).toMatch(/^All 2 tests pass\. Fixed Attempt 1, by a worker/);
  expect(run.report).toContain(
    'Cause It subtracts. Fix Multiply. Why An area is a product. Files src/note.txt, src/shapes.js',
  );
  expect(run.report).toMatch(
    /Attempts 1 of 3 Stopped All tests pass\..* Model big one Next Review .* Logs \.git\/faultline/,
  );
  const logs = Object.entries(repo.saved('logs'));
  expect(logs.find(([file]) => file.endsWith('.prompt.md'))[1]).toBe(call.prompt);
  expect(logs.find(([file]) => file.endsWith('.output.txt'))[1]).toBe(`[redacted]\n${ACCOUNT}\n`);
  expect(repo.saved('logs')['tests-1.log']).toContain('Error: [redacted]');
  expect(JSON.stringify([logs, run])).not.toContain(secret);
  expect([existsSync(repo.sessionFile), repo.leftovers()]).toEqual([false, []]);
});

test('a worker that does nothing is stopped when the failures repeat, whatever it claims', SLOW, async () => {
  const repo = shapes();
  repo.commit('Tidy', BREAK);
  const run = await repo.fix([...repo.agent({ says: ACCOUNT }), '--max-attempts', '9']);
  expect(run.status, run.stderr).toBe(1);
  expect(run.report).toMatch(/^1 of 2 tests fails\. Left .* no edit\. The worker changed no file\./);
  expect(run.report).toContain('Attempts 2 of 9 Stopped The same failures repeated.');
  expect(repo.calls()[0].prompt).toContain('- src/shapes.js');
  expect(repo.calls()[1].prompt).toMatch(/Earlier attempts[\s\S]*It subtracts[\s\S]*changed no file/);
  expect(Object.keys(repo.saved('logs')).filter((file) => file.startsWith('attempt'))).toEqual([]);
  expect([existsSync(repo.sessionFile), repo.git('status', '--porcelain')]).toEqual([false, '']);
});

test('an edit that breaks, deletes, bends or hides a test is undone, and the next worker is told', SLOW, async () => {
  // A wrapper whose text does not name Playwright, so that only the run shows what an edit to it does.
  const repo = shapes({
    'run.sh': 'sh cli.sh test "$@"\n',
    'cli.sh': 'node node_modules/@playwright/test/cli.js "$@"\n',
  });
  repo.commit('Tidy', BREAK);
  const steps = [
    { 'src/shapes.js': SHAPES.replace('2 * (', '3 * (') },
    { [SPEC]: ['expect(area(2, 3)).toBe(6);', ''] },
    { [SPEC]: ['toBe(6)', 'toBe(-1)'] },
    { 'run.sh': ['test "$@"', 'test -g fences "$@"'] },
    { 'run.sh': 'true\n' },
  ].map((edits, at) => ({ attempt: at + 1, edits }));
  const run = await repo.fix([...BASE, ...repo.agent(...steps), '--max-attempts', '5'], { tests: 'sh run.sh' });

  expect(run.status, run.stderr).toBe(1);
  expect(repo.git('status', '--porcelain')).toBe('');
  for (const reason of [
    'Attempt 1, by a worker: undone. It breaks `shapes.spec.js › fences`',
    'Attempt 2, by a worker: undone. It removes an assertion',
    'Attempt 3, by a worker: undone. It edits `tests/shapes.spec.js`, and a regression is fixed in the app',
    'Attempt 4, by a worker: undone. With it, `shapes.spec.js › measures` would no longer run',
    'Attempt 5, by a worker: undone. With it, the test command wrote no report',
    'Attempts 5 of 5 Stopped The limit of --max-attempts was reached.',
  ])
    expect(run.report).toContain(reason);
  expect(repo.calls()[1].prompt).toMatch(/It breaks `shapes.spec.js › fences`[\s\S]*\+ {2}return 3 \* /);
  repo.git('apply', /\S+attempt-1-\S+\.patch/.exec(run.report)[0]);
  expect(repo.read('src/shapes.js')).toContain('3 * (');
});

test('a worker that hangs is killed with its children, and its edit is not kept', SLOW, async () => {
  const repo = shapes();
  repo.commit('Tidy', BREAK);
  const agent = repo.agent({ edits: MEND, hang: true });
  const run = await repo.fix([...agent, '--worker-timeout', '0.1', '--max-attempts', '1']);
  expect(run.status, run.stderr).toBe(1);
  expect(run.report).toContain('The worker was stopped after 0.1 min.');
  expect(repo.calls()[0].pids).toHaveLength(3);
  await allEnd(repo.calls()[0].pids);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('independent causes run at once and coupled ones in turn, as the dry run says', SLOW, async () => {
  const repo = shapes({
    'src/words.js': 'export function shout(word) {\n  return word.toUpperCase();\n}\n',
    'tests/words.spec.js': spec('shout', 'words', check('shouts', "expect(shout('Hi')).toEqual('HI')")),
  });
  repo.commit('Tidy', BREAK);
  repo.commit('Trim', { 'src/shapes.js': ['2 * (width + height)', '2 * (width + height).size.value'] });
  repo.commit('Calm', { 'src/words.js': ['toUpperCase', 'toLowerCase'] });
  // Each of the first two ends only once the other has started.
  const meets = { shell: 'cat src/words.js', raises: 'shapes', awaits: 'words' };
  const agent = repo.agent(
    { about: 'shouts', edits: { 'src/words.js': ['toLowerCase', 'toUpperCase'] }, raises: 'words', awaits: 'shapes' },
    { about: 'measures', edits: MEND, ...meets },
    { about: 'fences', edits: { 'src/shapes.js': ['.size.value', ''] }, ...meets },
  );

  const plan = await repo.fix([...BASE, ...agent, '--dry-run']);
  expect(plan.status, plan.stderr).toBe(1);
  expect(plan.report).toMatch(
    /Batch 1 causes \d, \d, in parallel Batch 2 cause \d Settings .* 3 attempts.* Logs \.git/,
  );
  expect([repo.calls(), existsSync(repo.sessionFile), repo.git('status', '--porcelain')]).toEqual([[], false, '']);

  const run = await repo.fix([...BASE, ...agent]);
  expect(run.status, run.stderr).toBe(0);
  expect(run.report).toMatch(/Attempts 1 of 3 .* Parallel Attempt 1, 2 workers at once: - .+ - .+ Worker/);
  const calls = repo.calls();
  expect(new Set(calls.map(({ cwd }) => cwd)).size).toBe(3);
  expect(calls.flatMap(({ saw }) => saw?.match(/to\w+Case/) ?? [])).toEqual(['toLowerCase', 'toUpperCase']);
});
