import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect as playwrightExpect } from '@playwright/test';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { root } from '../../scripts/bundle.mjs';
import { buildPage } from '../../scripts/explorer-plugin.mjs';
import { NO_DETAILS } from '../../src/domain/run-details.ts';
import { renderHtml } from '../../src/outputs/html.ts';
import { phrasebookOf } from '../../src/outputs/phrasebook.ts';
import { SHOP } from '../action/scenes.ts';
import {
  aDiagnosis,
  aDocument,
  aFlake,
  anOutage,
  anUndecided,
  aRegression,
  aTest,
  context,
  HEAD,
  REPOSITORY,
} from '../outputs/documents.ts';
import { hostileDocument } from '../outputs/hostile.ts';
import { folderOf, jsonReport } from '../reports/support.ts';
import { analyze, faultline, scratch } from '../support/cli.ts';
import { MARKUP, overflows, useBrowser } from './browser.ts';

const see = playwrightExpect.configure({ timeout: 20_000 });
const newPage = useBrowser();
const built = await buildPage('report', root);

async function open(html, options = {}) {
  const file = join(scratch(), 'report.html');
  writeFileSync(file, html);
  const opened = await newPage(options);
  await opened.page.goto(pathToFileURL(file).href);
  return { ...opened, cards: opened.page.getByRole('article') };
}

const htmlOf = (document, more = {}) => renderHtml(built, document, NO_DETAILS, { ...context, ...more });

test('a recorded run shows each cause with its hunk, author, screenshot and patch on a phone, and loads nothing', async () => {
  const [run, repo] = [join(SHOP, 'cases/shop-26'), scratch()];
  execFileSync('git', ['clone', '--quiet', join(SHOP, 'repo.bundle'), repo]);
  const { base, head } = JSON.parse(readFileSync(join(run, 'case.json'), 'utf8'));
  const args = [join(run, 'artifact'), '--repo', repo, '--base', base, '--head', head];
  const { clusters } = analyze(args);
  const html = faultline(['analyze', ...args, '--format', 'html']).stdout;
  const { page, cards, requests } = await open(html, { viewport: { width: 360, height: 700 } });

  await see(cards).toHaveCount(clusters.length);
  await page.getByRole('button', { name: 'Expand all' }).click();
  expect(clusters[0].suspects[0].commitAuthor).toBeTruthy();
  for (const [index, { diagnosis, evidence, suspects }] of clusters.entries()) {
    const facts = evidence.filter(({ kind }) => kind !== 'screenshot').map(({ summary }) => summary);
    const hunk = suspects.slice(0, 1).flatMap((one) => [one.file, one.commitSubject, one.commitAuthor]);
    for (const text of [diagnosis.summary, diagnosis.rootCause, ...facts, ...hunk])
      await see(cards.nth(index)).toContainText(text.replaceAll('`', ''));
  }
  expect(await overflows(page)).toBe(false);
  await cards.first().getByRole('button', { name: 'Enlarge the screenshot' }).press('Enter');
  await see(page.getByRole('dialog').getByRole('img')).toHaveJSProperty('width', 800);
  await page.getByRole('button', { name: 'Close' }).click();
  await see(page.locator('details:not([open]), dialog[open]')).toHaveCount(0);
  expect(requests).toEqual([page.url()]);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  execFileSync('git', ['checkout', '--quiet', head], { cwd: repo });
  execFileSync('git', ['apply', await download.path()], { cwd: repo });
  expect(execFileSync('git', ['diff'], { cwd: repo, encoding: 'utf8' })).toMatch(/^\+.*Order confirmed/m);
});

test('markup in a title or an error stays text, and the page is not taken for a test report', async () => {
  const message = `Error: ${MARKUP} <testsuites> "suites": [`;
  const cwd = folderOf({ 'report.json': jsonReport([{ title: MARKUP, project: MARKUP, outcome: 'failed', message }]) });
  faultline(['analyze', '.', '--format', 'html', '--output', 'report.html'], { cwd });
  const { page, cards, requests } = await open(readFileSync(join(cwd, 'report.html')));
  await see(cards.locator('.tests')).toContainText(MARKUP);
  await see(cards.locator('pre')).toContainText(message);
  await see(page.locator('img, b')).toHaveCount(0);
  expect(requests).toEqual([page.url()]);
  expect(analyze(['.'], { cwd })).toMatchObject({ totals: { total: 1 }, run: { gaps: [] } });
});

test('no text in a document adds an element, a link or a sideways scroll', async () => {
  const { page } = await newPage({ viewport: { width: 360, height: 700 } });
  for (const document of fc.sample(hostileDocument, { seed: 9, numRuns: 8 })) {
    await page.goto('about:blank');
    await page.setContent(
      htmlOf({ ...document, clusters: document.clusters.map((one, id) => ({ ...one, id: `c${id}` })) }),
    );
    await page.getByRole('button', { name: 'Expand all' }).click();
    await see(page.locator('.entry[open] > div')).toHaveCount(document.clusters.length);
    await see(
      page.locator(`img, a:not([href^="${REPOSITORY}/"], [href^="#"], [href^="https://playwright.dev/"], [download])`),
    ).toHaveCount(0);
    expect(await page.locator('.page').innerText()).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
    expect(await overflows(page)).toBe(false);
  }
});

test("the page's policy stops a script that is not its own", async () => {
  const html = htmlOf(aDocument([aRegression()]));
  const { page, errors } = await open(html.replace('</body>', '<script>window.ran = true</script></body>'));
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => errors.length).toBe(1);
  errors.length = 0;
});

test('search, the filters and paging work by keyboard among 5,000 failures', async () => {
  const clusters = Array.from({ length: 100 }, (_, cause) =>
    (cause < 60 ? aRegression : anOutage)({
      id: `c${cause}`,
      title: `Cause \`${cause}\``,
      tests: Array.from({ length: 50 }, (_, index) =>
        aTest({ title: `case (${cause}.${index})`, project: cause % 10 || index ? 'chromium' : 'webkit' }),
      ),
    }),
  );
  const { page, cards } = await open(htmlOf(aDocument(clusters)));
  const [status, titles] = [page.getByRole('status'), cards.getByRole('heading', { level: 2 })];
  await see(cards).toHaveCount(25);
  await page.getByRole('button', { name: 'Next' }).last().press('Enter');
  await see(titles.first()).toHaveText('Cause 25');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await see(cards.first()).toContainText('Likely cause');

  await page.getByRole('button', { name: 'Environment' }).press('Space');
  await see(status).toHaveText('40 of 100 causes');
  await see(titles.first()).toHaveText('Cause 60');
  await page.getByLabel('Project').selectOption('webkit');
  await see(titles).toHaveText(['Cause 60', 'Cause 70', 'Cause 80', 'Cause 90']);
  await page.getByRole('button', { name: 'Clear filters' }).press('Enter');

  await page.keyboard.press('/');
  await page.keyboard.type('CASE (77.49');
  await see(cards).toHaveCount(1);
  await see(cards).toContainText('1 of 50 tests');
  await see(cards.locator('.tests li')).toContainText(['case (77.49)']);
  await page.getByLabel('Search').fill('case .*');
  await see(status).toHaveText('0 of 100 causes');
});

test('a fix is copied and downloaded byte for byte, and links lead to GitHub', async () => {
  const diff = '--- a/a.spec.ts\n+++ b/a.spec.ts\n@@ -1 +1 @@\n-\tsee("100% <old> #1");\r\n+\tsee("新");\r\n';
  const document = aDocument([aRegression({ verdict: 'drift', fix: { diff, verified: false } })]);
  const html = htmlOf(document, { fixUrls: new Map([['c1', `${REPOSITORY}/pull/2`]]) });
  const { page } = await open(html, { permissions: ['clipboard-read', 'clipboard-write'] });
  await see(page.getByText('Not verified by a passing run.')).toBeVisible();
  await see(page.locator('.box', { hasText: 'git apply' }).locator('.diff > span')).toHaveText([
    'a.spec.ts',
    '@@ -1 +1 @@',
    '- see("100% <old> #1");',
    '+ see("新");',
  ]);
  await see(page.locator('.added mark').last()).toHaveText('新');
  await page.getByRole('button', { name: 'Copy patch' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), { timeout: 20_000 }).toBe(diff);
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual(['c1.patch', diff]);
  await see(page.getByText('Apply it on GitHub')).toHaveAttribute('href', `${REPOSITORY}/pull/2`);
  await see(page.getByRole('link', { name: 'src/loans/renew.js:41-43' })).toHaveAttribute(
    'href',
    `${REPOSITORY}/blob/${HEAD}/src/loans/renew.js#L41-L43`,
  );
});

test("history is shown, and a model's words are marked as a model's", async () => {
  const history = { runs: 20, flaky: 3, flakeRate: 0.15, lastResults: ['passed', 'flaky'] };
  const diagnosis = aDiagnosis({
    analysisMode: 'single',
    model: 'small-1',
    rootCause: 'A guess at a race.',
    rulesRootCause: 'Nothing decides it.',
    needsReview: true,
    codeDiffs: [{ file: 'a', diff: '+a' }],
  });
  const clusters = [
    anUndecided({ verdict: 'flake', decidedBy: 'model', diagnosis }),
    aFlake({ id: 'c2', tests: [aTest({ outcome: 'flaky', history })] }),
  ];
  const { cards } = await open(htmlOf(aDocument(clusters)));
  for (const text of ['Flaky, says a model', "In a model's words", 'should review', 'small-1', "A model's proposal"])
    await see(cards.first()).toContainText(text);
  await see(cards.first()).toContainText(/A guess at a race.*What the rules found\s*Nothing decides it/);
  await see(cards.first()).toHaveAttribute('data-tone', 'doubt');
  await see(cards.last()).not.toContainText('model');
  await see(cards.last()).toContainText('3 of its last 20 runs');
});

test('a document in Chinese is shown in Chinese', async () => {
  const { page, cards } = await open(htmlOf(aDocument([aRegression()], { language: 'zh' })));
  await see(cards.locator('.badge')).toHaveText(phrasebookOf({ language: 'zh' }).cause.verdicts.regression);
  await see(page.locator('html')).toHaveAttribute('lang', 'zh');
});

test('without triage there are failures and no verdicts', async () => {
  const tests = ['failed', 'flaky', 'passed'].map((outcome) => ({ title: `is ${outcome}`, outcome }));
  const cwd = folderOf({ 'report.json': jsonReport(tests) });
  const { page, cards } = await open(faultline(['analyze', '.', '--no-triage', '--format', 'html'], { cwd }).stdout);
  await see(cards.getByRole('heading')).toHaveText(['is failed', 'is flaky']);
  await see(cards.first()).toContainText('Error: no');
  await see(page.locator('.page')).not.toContainText(/undecided|cause|change|confidence/i);
  await page.getByRole('button', { name: 'Passed on retry' }).click();
  await see(cards.getByRole('heading')).toHaveText(['is flaky']);
});

test('a green run says so, and lists its tests', async () => {
  const { page } = await open(faultline(['analyze', join(SHOP, 'baselines/main-3.json'), '--format', 'html']).stdout);
  await see(page.getByRole('heading')).toHaveText(['All clear: 17 tests passed']);
  await see(page).toHaveTitle(/^All clear/);
  await see(page.locator('.others li')).toHaveCount(17);
});

test('the theme follows the system until it is switched', async () => {
  const { page } = await open(htmlOf(aDocument([], { gaps: ['Shard 2 is missing.'] })), { colorScheme: 'dark' });
  await see(page.getByText('Shard 2 is missing.')).toBeVisible();
  await see(page.locator('body')).toHaveCSS('background-color', 'rgb(15, 18, 23)');
  await page.getByRole('button', { name: 'Light theme' }).click();
  await see(page.locator('body')).toHaveCSS('background-color', 'rgb(246, 247, 249)');
});

test('the address holds the search, the filter, the page and the open cause', async () => {
  const clusters = Array.from({ length: 60 }, (_, cause) =>
    (cause < 40 ? aRegression : anOutage)({
      id: `c${cause}`,
      title: `Cause ${cause} is ${cause % 2 ? 'odd' : 'round'}`,
    }),
  );
  const { page, cards } = await open(htmlOf(aDocument(clusters)));
  const [status, search] = [page.getByRole('status'), page.getByLabel('Search')];
  await see(page.getByRole('navigation', { name: 'Causes' }).getByRole('link')).toHaveCount(60);
  await search.pressSequentially('odd cause');
  await see(page.locator('.chip')).toHaveText([/Regression 20/, /Environment 10/]);
  await page.getByRole('button', { name: 'Next' }).click();
  await cards.getByText('Cause 53 is odd').click();
  await page.reload();
  await see(search).toHaveValue('odd cause');
  await see(page.locator('.entry[open] h2')).toHaveText(['Cause 53 is odd']);

  for (let step = 0; step < 3; step++) await page.goBack();
  await see(status).toHaveText('60 causes');
  await page.goForward();
  await see(status).toHaveText('30 of 60 causes');
  await page.getByRole('link', { name: /Cause 59/ }).click();
  await see(page.locator('#cause-c59 .narrative')).toBeInViewport();
});
