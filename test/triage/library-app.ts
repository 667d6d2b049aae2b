// A small lending library: a hand-routed server, one page script, and a partner's service that it calls.
export const LIBRARY = {
  'package.json': '{ "type": "module" }\n',
  'playwright.config.js': `export default {
  testDir: 'e2e',
  workers: 1,
  expect: { timeout: 2000 },
  use: {
    baseURL: 'http://127.0.0.1:' + process.env.PORT,
    trace: 'on',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    },
  },
  webServer: { command: 'node server/main.js', port: Number(process.env.PORT) },
};
`,
  'server/main.js': `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fineFor } from './fines.js';
import { homePage } from './page.js';
import { ratingOf, summaryOf } from './partner.js';

async function answer(method, path) {
  if (path === '/api/fine') return { fine: fineFor(3) };
  if (path === '/api/rating') return { stars: await ratingOf('dune') };
  if (path === '/api/summary') return { summary: await summaryOf('dune') };
  if (method === 'POST' && path === '/api/return') return { done: true };
  if (path === '/api/banner') throw new Error('No banner');
  if (path === '/desk.js') return readFileSync('web/desk.js', 'utf8');
  return homePage();
}

createServer(async (request, response) => {
  if (request.url.startsWith('/partner/')) {
    response.statusCode = process.env.PARTNER_DOWN ? 503 : 200;
    return response.end('{ "stars": 4, "text": "Sand" }');
  }
  try {
    const body = await answer(request.method, request.url);
    response.setHeader('content-type', request.url.endsWith('.js') ? 'text/javascript' : typeof body === 'string' ? 'text/html' : 'application/json');
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  } catch {
    response.statusCode = request.url === '/api/banner' ? 503 : 500;
    response.end('{ "error": "oops" }');
  }
}).listen(process.env.PORT, '127.0.0.1');
`,
  'server/fines.js': `const GRACE_DAYS = 3;

export function fineFor(daysLate) {
  if (daysLate <= GRACE_DAYS) return 0;
  return daysLate * 20;
}
`,
  'server/partner.js': `async function ask(book) {
  const response = await fetch('http://127.0.0.1:' + process.env.PORT + '/partner/' + book, {
    headers: { accept: 'application/json' },
  });
  if (!response.ok) throw new Error('The partner said ' + response.status);
  return response.json();
}

export const ratingOf = async (book) => (await ask(book)).stars;
export const summaryOf = async (book) => (await ask(book)).text;
`,
  'server/page.js': `export function homePage() {
  return \`<h1>Front desk</h1>
    <button id="fine">Work out fine</button>
    <button id="rating">Show rating</button>
    <button id="summary">Show summary</button>
    <button id="return">Take back</button>
    \${process.env.FEATURE_EXPORT ? '<a href="/export">Export loans</a>' : ''}
    <output></output>
    <script type="module" src="/desk.js"></script>\`;
}
`,
  'web/desk.js': `const output = document.querySelector('output');
const load = async (path, method = 'GET') => (await fetch(path, { method })).json();

fetch('/api/banner');

document.querySelector('#fine').onclick = async () => {
  output.textContent = (await load('/api/fine')).fine;
};
document.querySelector('#rating').onclick = async () => {
  output.textContent = (await load('/api/rating')).stars;
};
document.querySelector('#summary').onclick = async () => {
  output.textContent = (await load('/api/summary')).summary;
};
document.querySelector('#return').onclick = async () => {
  await load('/api/return', 'POST');
  output.textContent = 'Back on the shelf';
};
`,
  'e2e/desk.spec.js': `import { expect, test } from '@playwright/test';

test.beforeEach(({ page }) => page.goto('/'));

test('opens', async ({ page }) => {
  await expect(page.getByRole('heading')).toHaveText('Front desk');
  await page.waitForLoadState('networkidle');
});

test('waives the fine within the grace days', async ({ page }) => {
  await page.getByRole('button', { name: 'Work out fine' }).click();
  await expect(page.getByRole('status')).toHaveText('0');
});

test('rates', async ({ page }) => {
  await page.getByRole('button', { name: 'Show rating' }).click();
  await expect(page.getByRole('status')).toHaveText('4');
});

test('summarises', async ({ page }) => {
  await page.getByRole('button', { name: 'Show summary' }).click();
  await expect(page.getByRole('status')).toHaveText('Sand');
});

test('takes a book back', async ({ page }) => {
  await page.getByRole('button', { name: 'Take back' }).click();
  await expect(page.getByRole('status')).toHaveText('Back on the shelf');
});

test('exports', async ({ page }) => {
  await expect(page.getByRole('link', { name: 'Export loans' })).toBeVisible();
});
`,
};
