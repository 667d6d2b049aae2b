import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MODEL, startModel } from '../support/model-server.ts';
import { ACCOUNT, BASE, BREAK, MEND, SHAPES, SPEC, WORDS } from './shapes.ts';
import { allEnd, shapes } from './support.ts';

test('a worker that fixes sees the uncommitted work, and nothing but its fix changes', async () => {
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

test('a worker that hangs is killed with its children, and its edit is not kept', async () => {
  const repo = shapes({}, { replays: true });
  repo.commit('Tidy', BREAK);
  const agent = repo.agent({ edits: MEND, hang: true });
  const run = await repo.fix([...agent, '--worker-timeout', '0.05', '--max-attempts', '1']);
  expect(run.status, run.stderr).toBe(1);
  expect(run.report).toContain('The worker was stopped after 0.05 min.');
  expect(repo.calls()[0].pids).toHaveLength(3);
  await allEnd(repo.calls()[0].pids);
  expect([existsSync(repo.sessionFile), repo.git('status', '--porcelain')]).toEqual([false, '']);
  repo.git('apply', /\S+attempt-1-\S+\.patch/.exec(run.report)[0]);
  expect(repo.read('src/shapes.js')).toContain('height * width');
});

test('independent causes run at once, each in its own worktree, as the dry run says', async () => {
  const repo = shapes(WORDS);
  repo.commit('Tidy', BREAK);
  repo.commit('Calm', { 'src/words.js': ['toUpperCase', 'toLowerCase'] });
  // Each ends only once the other has started.
  const agent = repo.agent(
    { about: 'shouts', edits: { 'src/words.js': ['toLowerCase', 'toUpperCase'] }, raises: 'words', awaits: 'shapes' },
    { about: 'measures', edits: MEND, raises: 'shapes', awaits: 'words' },
  );

  const plan = await repo.fix([...BASE, ...agent, '--dry-run']);
  expect(plan.status, plan.stderr).toBe(1);
  expect(plan.report).toMatch(/Batch 1 causes \d, \d, in parallel Settings .* 3 attempts.* Logs \.git/);
  expect([repo.calls(), existsSync(repo.sessionFile), repo.git('status', '--porcelain')]).toEqual([[], false, '']);

  const run = await repo.fix([...BASE, ...agent]);
  expect(run.status, run.stderr).toBe(0);
  expect(new Set(repo.calls().map(({ cwd }) => cwd)).size).toBe(2);
});

test('the configured model is the worker when there is no agent', async () => {
  const key = 'model-key-81d2c7aa';
  const repo = shapes({ 'src/shapes.js': `${SHAPES}export const sesame = '${key}';\n` }, { replays: true });
  repo.commit('Tidy', BREAK);
  const replies = [
    '```diff\n--- /dev/null\n+++ b/../outside.js\n@@ -0,0 +1 @@\n+1\n```',
    `${ACCOUNT}\n\`\`\`diff\n--- a/src/shapes.js\n+++ b/src/shapes.js\n@@ -7,1 +7,1 @@\n-  return width - height;\n+  return width * height;\n\`\`\`\nDone.`,
  ];
  const model = await startModel((_, index) => replies[index]);
  const run = await repo.fix([...model.flags, '--debug'], { env: { FAULTLINE_LLM_API_KEY: key } });

  expect(run.status, run.stderr).toBe(0);
  expect(repo.git('diff', 'main')).toBe('');
  expect(run.report).toMatch(new RegExp(`Attempt 2, by the model's patch.* Cause It subtracts\\..* Model ${MODEL}`));
  const [first, second] = model.requests.map(({ prompt }) => prompt);
  expect(first).toMatch(/## src\/shapes.js[\s\S]*width - height[\s\S]*sesame = '\[redacted\]'/);
  expect(second).toContain('it names a file that may not be written');
  expect(Object.values(repo.saved('logs'))).toEqual(expect.arrayContaining([first, second, ...replies]));
});
