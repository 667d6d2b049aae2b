// The user's own commands, written for their checkout and run in a copy of it.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BREAK, check, MEND, SHAPES, spec } from './shapes.ts';
import { shapes } from './support.ts';

test('a project in a subfolder with no testDir, a command that ends in --project, and a relative agent', async () => {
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
});

test('an agent that weakens a test in the checkout itself does not end the loop with a pass', async () => {
  const repo = shapes({}, { replays: true });
  repo.write('src/shapes.js', BREAK['src/shapes.js']);
  const edits = { [join(repo.folder, 'tests/shapes.spec.js')]: ['expect(area(2, 3)).toBe(6)', ''] };
  const { status, stdout, stderr } = await repo.fix(repo.agent({ edits }));
  expect(stderr).toContain('It removes an assertion, in `tests/shapes.spec.js`.');
  expect([status, stdout]).toEqual([2, '']);
  expect(existsSync(repo.sessionFile)).toBe(true);
});

test('run from a subfolder, it mends an error that stops the tests from loading', async () => {
  const repo = shapes({
    'web/playwright.config.js': "export default { testDir: 'checks', workers: 1 };\n",
    'web/src/shapes.js': SHAPES,
    'web/checks/shapes.spec.js': spec('area', 'shapes', check('measures', 'expect(area(2, 3)).toBe(6)')),
  });
  repo.write('web/src/shapes.js', ['function border', 'fnuction border']);
  const agent = repo.agent({ edits: { 'web/src/shapes.js': ['fnuction', 'function'] } });
  const tests = 'node ../node_modules/@playwright/test/cli.js test';
  const run = await repo.fix(agent, { cwd: join(repo.folder, 'web'), tests });
  expect(run.status, run.stderr).toBe(0);
  expect(run.report).toMatch(/^The test passes\. Fixed Attempt 1, by a worker/);
  expect(repo.calls()[0].prompt).toMatch(/- web\/src\/shapes.js\n[\s\S]* in `web`/);
});

test('an app that the run did not start cannot be repaired, and the report says so', async () => {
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
