// Reports that Playwright wrote.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { findReports } from '../../src/adapters/files/find-reports.ts';
import { shouldFail } from '../../src/document/fail-on.ts';
import { triageReports } from '../support/triage.ts';

const reportsAt = (path) => findReports([fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url))], {});
const said = ({ evidence }, kind) => evidence.find((entry) => entry.kind === kind)?.summary;

test.each(['report.json', 'junit.xml', 'blob.zip'])(
  'repeats that pass and fail are a flake in a red run: %s',
  async (name) => {
    const document = await triageReports(await reportsAt(`repeats/${name}`));
    expect(document.run.status).toBe('failed');
    expect(shouldFail(document, 'change')).toBe(true);
    expect(document.clusters.map((cluster) => [cluster.verdict, said(cluster, 'attempts')]).sort()).toEqual([
      ['flake', 'Passed 2 of 3 repeats on the same commit.'],
      ['unknown', 'Failed all 3 repeats.'],
    ]);
  },
);

test('a failed repeat on the base is a flake there, not a failure', async () => {
  const reports = await reportsAt('repeats/report.json');
  const { clusters } = await triageReports(reports, { baseline: reports });
  expect(clusters.find(({ verdict }) => verdict === 'flake').evidence).toContainEqual({
    kind: 'baseline',
    summary: 'In the baseline the test failed in the same way, then passed.',
  });
});

test('two jobs merged into one report are no repeats', async () => {
  const { clusters } = await triageReports(await reportsAt('repeats/two-jobs.json'));
  expect(clusters.map(({ verdict }) => verdict)).toEqual(['unknown']);
});

test("the last step is the test's own, not its teardown", async () => {
  const { clusters } = await triageReports(await reportsAt('shop/html'));
  expect(clusters.map((cluster) => said(cluster, 'step'))).toEqual([
    'The last step was `Expect "toHaveText" getByRole(\'alert\')`.',
  ]);
});
