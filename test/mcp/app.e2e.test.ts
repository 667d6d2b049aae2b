import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect as expectUi } from '@playwright/test';
import { expect, test } from 'vitest';
import { MARKUP, overflows } from '../explorer/browser.ts';
import { unitReport } from '../reports/support.ts';
import { checkoutOf, connect, useSharedServer } from './client.ts';
import { useHost } from './host.ts';

const withReport = useSharedServer();
const openApp = useHost();
const see = expectUi.configure({ timeout: 60_000 });

const number = (index) => String(index).padStart(2, '0');
const FAILURES = Array.from({ length: 60 }, (_, index) => ({ title: `case ${number(index)}`, message: 'Error: no' }));
const REPORT = unitReport([...FAILURES, { title: 'is fine' }]);
const titlesIn = (app) => app.locator('.list .card h2');
const button = (app, name) => app.getByRole('button', { name });

test('switches collections, searches, pages and opens details', async () => {
  const long = { title: 'rambles', file: '/ci/z.test.ts', message: `${'and on\n'.repeat(2_000)}the end` };
  const report = unitReport([...FAILURES, long, { title: 'is fine' }], {
    brokenFiles: { '/ci/broken.test.ts': 'SyntaxError: Unexpected token' },
  });
  const { app, calls, requests } = await openApp(await withReport(report));
  await see(titlesIn(app)).toHaveCount(25);
  expect(calls).toEqual([]);

  for (const [name, range] of [
    ['Next', '26–50'],
    ['Next', '51–62'],
    ['Previous', '26–50'],
  ]) {
    await button(app, name).click();
    await see(app.locator('.pager')).toContainText(`${range} of 62`);
  }
  await see(titlesIn(app).first()).toHaveText('case 24');

  await button(app, 'File errors').click();
  await see(app.locator('.card')).toContainText([/SyntaxError.*broken\.test\.ts/]);
  await button(app, 'All tests').click();
  await app.getByLabel('Status', { exact: true }).selectOption('passed');
  await see(titlesIn(app)).toHaveText(['is fine']);
  await see(app.getByRole('checkbox')).toHaveCount(0);

  await button(app, 'Failures').click();
  await app.getByRole('searchbox').fill('THE END');
  await see(titlesIn(app)).toHaveText(['rambles']);
  await app.locator('.card summary').press('Enter');
  await see(app.locator('.card')).toContainText('8,000 of 14,007 characters');
  await button(app, 'Show more').click();
  await see(app.locator('.card pre')).toHaveText(long.message);
  await button(app, 'Clear filters').click();
  await see(titlesIn(app)).toHaveCount(25);
  await see(app.getByRole('searchbox')).toHaveValue('');
  expect(requests).toEqual([]);
});

test("leads from a failure to its cause's hunk and back, in the host's theme and on a phone", async () => {
  const { root, base } = checkoutOf('shop-35');
  const server = await connect(root);
  const report = await server.open('run', { base, baseline: 'main.json' });
  const { page, app } = await openApp(
    { ...server, ...report },
    { theme: 'dark', viewport: { width: 340, height: 1200 } },
  );
  const background = () => app.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.evaluate(() => window.bridge.setHostContext({ theme: 'light' }));
  await expect.poll(background, { timeout: 60_000 }).not.toBe(dark);

  await titlesIn(app).getByText('applies a discount code').click();
  await button(app, 'Open the cause').click();
  await see(app.locator('.card .diff').first()).toContainText('usd.format(cents)');
  await see(app.locator('.card')).toContainText(['May be from this change']);
  expect(await overflows(app)).toBe(false);
  await button(app, 'List its 2 failures').click();
  await see(titlesIn(app)).toHaveText([/ships larger orders/, /applies a discount code/]);

  await titlesIn(app).getByText('applies a discount code').click();
  await button(app, 'Open the cause').click();
  await see(titlesIn(app)).toHaveCount(1);
  await app.getByLabel('Search').fill('soon catalog.spec.ts:20');
  await see(titlesIn(app)).toHaveText(['Sold out is now Back soon']);
});

test('a link opens through the host, and the App stays', async () => {
  const report = await withReport(
    unitReport([], { brokenFiles: { '/ci/a.test.ts': "Error: Cannot find module 'x'" } }),
  );
  const { page, app, requests } = await openApp(report);
  await button(app, 'Causes').click();
  const link = app.getByRole('link').first();
  await link.click();
  const url = await link.getAttribute('href');
  expect(url).toMatch(/^https:/);
  await expect.poll(() => page.evaluate(() => window.received), { timeout: 60_000 }).toMatchObject([{ url }]);
  await see(link).toBeVisible();
  expect(requests).toEqual([]);
});

test('ignores a late reply, and keeps the list when a query fails', async () => {
  let release: () => void;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const report = await withReport(REPORT);
  const { page, app, calls } = await openApp(report, {
    intercept: async ({ text }, answer) => (text === 'case 1' ? held.then(answer) : answer()),
  });
  await app.getByRole('searchbox').fill('case 1');
  await expect.poll(() => calls.length, { timeout: 60_000 }).toBe(1);
  await app.getByRole('searchbox').fill('"case 42"');
  await see(titlesIn(app)).toHaveText(['case 42']);

  await app.evaluate(() => {
    window.lateReply = new Promise((resolve) =>
      addEventListener('message', ({ data }) => JSON.stringify(data).includes('case 19') && setTimeout(resolve)),
    );
  });
  release();
  await app.evaluate(() => window.lateReply.then(() => new Promise(requestAnimationFrame)));
  expect(await titlesIn(app).allTextContents()).toEqual(['case 42']);
  await see(app.locator('.list')).toHaveAttribute('aria-busy', 'false');

  rmSync(join(report.root, '.faultline'), { recursive: true });
  await app.getByRole('searchbox').fill('"case 43"');
  await see(app.getByRole('alert')).toContainText('There is no snapshot');
  await see(titlesIn(app)).toHaveText(['case 42']);
  const refused = await report.client.callTool({ name: 'test_report_show', arguments: { reportId: report.reportId } });
  await report.open('report.json');
  await button(app, 'Try again').click();
  await see(titlesIn(app)).toHaveText(['case 43']);

  await page.evaluate((result) => window.bridge.sendToolResult(result), refused);
  await see(app.locator('body > div')).toHaveText(/^The report cannot be shown\. There is no snapshot/);
});

test('selects up to 20 failures over several pages, and sends a read-only request through the host', async () => {
  const report = await withReport(REPORT);
  const { page, app } = await openApp(report);
  await app.getByLabel('Select case 03').check();
  await button(app, 'Next').click();
  await see(titlesIn(app).first()).toHaveText('case 25');
  for (let index = 0; index < 19; index++) await app.getByRole('checkbox').nth(index).press('Space');
  await see(app.getByRole('checkbox', { disabled: true })).toHaveCount(6);
  await see(app.locator('.request')).toContainText('20 of at most 20 selected');
  expect(await page.evaluate(() => window.received)).toEqual([]);

  await page.evaluate('window.refuses = true');
  await button(app, 'Send to the chat').click();
  await see(app.getByRole('alert')).toContainText('Copy it');
  await page.evaluate('window.refuses = false');
  await button(app, 'Send again').click();
  await see(button(app, 'Sent')).toBeDisabled();

  const [, { role, content }] = await page.evaluate(() => window.received);
  const ids = (await report.rows()).map(({ id }) => id);
  expect(role).toBe('user');
  expect(content[0].text).toContain(`${report.reportId}: ${[ids[3], ...ids.slice(25, 44)].join(', ')}.`);
  expect(content[0].text).toContain('read-only');
  expect(content[0].text).not.toContain('case');
});

test('in a host with no tool calls or messages, the first page is readable and the request can be copied', async () => {
  const { page, app, calls } = await openApp(await withReport(REPORT), { capabilities: {} });
  await see(titlesIn(app)).toHaveCount(25);
  await see(app.locator('.list')).toContainText('only the first page');
  for (const control of [app.getByRole('searchbox'), button(app, 'Causes'), button(app, 'Next')])
    await see(control).toBeDisabled();
  await titlesIn(app).first().click();
  await see(app.locator('.card pre')).toHaveText('Error: no');

  await app.getByLabel('Select case 00').check();
  await see(button(app, 'Send')).toHaveCount(0);
  await button(app, 'Copy request').click();
  await see(button(app, 'Copied')).toBeVisible();
  await page.evaluate(() => document.body.appendChild(document.createElement('textarea')));
  await page.locator('textarea').press('ControlOrMeta+V');
  await see(page.locator('textarea')).toHaveValue(await app.locator('.request pre').textContent());
  expect(calls).toEqual([]);
});

test("shows a view in its order, marks hypotheses as a model's, and keeps markup as text", async () => {
  const marked = { title: MARKUP, suite: [MARKUP], file: `/ci/${MARKUP}.ts`, message: `Error: ${MARKUP}` };
  const report = await withReport(unitReport([...FAILURES, marked], { counters: { numFailedTests: 99 } }));
  const rows = await report.rows();
  const sections = [
    { type: 'hypotheses', groups: [{ title: MARKUP, rationale: MARKUP, failureIds: rows.map(({ id }) => id) }] },
    { type: 'failure-list', columns: ['title'], groupBy: 'file', filter: { text: 'onerror' } },
    { type: 'evidence', failureIds: [rows.find(({ title }) => title === MARKUP).id] },
  ];
  const { page, app, requests } = await openApp(report, { view: { sections } });
  await see(app.locator('main > section')).toContainText([/^Hypotheses/, /Failures: 1 of 61/, /^Evidence/]);
  await see(app.locator('main > .notice')).toContainText('counts 99 failed tests');
  await see(app.locator('.hypothesis .model-mark')).toHaveText("A model's hypothesis, not verified");
  await see(app.locator('.hypothesis h2')).toHaveText(MARKUP);
  await see(app.locator('.list .cards > *')).toHaveText([marked.file, `${MARKUP} › ${MARKUP}`]);
  await see(app.locator('.card pre')).toHaveText(marked.message);
  await app.getByText('61 failures').click();
  await see(app.locator('.hypothesis .card')).toHaveCount(61);
  await button(app, 'Causes').click();
  await see(app.locator('.list .account')).toContainText(MARKUP);
  expect(await app.locator('body img, body b').count()).toBe(0);
  expect(requests).toEqual([]);

  // With only its text, as some hosts pass it on.
  const view = { sections: [] };
  const { content } = await report.client.callTool({
    name: 'test_report_show',
    arguments: { reportId: report.reportId, view },
  });
  await page.evaluate((result) => window.bridge.sendToolResult(result), { content });
  await see(app.locator('main')).toContainText("The model's view was not used. The view is invalid at sections: lacks");
  await see(app.locator('.hypothesis')).toHaveCount(0);
  await see(titlesIn(app)).toHaveCount(25);
});
