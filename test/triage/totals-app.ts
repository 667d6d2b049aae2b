// A server with two routes, and a test of each.
const SERVER = `import { createServer } from 'node:http';
import { label } from './labels.js';
import { flags } from './flags.js';

const routes = [
  ['GET', '/total', () => ({ total: label(total()) })],
  ['GET', '/items', () => ({ count: shelf.items.length })],
];

const shelf = { items: [] };

function total() {
  console.log('adding up');
  return Number(process.env.TOTAL ?? 2000);
}

createServer((request, response) => {
  const route = routes.find(([, path]) => path === request.url);
  response.end(JSON.stringify(route?.[2]() ?? flags));
}).listen(process.env.PORT, '127.0.0.1');
`;
export const TOTALS = {
  'package.json': '{ "type": "module" }\n',
  'playwright.config.js':
    "export default { workers: 1, use: { baseURL: 'http://127.0.0.1:' + process.env.PORT }, webServer: { command: 'node server.js', port: Number(process.env.PORT) } };\n",
  'server.js': SERVER,
  'flags.js': 'export const flags = {};\n',
  'labels.js': "export const label = (amount) => amount + ' EUR';\n",
  'old-labels.js': "export const label = (amount) => amount + ' DM';\n",
  'tests/api.spec.js': `import { expect, test } from '@playwright/test';

test('counts', async ({ request }) => {
  await expect(await request.get('/items')).toBeOK();
});

test('totals', async ({ request }) => {
  const { total } = await (await request.get('/total')).json();
  expect(total).toBe('2000 EUR');
});
`,
};
