// Real repositories, real Playwright runs and the built CLI, with tests that need no browser.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze, scratch } from '../support/cli.ts';
import { freePort, project } from './project.ts';
import { APP, BREAK, FILES } from './shapes.ts';
import { TOTALS } from './totals-app.ts';

function onTopic(files) {
  const repo = project(scratch(), files);
  repo.git('checkout', '--quiet', '-b', 'topic');
  return { ...repo, triage: (run, ...args) => analyze([run, '--repo', repo.folder, '--base', 'main', ...args]) };
}

test('a baseline clears the same failure, and the commit before it is named as context', () => {
  const repo = onTopic(FILES);
  repo.git('checkout', '--quiet', 'main');
  const older = repo.commit('Simplify', BREAK);
  const baseline = repo.playwright('base');
  repo.git('checkout', '--quiet', '-B', 'topic');
  repo.commit('Swap', { [APP]: ['width + height', 'height + width + 0'] });
  const run = repo.playwright('head');
  const stored = join(scratch(), 'triage.json');
  writeFileSync(stored, JSON.stringify(analyze([baseline])));

  for (const path of [baseline, stored]) {
    expect(repo.triage(run, '--baseline', path).clusters).toMatchObject([
      { fromChange: false, onBase: 'fails', suspects: [], context: { commit: older, file: APP } },
    ]);
  }
});

test('a server that no longer starts is traced to the export that the change took away', () => {
  const repo = onTopic({
    ...FILES,
    'src/server.js': "import { area } from './shapes.js';\n\nconsole.log(area(1, 1));\n",
    'playwright.config.js':
      "export default { webServer: { command: 'node src/server.js', url: 'http://127.0.0.1:9/' } };\n",
  });
  const commit = repo.commit('Rename', { 'src/shapes.js': ['function area', 'function areaOf'] });
  repo.commit('Describe', { 'README.md': 'Shapes\n' });
  const { run, clusters } = repo.triage(repo.playwright('head'));
  expect(run.status).toBe('failed');
  expect(clusters).toMatchObject([{ verdict: 'regression', tests: [], suspects: [{ commit, file: 'src/shapes.js' }] }]);
});

test('the refusals after a crash of the server are the same cause as the crash, not an outage', async () => {
  const repo = onTopic(TOTALS);
  repo.commit('Tidy', { 'server.js': ['shelf.items.length', 'shelf.books.length'] });
  const { clusters } = repo.triage(repo.playwright('head', { env: { PORT: await freePort() } }));
  expect(clusters).toMatchObject([{ verdict: 'regression', fromChange: null, leads: [{ file: 'server.js' }] }]);
  expect(clusters[0].tests).toHaveLength(2);
});
