import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../test/support/chromium.ts';
import { median, ROUNDS } from './measure.ts';

/** Runs in the page. Each step is timed until the frame after it has been painted. */
async function timeSteps() {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const type = (text: string) => {
    const input = document.querySelector('input');
    input.value = text;
    input.dispatchEvent(new Event('input'));
  };
  const steps = {
    'first search': () => type('e'),
    'a search that finds nothing': () => type('no such words'),
    'clearing it': () => type(''),
    'next page': () => document.querySelector('main > .pager > :last-child').click(),
  };
  await painted();
  const times = { opening: performance.now() };
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    step();
    await painted();
    times[name] = performance.now() - start;
  }
  return times;
}

/** Median milliseconds of each step in Chromium. `status` is how the page should count its causes. */
export async function timePage(file: string, status: string) {
  const browser = await chromium.launch({ executablePath: chromiumPath || undefined });
  const rounds = [];
  try {
    while (rounds.length < ROUNDS) {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(file).href);
      rounds.push(await page.evaluate(timeSteps));
      await page.getByText(status, { exact: true }).waitFor();
      await page.close();
    }
  } finally {
    await browser.close();
  }
  return Object.keys(rounds[0]).map((step) => [step, median(rounds.map((times) => times[step]))]);
}
