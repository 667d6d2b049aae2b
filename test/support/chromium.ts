import { existsSync } from 'node:fs';

/** CHROMIUM_PATH, a system Chromium, or else empty for Playwright's own. */
export const chromiumPath =
  process.env.CHROMIUM_PATH || ['/usr/bin/chromium', '/usr/bin/google-chrome'].find(existsSync) || '';

async function whyMissing() {
  const path = chromiumPath || (await import('@playwright/test')).chromium.executablePath();
  if (existsSync(path)) return undefined;
  return `Chromium is missing: there is no ${path}. The tests that need a browser fail without it. Run "npx playwright install chromium", or set CHROMIUM_PATH. "npm run test:unit" needs no browser.`;
}

/** For a test that needs a browser, so that it fails with the cause and not with what follows from it. */
export async function requireChromium() {
  const problem = await whyMissing();
  if (problem) throw new Error(problem);
}

/** Vitest's global setup: says so at the start, and lets the other tests run. */
export async function setup() {
  const problem = await whyMissing();
  if (problem) console.error(`\n${problem}\n`);
}
