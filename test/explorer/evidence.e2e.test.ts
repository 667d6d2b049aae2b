// From a run of Playwright in each of its formats to each test's own evidence on the page.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect as playwrightExpect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { chromiumPath, requireChromium } from '../support/chromium.ts';
import { faultline, scratch } from '../support/cli.ts';
import { project } from '../triage/project.ts';
import { useBrowser } from './browser.ts';

const see = playwrightExpect.configure({ timeout: 20_000 });
const newPage = useBrowser();

const FILES = {
  'playwright.config.js': `export default {
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: [['html', { open: 'never' }], ['blob'], ['json', { outputFile: 'results.json' }]],
  use: { trace: 'retain-on-failure', launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined } },
};
`,
  'shop.spec.js': `import { expect, test } from '@playwright/test';

test('looks right', async ({ page }) => {
  await page.setContent('<div style="width: 80px; height: 80px; background: ' + process.env.COLOUR + '"></div>');
  await expect(page.locator('div')).toHaveScreenshot('card.png');
});

for (const [name, order] of [['adds one', 1001], ['adds two', 2002]])
  test(name, async () => {
    await test.step('opens the till', () => {});
    await test.step('counts the cash', () => expect.soft('short', 'order ' + order).toBe('even'));
    throw new Error('The drawer of till ' + order + ' is stuck');
  });

test('says hello', () => {});
test.skip('says goodbye', () => {});
`,
};

test('each test shows its own errors, steps, pictures and trace', { timeout: 400_000 }, async () => {
  await requireChromium();
  const { folder, playwright } = project(scratch(), FILES);
  playwright('stored', { args: ['--grep', 'looks', '--update-snapshots'], env: { COLOUR: 'navy' } });
  const env = { ...process.env, CHROMIUM_PATH: chromiumPath, COLOUR: 'orange' };
  execSync('node node_modules/@playwright/test/cli.js test || true', { cwd: folder, env, stdio: 'pipe' });

  for (const report of ['blob-report', 'results.json', 'playwright-report']) {
    faultline(['analyze', report, '--format', 'html', '--output', 'out/triage.html'], { cwd: folder });
    const { page } = await newPage();
    await page.goto(pathToFileURL(join(folder, 'out/triage.html')).href);
    const [search, cards] = [page.getByLabel('Search'), page.getByRole('article')];
    await see(page.locator('.masthead')).toContainText(/20\d\d.*\d (ms|s|min)/);

    await search.fill('stuck 2002');
    await see(cards.locator('.tests > li')).toHaveCount(1);
    await see(cards.locator('pre')).toContainText([/order 2002/, /till 2002 is stuck/]);
    await see(cards.locator('pre mark').last()).toContainText('throw new Error');
    await see(cards.locator('.steps .failed').first()).toContainText('counts the cash');
    await see(cards.locator('.steps li:not(.failed)', { hasText: 'opens the till' })).toHaveCount(1);

    await search.fill('says');
    await see(page.locator('.others li')).toContainText([/Passed says hello/, /Skipped says goodbye/]);

    await search.fill('shop.spec.js:3');
    await see(cards.getByRole('heading', { level: 2 })).toContainText(/screenshot of .* differs/);
    await see(cards.locator('figcaption')).toHaveText(['Expected', 'Actual', 'Difference']);
    await cards.getByRole('slider').fill('20');
    await see(cards.locator('.layers > div')).toHaveCSS('clip-path', /80%/);
    const command = await cards.getByText('show-trace').textContent();
    const [, zip, trace] = /^(?:unzip -n (\S+) \S+ && )?npx playwright show-trace (\S+)$/.exec(command);
    expect(zip ? trace in unzipSync(readFileSync(join(folder, zip))) : existsSync(join(folder, trace)), command).toBe(
      true,
    );
    if (report !== 'playwright-report') continue;

    const theirs = await page.context().newPage();
    await theirs.goto(await cards.getByRole('link', { name: "Playwright's report" }).evaluate((link) => link.href));
    await see(theirs.locator('.test-case-location, .header-title').first()).toContainText(
      /looks right|shop\.spec\.js:3/,
    );
  }
});
