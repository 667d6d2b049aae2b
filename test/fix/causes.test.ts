import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../engine/project.ts';
import { MODEL, startModel } from '../support/model-server.ts';
import { ACCOUNT, BREAK, check, MEND, SHAPES, SLOW, shapes, spec } from './support.ts';

const BASE = ['--base', 'main'];
const LABELS = {
  'src/labels.js': "export function button() {\n  return 'Proceed to checkout';\n}\n",
  'tests/labels.spec.js': spec('button', 'labels', check('labels', "expect(button()).toBe('Proceed to checkout')")),
};
const RENAME = { 'src/labels.js': ['Proceed to checkout', 'Pay securely'] };

test("Faultline's own patch goes first, and needs no worker", SLOW, async () => {
  const repo = shapes(LABELS);
  repo.commit('Rename the button to Pay securely', RENAME);
  repo.commit('Tidy', BREAK);
  const alone = await repo.fix(BASE);
  expect(alone.status, alone.stderr).toBe(1);
  expect(alone.report).toMatch(
    /Fixed Attempt 1, by Faultline's patch.* Left .* There is no worker.* Add --agent-command/,
  );
  expect(repo.git('diff', '--stat')).toMatch(/^tests\/labels.spec.js \| 2 \+-\n 1 file/);

  repo.git('checkout', '.');
  const run = await repo.fix([...BASE, ...repo.agent({ shell: 'cat tests/labels.spec.js', edits: MEND })]);
  expect(run.status, run.stderr).toBe(0);
  expect(repo.calls().map(({ saw }) => saw)).toEqual([expect.stringContaining("toBe('Pay securely')")]);
  expect(run.report).toContain('Attempts 1 of 3');
});

test("a stale test's worker may update it, but not the test of a regression beside it", SLOW, async () => {
  const repo = shapes({
    ...LABELS,
    // Faultline has no patch for a text that is put together.
    'tests/labels.spec.js': LABELS['tests/labels.spec.js'].replace(
      "'Proceed to checkout'",
      "atob('UHJvY2VlZCB0byBjaGVja291dA==')",
    ),
  });
  repo.commit('Rename the button to Pay securely', RENAME);
  repo.commit('Tidy', BREAK);
  const update = { 'tests/labels.spec.js': ['UHJvY2VlZCB0byBjaGVja291dA==', btoa('Pay securely')] };
  const agent = repo.agent(
    { about: 'labels', attempt: 1, edits: { ...update, 'tests/shapes.spec.js': ['toBe(6)', 'toBe(-1)'] } },
    { about: 'labels', edits: update },
  );
  const run = await repo.fix([...BASE, ...agent, '--max-attempts', '2']);
  expect(run.stderr.replace(/\s+/g, ' ')).toContain('It edits tests so that `shapes.spec.js › measures` passes');
  expect(run.report).toMatch(/Fixed Attempt 2, by a worker.* Check It edits a test/);
  expect([run.status, repo.git('diff', '--name-only')]).toEqual([1, 'tests/labels.spec.js']);
});

test('the configured model is the worker when there is no agent', SLOW, async () => {
  const key = 'model-key-81d2c7aa';
  const repo = shapes({ 'src/shapes.js': `${SHAPES}export const sesame = '${key}';\n` });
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

test('flakes, outages and runner faults get advice and no worker', SLOW, async () => {
  const repo = shapes();
  const imports =
    "import { existsSync, writeFileSync } from 'node:fs';\nimport { chromium, expect, test } from '@playwright/test';\n";
  const mark = JSON.stringify(join(repo.desk, 'ran'));
  repo.commit('More tests', {
    'tests/race.spec.js':
      imports + check('races', `const ran = existsSync(${mark}); writeFileSync(${mark}, ''); expect(ran).toBe(true)`),
    'tests/api.spec.js': `${imports}test('calls', ({ request }) => request.get('http://127.0.0.1:${await freePort()}/'));\n`,
    'tests/browser.spec.js': `${imports}test('opens', () => chromium.launch());\n`,
  });
  const run = await repo.fix(repo.agent(), { env: { PLAYWRIGHT_BROWSERS_PATH: repo.desk } });
  expect([run.status, repo.calls()], run.stderr).toEqual([1, []]);
  expect(run.report).toMatch(/environment .* Advice A service is down/);
  expect(run.report).toMatch(/infrastructure .* Advice The machine that runs the tests is at fault/);
  expect(run.report).toMatch(/Flaky Tests race.spec.js › races Advice/);
  expect(run.report).toContain('Attempts 0 of 3 Stopped What is left is not for a worker to fix.');
});

test('an app that the run did not start cannot be repaired, and the report says so', SLOW, async () => {
  const server = createServer((_, response) => response.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const repo = shapes({
    'playwright.config.js': `export default { retries: 1, use: { baseURL: 'http://${host}' } };\n`,
  });
  repo.commit('Tidy', BREAK);
  const run = await repo.fix(repo.agent({ edits: MEND }));
  expect([run.status, repo.calls()], run.stderr).toEqual([1, []]);
  expect(run.report).toContain(`a server that the run did not start, at \`${host}\``);
});

test('in a subfolder, with no base: an error of the run, then the failure behind it', SLOW, async () => {
  const many = `for (let n = 0; n < 30; n++) test('counts ' + n, () => expect(n).toBe(n));`;
  const repo = shapes({
    'web/playwright.config.js': "export default { testDir: 'checks', workers: 1 };\n",
    'web/src/shapes.js': SHAPES,
    'web/checks/shapes.spec.js': spec('area', 'shapes', check('measures', 'expect(area(2, 3)).toBe(6)')),
    'web/checks/many.spec.js': spec('area', 'shapes', many),
  });
  repo.write('web/src/shapes.js', SHAPES.replace('*', '-').replace('export function border', 'export fnuction border'));
  const edit = (...change) => ({ 'web/src/shapes.js': change });
  const agent = repo.agent(
    { about: 'measures', attempt: 1, edits: edit('width - height', 'width / height') },
    { about: 'measures', edits: edit('width - height', 'width * height') },
    { edits: edit('fnuction', 'function') },
  );
  const tests = 'node ../node_modules/@playwright/test/cli.js test';
  const run = await repo.fix(agent, { cwd: join(repo.folder, 'web'), tests });
  expect(run.status, run.stderr).toBe(0);
  expect(run.report).toMatch(/^All 31 tests pass\. Fixed Attempt 1, by a worker.* Attempt 2, by a worker/);
  expect(repo.calls()[1].prompt).toMatch(/Suspect changes\s+web\/src\/shapes.js:2/);
  // The useless edit was turned down after a run of its own file alone.
  const sizes = Object.values(repo.saved('logs')).flatMap((log) => /Running (\d+) test/.exec(log)?.[1] ?? []);
  expect(sizes.filter((size) => size === '31')).toHaveLength(2);
});

test('a regression behind a stale step is not handed to a worker as a stale test', SLOW, async () => {
  const both = `${LABELS['tests/labels.spec.js'].replace(';\n});', ';\n  expect(area(4, 5)).toBe(20);\n});')}import { area } from '../src/shapes.js';\n`;
  const repo = shapes({ ...LABELS, 'tests/labels.spec.js': both, 'tests/shapes.spec.js': '' });
  repo.commit('Rename the button to Pay securely', RENAME);
  repo.commit('Tidy', BREAK);
  const agent = repo.agent(
    { attempt: 1, edits: { 'tests/labels.spec.js': ['toBe(20)', 'toBe(-1)'] } },
    { edits: MEND },
  );
  const run = await repo.fix([...BASE, ...agent]);
  expect(run.status, run.stderr).toBe(0);
  expect(run.report).toMatch(/Fixed Attempt 1, by Faultline's patch.* Attempt 2, by a worker/);
  expect(repo.read('tests/labels.spec.js')).toBe(both.replace('Proceed to checkout', 'Pay securely'));
});

test("an undecided cause's expectation is changed only with --allow-test-edits", SLOW, async () => {
  const repo = shapes();
  repo.commit('Expect more', { 'tests/shapes.spec.js': ['toBe(6)', 'toBe(7)'] });
  const flags = [...repo.agent({ edits: { 'tests/shapes.spec.js': ['toBe(7)', 'toBe(6)'] } }), '--max-attempts', '1'];
  const refused = await repo.fix(flags);
  expect(refused.report).toMatch(/nothing shows that the test is wrong.* --allow-test-edits/);
  expect([refused.status, (await repo.fix([...flags, '--allow-test-edits'])).status]).toEqual([1, 0]);
});
