import { type Browser, chromium } from '@playwright/test';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromiumPath, requireChromium } from '../support/chromium.ts';

export const MARKUP = '</script><img src=x onerror="document.title=1"><b>bold</b><!--';

/** One Chromium for a test file. A page fails its test if it logs an error or breaks its content policy. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    await requireChromium();
    browser = await chromium.launch({ executablePath: chromiumPath || undefined });
  });
  afterAll(() => browser?.close());
  return async (options = {}) => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const [requests, errors] = [[], []];
    page.on('request', (request) => request.url().startsWith('data:') || requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && errors.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    return { page, requests, errors };
  };
}

export const overflows = (pageOrFrame) =>
  pageOrFrame.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
