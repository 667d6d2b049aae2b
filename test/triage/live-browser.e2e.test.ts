// One pull request with two faults of its own, run in Chromium while two other things are wrong outside it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { requireChromium } from '../support/chromium.ts';
import { analyze, scratch } from '../support/cli.ts';
import { LIBRARY } from './library-app.ts';
import { freePort, project } from './project.ts';

const folder = mkdtempSync(join(tmpdir(), 'faultline-test-'));
const commits = {};
let run = '';
let document = { clusters: [] };

const clusterOf = (title, { clusters } = document) =>
  clusters.find(({ tests }) => tests.some((entry) => entry.title === title));

beforeAll(async () => {
  await requireChromium();
  const repo = project(folder, LIBRARY);
  repo.git('checkout', '--quiet', '-b', 'topic');
  commits.operator = repo.commit('Tidy the fines', { 'server/fines.js': ['<= GRACE', '< GRACE'] });
  repo.commit('Name the daily rate', {
    'server/fines.js': ['  return daysLate * 20;\n}', '  return daysLate * DAILY_RATE;\n}\n\nconst DAILY_RATE = 20;'],
  });
  repo.commit('Say who is calling', {
    'server/partner.js': ["{ accept: 'application/json' }", "{ accept: 'application/json', 'user-agent': 'library' }"],
  });
  repo.commit('Style the export link', {
    'server/page.js': ['<a href="/export">', '<a class="quiet" href="/export">'],
  });
  commits.confirm = repo.commit('Ask first', {
    'web/desk.js': [
      "  await load('/api/return'",
      "  if (!confirm('Are you sure?')) return;\n  await load('/api/return'",
    ],
  });
  run = repo.playwright('head', { env: { PORT: await freePort(), PARTNER_DOWN: '1' } });
  document = analyze([run, '--repo', folder, '--base', 'main']);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('five failures are four causes', () => {
  expect(document.totals).toMatchObject({ passed: 1, failed: 5 });
  expect(document.clusters).toHaveLength(4);
});

test('a wrong operator that shares no text with the failure is the first lead, ahead of the refactor beside it', () => {
  const cluster = clusterOf('waives the fine within the grace days');
  expect(cluster).toMatchObject({ verdict: 'regression', fromChange: null, suspects: [] });
  expect(cluster.leads[0]).toMatchObject({ commit: commits.operator, file: 'server/fines.js' });
});

test('a failing request that a passing test shows too is no evidence', () => {
  expect(JSON.stringify(document)).not.toContain('/api/banner');

  // The control: without the passing test's trace, the same request is evidence.
  const report = JSON.parse(readFileSync(join(run, 'report.json'), 'utf8'));
  report.suites[0].specs.find(({ title }) => title === 'opens').tests[0].results[0].attachments = [];
  writeFileSync(join(run, 'untraced.json'), JSON.stringify(report));
  const { clusters } = analyze([join(run, 'untraced.json'), '--repo', folder, '--base', 'main']);
  rmSync(join(run, 'untraced.json'));
  expect(JSON.stringify(clusters.map(({ evidence }) => evidence))).toContain('/api/banner');
});

test('a new confirmation makes the test stale', () => {
  const { verdict, suspects } = clusterOf('takes a book back');
  expect([verdict, suspects[0]]).toMatchObject(['drift', { commit: commits.confirm, grade: 'likely' }]);
});

test('bare 500s behind one outbound call are one cause, left open since the change edits that call', () => {
  expect(clusterOf('rates')).toMatchObject({ rule: 'doubt-or-change', fromChange: null, suspects: [] });
  expect(clusterOf('summarises')).toBe(clusterOf('rates'));
});

test('an element behind a feature flag is not blamed on an edit to its markup', () => {
  expect(clusterOf('exports')).toMatchObject({ fromChange: null, suspects: [] });
});

test('with no base nothing is accused, and the latest commit to the implicated code is only context', () => {
  const alone = analyze([run, '--repo', folder]);
  expect(alone.clusters.flatMap(({ suspects }) => suspects)).toEqual([]);
  expect(alone.clusters.map(({ fromChange }) => fromChange)).not.toContain(true);
  expect(alone.clusters.find(({ context }) => context).context.commit).toMatch(/^[\da-f]{40}$/);
  expect(alone.notes.join()).toContain('no base');
});

test('the change that turns a switch off is blamed for what the switch hides', () => {
  const flagged = LIBRARY['server/page.js'].replace('process.env.FEATURE_EXPORT', 'features.loanExport');
  const repo = project(scratch(), {
    ...LIBRARY,
    'server/page.js': flagged,
    'features.json': '{\n  "loanExport": true\n}\n',
  });
  repo.git('checkout', '--quiet', '-b', 'topic');
  repo.commit('Tidy', { 'features.json': ['true', 'false'] });
  const cluster = clusterOf('exports', analyze([run, '--repo', repo.folder, '--base', 'main']));
  expect(cluster).toMatchObject({ fromChange: true, suspects: [{ file: 'features.json' }] });
});
