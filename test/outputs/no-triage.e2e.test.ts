import { expect, it } from 'vitest';
import { renderCheck } from '../../src/outputs/check.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { folderOf, jsonReport } from '../reports/support.ts';
import { analyze, faultline } from '../support/cli.ts';
import { context } from './documents.ts';

const REFUSED = 'Error: page.goto: net::ERR_CONNECTION_REFUSED';
const failing = (title) => ({ title, outcome: 'failed', message: REFUSED });
const reportOf = (...tests) => folderOf({ 'r.json': jsonReport(tests) });

it.each(['text', 'markdown'])('--no-triage shows plain results as %s, with no word of a verdict', (format) => {
  const report = reportOf(failing('pays'), failing('refunds'), { title: 'lists', outcome: 'flaky' });
  const { stdout } = faultline(['analyze', report, '--no-triage', '--format', format]);
  expect(stdout.split('\n')[0]).toMatch(/2 tests failed$/);
  expect(stdout).toMatch(/pays.*CONNECTION_REFUSED.*npx playwright test.*refunds.*lists[^\n]*passed on retry/s);
  expect(stdout).not.toMatch(/undecided|unknown|cause|change|environment|decided|needs|evidence|race/i);
});

it('plain results fail the check, and keep to the budget', () => {
  const document = analyze([reportOf(...Array.from({ length: 400 }, (_, n) => failing(`pays ${n}`))), '--no-triage']);
  expect(renderCheck(document, context)).toMatchObject({ title: '400 tests failed', conclusion: 'failure' });
  const markdown = renderMarkdown(document, context, { maxBytes: 3000 });
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(3000);
  expect(Number(/And (\d+) more/.exec(markdown)[1]) + markdown.match(/^(####|-) /gm).length).toBe(400);
});
