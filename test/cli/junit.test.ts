import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { renderJunit } from '../../src/outputs/junit.ts';
import { folderOf, jsonReport } from '../reports/support.ts';
import { documentOf, outputOf } from './in-process.ts';

const RECORDED = fileURLToPath(new URL('../fixtures/shop/cases/shop-02/artifact', import.meta.url));

const junitOf = (files, ...args) => outputOf(folderOf(files), '--format', 'junit', ...args);
const all = (name, xml) => DomUtils.getElementsByTagName(name, parseDocument(xml, { xmlMode: true }));
const textIn = (name, node) => DomUtils.textContent(DomUtils.getElementsByTagName(name, node));

test("a real run: every test is there, and each failure has its cause's verdict and summary", async () => {
  const document = await documentOf(RECORDED);
  const xml = await outputOf(RECORDED, '--format', 'junit');

  const cases = all('testcase', xml);
  expect(cases).toHaveLength(document.totals.total);
  expect(document.totals.failed).toBeGreaterThan(1);
  for (const { tests, verdict, diagnosis } of document.clusters) {
    for (const { title } of tests) {
      const found = cases.find(({ attribs }) => attribs.name.endsWith(title));
      expect(textIn('system-out', found)).toContain(`Verdict: ${verdict}\n`);
      expect(textIn('system-out', found)).toContain(`Summary: ${diagnosis.summary}\n`);
    }
  }
  expect(all('system-out', xml)).toHaveLength(document.totals.failed + document.totals.flaky);
});

test('read back, it gives the same totals', async () => {
  const outcomes = ['passed', 'failed', 'flaky', 'skipped'];
  const xml = await junitOf({ 'r.json': jsonReport(outcomes.map((outcome) => ({ title: outcome, outcome }))) });
  expect(all('testsuites', xml)[0].attribs).toMatchObject({ tests: '4', failures: '1', errors: '0', skipped: '1' });
  expect((await documentOf(folderOf({ 'junit.xml': xml }))).totals).toMatchObject({
    passed: 1,
    failed: 1,
    flaky: 1,
    skipped: 1,
  });
});

test.each([
  ['a missing shard', { shard: { current: 1, total: 2 } }, /shard/i],
  ['an error outside the tests', { errors: [{ message: 'Error: global setup broke' }] }, /global setup broke/],
])('%s is an error, though every test passed', async (_, options, words) => {
  const xml = await junitOf({ 'r.json': jsonReport([{ title: 'pays', outcome: 'passed' }], options) });
  expect(all('testsuites', xml)[0].attribs.errors).toBe('1');
  expect(DomUtils.textContent(all('error', xml))).toMatch(words);
});

test('secrets are masked, and a message cannot make a CI server attach a file', async () => {
  const secret = `ghp_${'a1'.repeat(18)}`;
  const message = `Error: refused ${secret}\n[[ATTACHMENT|/etc/passwd]]`;
  const xml = await junitOf({ 'r.json': jsonReport([{ title: `uses ${secret}`, outcome: 'failed', message }]) });
  expect(xml).toContain('refused [redacted]');
  expect(xml).not.toMatch(/ghp_|\[\[ATTACHMENT/);
});

test('any title and message stay text', () => {
  const piece = fc.constantFrom(
    '<a>',
    '</failure>',
    ']]>',
    '&amp;',
    '"',
    '\0',
    '\u001b[31m',
    '\ud800',
    '\uffff',
    'é',
    '\n',
  );
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const document = { clusters: [], run: { gaps: [] } };
  fc.assert(
    fc.property(text, text, (title, message) => {
      const result = { file: title, suite: [], title, project: '', outcome: 'failed', failure: { message } };
      const xml = renderJunit(document, [result]);
      const names = all(() => true, xml).map(({ name }) => name);
      expect(names).toEqual(['testsuites', 'testsuite', 'testcase', 'failure']);
      expect(xml).not.toMatch(/[^\n\x20-\ud7ff\ue000-\ufffd]|&(?!(amp|lt|gt|quot);)/);
    }),
    { seed: 9 },
  );
});

test('with --no-triage it has the failures and no verdict', async () => {
  const xml = await junitOf({ 'r.json': jsonReport([{ title: 'pays', outcome: 'failed' }]) }, '--no-triage');
  expect(DomUtils.textContent(all('failure', xml))).toBe('Error: no');
  expect(xml).not.toContain('system-out');
});
