// A screenshot that really differs, and the command that Faultline gives for it.
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireChromium } from '../support/chromium.ts';
import { faultline, scratch } from '../support/cli.ts';
import { chromiumPath, project } from '../triage/project.ts';

const FILES = {
  'package.json': '{ "type": "module" }\n',
  'playwright.config.js':
    'export default { expect: { timeout: 30_000 }, timeout: 120_000, use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined } } };\n',
  'src/card.css': '.card {\n  width: 80px;\n  height: 80px;\n  background: navy;\n}\n',
  'e2e/card.spec.js': `import { expect, test } from '@playwright/test';

test('looks right', async ({ page }) => {
  await page.setContent('<div class="card"></div>');
  await page.addStyleTag({ path: 'src/card.css' });
  await expect(page.locator('.card')).toHaveScreenshot();
});
`,
};

test('a described change of look gets a command that mends the screenshot', { timeout: 300_000 }, async () => {
  await requireChromium();
  const { folder, git, commit, playwright } = project(scratch(), FILES);
  playwright('first', { args: ['--update-snapshots'] });
  const base = commit('Store the picture', {});
  commit('Give the cards a warmer background', { 'src/card.css': ['navy', 'orange'] });
  const report = join(playwright('head'), 'report.json');
  const comment = () => faultline(['analyze', report, '--repo', folder, '--base', base, '--format', 'markdown']).stdout;

  const command = 'npx playwright test e2e/card.spec.js:3 --update-snapshots';
  expect(comment()).toContain(`\`\`\`sh\n${command}\n\`\`\``);
  git('commit', '--amend', '--message', 'Fix the login');
  expect(comment()).not.toContain('--update-snapshots');

  const env = { ...process.env, CHROMIUM_PATH: chromiumPath };
  execSync(`${command} --output runs/update`, { cwd: folder, env, stdio: 'pipe' });
  expect(git('status', '--porcelain')).toMatch(/^M e2e\/card\.spec\.js-snapshots\/\S+\.png$/);
});
