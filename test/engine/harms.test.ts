// The two worst answers: an innocent change blamed, and a real fault cleared. Real Playwright runs against a real server.
import { expect, test } from 'vitest';
import { analyze, scratch } from '../support/cli.ts';
import { freePort, project } from './project.ts';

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
const FILES = {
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

async function triage(change, { env = {}, files = {}, baseline = false } = {}) {
  const repo = project(scratch(), { ...FILES, ...files });
  const options = { env: { ...env, PORT: await freePort() } };
  const extra = baseline ? ['--baseline', repo.playwright('base', options)] : [];
  repo.git('checkout', '--quiet', '-b', 'topic');
  repo.commit('Tidy', change);
  return analyze([repo.playwright('head', options), '--repo', repo.folder, '--base', 'main', ...extra]).clusters;
}

test('edits that change no behaviour are not blamed for a failure from outside', async () => {
  const cosmetic = {
    'server.js': ["  console.log('adding up');\n", ''],
    'labels.js': ["amount + ' EUR'", '`${amount} EUR`'],
    'tests/api.spec.js': ["expect(total).toBe('2000 EUR');", 'expect(total).toBe(\n    "2000 EUR",\n  );'],
  };
  expect(await triage(cosmetic, { env: { TOTAL: '25' } })).toMatchObject([{ fromChange: null, suspects: [] }]);
});

test('a name that now comes from another module is a suspect', async () => {
  expect(await triage({ 'server.js': ['./labels.js', './old-labels.js'] })).toMatchObject([
    { fromChange: true, suspects: [{ file: 'server.js', lines: [2, 2] }] },
  ]);
});

test('the refusals after a crash of the server are the same cause as the crash, not an outage', async () => {
  const clusters = await triage({ 'server.js': ['shelf.items.length', 'shelf.books.length'] });
  expect(clusters).toMatchObject([{ verdict: 'regression', fromChange: true }]);
  expect(clusters[0].tests).toHaveLength(2);
});

test('another wrong amount than on the base is another failure', async () => {
  const clusters = await triage(
    { 'server.js': ['?? 2000)', '?? 2000) * 7'] },
    { env: { TOTAL: '1300' }, baseline: true },
  );
  expect(clusters).toMatchObject([{ onBase: 'unknown' }]);
  expect(clusters[0].fromChange).not.toBe(false);
});

test('words of an outage in a compared value do not clear the change', async () => {
  const files = {
    'labels.js': "export const label = (amount) => (amount > 0 ? amount + ' EUR' : 'Currently unavailable');\n",
  };
  const [cluster] = await triage({ 'labels.js': ['amount > 0', 'amount < 0'] }, { files });
  expect(cluster.fromChange).not.toBe(false);
});

test('a secret that the diff changes is masked wherever it is quoted', async () => {
  const files = {
    'data/users.json': '[\n  { "name": "ann", "password": "Tr0ub4dor-91x" }\n]\n',
    'tests/api.spec.js':
      "import { readFileSync } from 'node:fs';\nimport { expect, test } from '@playwright/test';\n\ntest('signs in', () => {\n  expect(readFileSync('data/users.json', 'utf8').includes('Tr0ub4dor-91x')).toBe(true);\n});\n",
  };
  const clusters = await triage({ 'data/users.json': ['Tr0ub4dor-91x', 'c0rrect-h0rse'] }, { files });
  expect(clusters).toMatchObject([{ verdict: 'data' }]);
  expect(JSON.stringify(clusters)).not.toMatch(/Tr0ub4dor|c0rrect/);
});
