import { expect, test } from 'vitest';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';

const PLAYWRIGHT = "import { expect, test } from '@playwright/test';\n";
const FAILS = "test('cart total', () => {\n  expect(process.env.TOTAL).toBe('12');\n});\n";
const CALLS = "test('order list', () => {\n  makeInvoices(3);\n});\n";
const importFrom = (source) => `${PLAYWRIGHT}import { makeInvoices } from '${source}';\n`;

test.each([
  ['the same spec', { 'tests/y.spec.js': importFrom('../src/invoices.js') + FAILS + CALLS }],
  [
    'another spec',
    { 'tests/y.spec.js': PLAYWRIGHT + FAILS, 'tests/z.spec.js': importFrom('../src/invoices.js') + CALLS },
  ],
  [
    'another spec, through a helper that passes it on',
    {
      'tests/y.spec.js': PLAYWRIGHT + FAILS,
      'tests/z.spec.js': importFrom('./helpers.js') + CALLS,
      'tests/helpers.js': "export { makeInvoices } from '../src/invoices.js';\n",
    },
  ],
])('in a large suite, code that only a passing test calls is not blamed: in %s', async (_, specs) => {
  const passing = `${PLAYWRIGHT}test('one', () => {});\ntest('two', () => {});\n`;
  const repository = memoryRepository({
    ...Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`tests/a${n}.spec.js`, passing])),
    ...specs,
    'package.json': '{ "type": "module" }\n',
    'src/invoices.js':
      'export function makeInvoices(count) {\n  const rows = [];\n  for (let id = 0; id < count; id++) rows.push({ id });\n  return rows;\n}\n',
  });
  repository.commit('Make one more invoice', { 'src/invoices.js': ['id < count', 'id <= count'] });
  const tests = Object.entries(repository.filesAt()).flatMap(([file, text]) =>
    [...text.matchAll(/^test\('(.*?)'/gm)].map(([, title]) => {
      const line = text.split('\n').findIndex((code) => code.includes('process.env.TOTAL')) + 1;
      return title === 'cart total'
        ? { file, title, error: notToBe('12', '13'), at: `${file}:${line}` }
        : { file, title };
    }),
  );

  const { totals, clusters } = await triageTests(tests, { repository });

  expect(totals).toMatchObject({ passed: 203, failed: 1 });
  expect(clusters).toMatchObject([{ fromChange: null, suspects: [] }]);
  expect(clusters[0].leads.map(({ reason }) => reason).join()).not.toMatch(/reaches/);
});
