// The two worst answers: an innocent change blamed, and a real fault cleared.
import { expect, test } from 'vitest';
import { memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';
import { TOTALS } from '../triage/totals-app.ts';

const SPEC = 'tests/api.spec.js';
const total = (received) => notToBe('2000 EUR', received);

/** `error` is the test's with the change, and `onBase` without it. */
async function triage(change, { error, onBase, files = {}, title = 'totals', line = 9 }) {
  const repository = memoryRepository({ ...TOTALS, ...files });
  const run = (error) => [
    { file: SPEC, title: 'counts' },
    { file: SPEC, title, error, at: `${SPEC}:${line}` },
  ];
  const baseline = onBase ? [memoryReport(run(onBase), { files: repository.filesAt() })] : [];
  repository.commit('Tidy', change);
  return (await triageTests(run(error), { repository, baseline })).clusters;
}

test('edits that change no behaviour are not blamed for a failure from outside', async () => {
  const cosmetic = {
    'server.js': ["  console.log('adding up');\n", ''],
    'labels.js': ["amount + ' EUR'", '`${amount} EUR`'],
    'tests/api.spec.js': ["expect(total).toBe('2000 EUR');", 'expect(total).toBe(\n    "2000 EUR",\n  );'],
  };
  expect(await triage(cosmetic, { error: total('25 EUR') })).toMatchObject([{ fromChange: null, suspects: [] }]);
});

test('a name that now comes from another module is a lead', async () => {
  expect(await triage({ 'server.js': ['./labels.js', './old-labels.js'] }, { error: total('2000 DM') })).toMatchObject([
    { fromChange: null, leads: [{ file: 'server.js', lines: [2, 2] }] },
  ]);
});

test('another wrong amount than on the base is another failure', async () => {
  const clusters = await triage(
    { 'server.js': ['?? 2000)', '?? 2000) * 7'] },
    { error: total('9100 EUR'), onBase: total('1300 EUR') },
  );
  expect(clusters).toMatchObject([{ onBase: 'unknown' }]);
  expect(clusters[0].fromChange).not.toBe(false);
});

test('words of an outage in a compared value do not clear the change', async () => {
  const files = {
    'labels.js': "export const label = (amount) => (amount > 0 ? amount + ' EUR' : 'Currently unavailable');\n",
  };
  const [cluster] = await triage(
    { 'labels.js': ['amount > 0', 'amount < 0'] },
    { files, error: total('Currently unavailable') },
  );
  expect(cluster.fromChange).not.toBe(false);
});

test('a secret that the diff changes is masked wherever it is quoted', async () => {
  const files = {
    'data/users.json': '[\n  { "name": "ann", "password": "Tr0ub4dor-91x" }\n]\n',
    'tests/api.spec.js':
      "import { readFileSync } from 'node:fs';\nimport { expect, test } from '@playwright/test';\n\ntest('signs in', () => {\n  expect(readFileSync('data/users.json', 'utf8').includes('Tr0ub4dor-91x')).toBe(true);\n});\n",
  };
  const clusters = await triage(
    { 'data/users.json': ['Tr0ub4dor-91x', 'c0rrect-h0rse'] },
    { files, title: 'signs in', line: 5, error: notToBe(true, false) },
  );
  expect(clusters).toMatchObject([{ verdict: 'data' }]);
  expect(JSON.stringify(clusters)).not.toMatch(/Tr0ub4dor|c0rrect/);
});
