import { describe, expect, test } from 'vitest';
import { shouldFail } from '../../src/document/fail-on.ts';
import { memoryReport } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';

const APP = {
  'tests/a.spec.js': "test('pays', async ({ page }) => {\n  await page.goto('/');\n});\n",
  'src/page.js': "export const page = () => '<button>Pay</button>';\n",
  'src/main.css': 'a {\n  color: red;\n}\n',
  'server.js':
    "import express from 'express';\nimport { page } from './src/page.js';\nconst app = express();\napp.get('/', (q, r) => r.send(page()));\napp.listen(3000);\n",
  'package.json': '{\n "scripts": { "start": "node server.js" }\n}\n',
  Procfile: 'web: node server.js\n',
  'README.md': 'A shop\n',
};
const TYPO = { 'server.js': ['express();', 'expres();'] };
const COLOUR = { 'src/main.css': ['red', 'blue'] };

const goto = (code, url) => `Error: page.goto: net::${code} at ${url}\nCall log:\n  - navigating to "${url}"`;
const call = (problem, url) => `Error: apiRequestContext.get: ${problem}\nCall log:\n  - → GET ${url}`;
const shows = (text) =>
  `Error: expect(locator).toHaveText(expected) failed\n\nLocator: getByRole('status')\nExpected: "Paid"\nReceived: "${text}"`;
const REFUSED = goto('ERR_CONNECTION_REFUSED', 'http://localhost:3000/');
const NOT_STARTED = 'Error: Process from config.webServer was not able to start. Exit code: 1';

function changed(edits) {
  const repository = memoryRepository(APP);
  repository.commit('Edit', edits);
  return repository;
}
const failing = (error, rest = {}) => [
  { file: 'tests/a.spec.js', title: 'pays', error, at: 'tests/a.spec.js:2', ...rest },
];
const clusterOf = async (error, edits, inputs = {}) =>
  (await triageTests(failing(error), { repository: changed(edits), ...inputs })).clusters[0];

describe('a service of the repository is down', () => {
  test.each([
    ['a typo', TYPO],
    ['a syntax error', { 'src/page.js': ['=> ', '=> { '] }],
    ['a renamed export', { 'src/page.js': ['page', 'render'] }],
    ['a deleted file', { 'src/page.js': null }],
    ['a throw at start-up', { 'server.js': ['app.listen', "throw new Error('no');\napp.listen"] }],
    ['the start script', { 'package.json': ['server.js', 'srv.js'] }],
    ['a file of an unknown kind', { Procfile: ['server.js', 'srv.js'] }],
    ['a lock file', { 'package-lock.json': '{}\n' }],
  ])('%s leaves it undecided, and fails the check', async (_, edits) => {
    const baseline = [memoryReport([{ title: 'pays' }])];
    const document = await triageTests(failing(REFUSED), { repository: changed(edits), baseline });
    expect(document.clusters).toMatchObject([{ verdict: 'unknown', fromChange: null, suspects: [] }]);
    expect(shouldFail(document, 'change')).toBe(true);
  });

  test.each([
    REFUSED,
    goto('ERR_EMPTY_RESPONSE', 'http://127.0.0.1:3000/'),
    goto('ERR_CONNECTION_RESET', 'http://[::1]:3000/'),
    goto('ERR_NAME_NOT_RESOLVED', 'http://web:3000/'),
    goto('ERR_CONNECTION_REFUSED', 'https://pr-7.preview.example.com/'),
    call('socket hang up', 'http://localhost:3000/api'),
    call('connect ECONNREFUSED 172.18.0.3:8080', 'http://api.internal:8080/carts'),
    call('connect ECONNREFUSED 203.0.113.9:443', 'https://pr-7.preview.example.com/carts'),
    'Error: expect(response).toBeOK() failed\nCall log:\n  - → GET http://localhost:3000/api\n  - ← 502 Bad Gateway',
    'Error: connect ECONNREFUSED 127.0.0.1:5432',
    'Error: getaddrinfo EAI_AGAIN postgres',
    'TypeError: fetch failed',
    shows('502 Bad Gateway'),
    'Error: [ENVIRONMENT] connect ECONNREFUSED 127.0.0.1:3000',
  ])('its message clears nothing: %s', async (error) => {
    expect(await clusterOf(error, COLOUR)).toMatchObject({ fromChange: null, suspects: [] });
  });

  test.each([
    NOT_STARTED,
    'Error: listen EADDRINUSE: address already in use :::3000',
    'FATAL ERROR: JavaScript heap out of memory',
  ])('nor does an error of the run: %s', async (error) => {
    const { clusters } = await triageTests([], { errors: [{ error }], repository: changed(TYPO) });
    expect(clusters[0].fromChange).not.toBe(false);
  });

  test('nor does a pass on a retry, since something may have restarted the server', async () => {
    const { clusters } = await triageTests(failing(REFUSED, { outcome: 'flaky' }), { repository: changed(TYPO) });
    expect(clusters).toMatchObject([{ verdict: 'flake', fromChange: null }]);
  });

  test('nor does an experiment on the base that finds the same server down', async () => {
    const repository = changed(TYPO);
    const testRunner = scriptedRunner(repository, () => failing(REFUSED));
    const { clusters } = await triageTests(failing(REFUSED), { repository, testRunner });
    expect(clusters).toMatchObject([{ fromChange: null, decidedBy: 'rules' }]);
    expect(clusters[0].experiments.runs).toBe(2);
    expect(clusters[0].diagnosis.rootCause).toContain('clears nothing');
  });

  test('harmless edits make the environment the likelier cause', async () => {
    expect(await clusterOf(REFUSED, COLOUR)).toMatchObject({ verdict: 'environment', fromChange: null });
  });
});

describe('evidence that clears the change', () => {
  test('the base has the same outage', async () => {
    const baseline = [memoryReport(failing(REFUSED), { files: APP })];
    expect(await clusterOf(REFUSED, TYPO, { baseline })).toMatchObject({ verdict: 'environment', fromChange: false });
  });

  test('it edits nothing that runs', async () => {
    expect(await clusterOf(REFUSED, { 'README.md': 'The shop\n' })).toMatchObject({ fromChange: false });
  });

  test("the app says that someone else's host is down", async () => {
    const cluster = await clusterOf(shows('getaddrinfo ENOTFOUND api.vendor.example'), COLOUR);
    expect(cluster).toMatchObject({ verdict: 'environment', fromChange: false });
  });

  test("of two outages, only the third party's is cleared", async () => {
    const vendor = call('getaddrinfo ENOTFOUND api.vendor.example', 'https://api.vendor.example/rates');
    const { clusters } = await triageTests([...failing(REFUSED), { title: 'rates', error: vendor }], {
      repository: changed(TYPO),
    });
    expect(clusters.map(({ tests, fromChange }) => [tests[0].title, fromChange])).toEqual([
      ['pays', null],
      ['rates', false],
    ]);
  });

  test.each([
    [TYPO, false],
    [{ 'package.json': ['node server.js', 'node server.js &'] }, null],
  ])('the port was taken before the app started, unless the set-up is edited: %j', async (edits, fromChange) => {
    const error = 'Error: http://localhost:3000 is already used, make sure that nothing is running on the port/url';
    const { clusters } = await triageTests([], { errors: [{ error }], repository: changed(edits) });
    expect(clusters).toMatchObject([{ verdict: 'infrastructure', fromChange }]);
  });
});

describe('git or GitHub withholds a patch as too large', () => {
  const NO_BROWSER = "Error: browserType.launch: Executable doesn't exist at /ms-playwright/chromium-1140/chrome";
  const VENDOR_DOWN = shows('getaddrinfo ENOTFOUND api.vendor.example');

  async function triageWithheld(error, file) {
    const repository = changed(COLOUR);
    const change = await repository.change();
    const files = [...change.files, { status: 'modified', ...file, patch: undefined }];
    return triageTests(failing(error), { repository: { ...repository, change: async () => ({ ...change, files }) } });
  }

  test.each([
    [NO_BROWSER, { path: 'src/page.js' }],
    [VENDOR_DOWN, { path: 'src/page.js' }],
    [VENDOR_DOWN, { path: 'src/page.js', status: 'renamed', previousPath: 'src/view.js' }],
    [VENDOR_DOWN, { path: 'views/page.html' }],
  ])('an unread source file is not cleared: %s, %j', async (error, file) => {
    const { clusters, notes } = await triageWithheld(error, file);
    expect(clusters).toMatchObject([{ fromChange: null }]);
    expect(notes).toContain('The diff of 1 source file was too large to read.');
  });

  test.each([NO_BROWSER, VENDOR_DOWN])('a file that cannot run makes no difference: %s', async (error) => {
    const { clusters, notes } = await triageWithheld(error, { path: 'CHANGELOG.md' });
    expect(clusters).toMatchObject([{ fromChange: false }]);
    expect(notes.join()).not.toContain('too large');
  });
});
