import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderOf, jsonReport, unitReport } from '../reports/support.ts';
import { analyze } from '../support/cli.ts';
import { pullRequestEvent } from '../support/github/events.ts';
import { runAction, startGitHub } from '../support/runner.ts';
import { digestOf, logged, SHOP, shopCase, traceAttachment } from './support.ts';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));

// A regression, a run error, an outage, a flake and several causes at once.
test.each(['shop-02', 'shop-10', 'shop-11', 'shop-19', 'shop-26'])(
  'the digest of %s gives the triage of its report',
  (id) => {
    const { artifact, flags } = shopCase(id);
    const full = analyze([artifact, ...flags]);
    expect(full.clusters).not.toEqual([]);
    expect(analyze([digestOf([artifact]), ...flags])).toEqual(full);
  },
);

test('a digest still names the test files that did not load', () => {
  const folder = folderOf({ 'r.json': unitReport([], { brokenFiles: { '/ci/cart.test.ts': 'Error: no export' } }) });
  const { clusters } = analyze([digestOf([folder])]);
  expect(clusters).toEqual(analyze([folder]).clusters);
  expect(clusters[0].evidence[0].summary).toContain('cart.test.ts');
});

test('a run that is given as HTML, as its digest or as both counts once', () => {
  const html = join(SHOP, 'html');
  const [full, digest] = [analyze([html]), digestOf([html])];
  for (const paths of [[digest], [digest, html], [digestOf([digest])]]) expect(analyze(paths)).toEqual(full);
});

// Requests are traced without a browser. Every test asks for a banner that is missing.
const spec = (name: string) => `import { expect, test } from './app.mjs';
test('lists ${name}', async ({ api }) => {
  await expect(await api.get('/${name}')).toBeOK();
});
test('sums ${name}', async ({ api }) => {
  expect((await (await api.get('/total')).json()).cents).toBe(5);
});
test('counts ${name}', async ({ api }, { retry }) => {
  await api.get('/${name}');
  expect(retry, 'warmed up').toBe(1);
});`;
const PROJECT = {
  'playwright.config.mjs': `export default { retries: 1, workers: 1, fullyParallel: true, use: { trace: 'on' } };`,
  'app.mjs': `import { createServer } from 'node:http';
import { test as base } from '@playwright/test';
export { expect } from '@playwright/test';
export const test = base.extend({
  async api({ playwright }, use) {
    const server = createServer(({ url }, response) => {
      response.statusCode = { '/banner': 404, '/total': 500 }[url] ?? 200;
      response.end(url === '/total' ? '{"error": "no rate"}' : '[]');
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const api = await playwright.request.newContext({ baseURL: 'http://127.0.0.1:' + server.address().port });
    await api.get('/banner');
    await use(api);
    await api.dispose();
    server.close();
  },
});`,
  'orders.spec.mjs': spec('orders'),
  'users.spec.mjs': spec('users'),
};

test('real shards give one triage as blobs, as digests and mixed', () => {
  const cwd = folderOf(PROJECT);
  symlinkSync(NODE_MODULES, join(cwd, 'node_modules'), 'junction');
  const blobs = [1, 2, 3].map((shard) => {
    const args = [join(NODE_MODULES, '@playwright/test/cli.js'), 'test', `--shard=${shard}/3`, '--reporter=blob'];
    const blob = join(cwd, `blob-${shard}.zip`);
    spawnSync(process.execPath, args, { cwd, env: { PATH: process.env.PATH, PLAYWRIGHT_BLOB_OUTPUT_FILE: blob } });
    return blob;
  });
  const digests = blobs.map((blob) => digestOf([blob]));
  const full = analyze(blobs);

  expect(full.totals).toMatchObject({ passed: 2, failed: 2, flaky: 2 });
  expect(JSON.stringify(full.clusters)).toContain('`GET /total` answered 500');
  expect(JSON.stringify(full.clusters)).not.toContain('`GET /banner`');
  for (const paths of [digests.toReversed(), [digests[0], blobs[1], digests[2]], [digestOf(blobs)]])
    expect(analyze(paths)).toEqual(full);
  expect(analyze(digests.slice(1)).run.gaps).toEqual(['Shard 1 of 3 is missing.']);
});

test('an error that a passing test of another shard also shows is no evidence', () => {
  const shard = (current: number, outcome: string, ...texts: string[]) =>
    jsonReport([{ title: outcome, outcome, attachments: [traceAttachment(texts.map(logged))] }], {
      shard: { current, total: 2 },
    });
  const cwd = folderOf({
    1: shard(1, 'failed', 'no chat widget', 'no price'),
    2: shard(2, 'passed', 'no chat widget'),
  });
  const consoleOf = (paths: string[]) =>
    analyze(paths, { cwd }).clusters[0].evidence.flatMap(({ kind, summary }) => (kind === 'console' ? summary : []));

  expect(consoleOf(['1'])).toHaveLength(2);
  expect(consoleOf(['1', '2'])).toEqual(['The console logged `no price`.']);
  expect(consoleOf([digestOf(['1'], { cwd }), digestOf(['2'], { cwd })])).toEqual(consoleOf(['1', '2']));
});

test('a test that passes with a trace in a run and in its re-run is not flaky', () => {
  const tests = [{ title: 'pays', outcome: 'passed', attachments: [traceAttachment([])] }];
  const cwd = folderOf({ run: jsonReport(tests), rerun: jsonReport(tests, { minute: 5 }) });
  expect(analyze(['run', 'rerun'], { cwd }).totals).toMatchObject({ total: 1, passed: 1 });
});

test('digests keep re-runs, shared run errors, baselines and mass failures as their reports have them', () => {
  const errors = [{ message: '\u001b[31mError: cannot load a.spec.ts\u001b[39m' }];
  const message = 'Error: refused Bearer a1b2c3d4e5f6g7';
  const many = Array.from({ length: 150 }, (_, index) => ({
    file: `${index % 7}.spec.ts`,
    title: `signs in ${index} with password="abc"`,
    outcome: 'failed',
    message,
    attachments: [traceAttachment([logged(index % 2 ? 'no price' : 'no stock')])],
  }));
  const cwd = folderOf({
    base: jsonReport(many),
    1: jsonReport(many, { shard: { current: 1, total: 2 }, errors }),
    2: jsonReport([{ title: 'pays', outcome: 'failed' }], { shard: { current: 2, total: 2 }, errors }),
    rerun: jsonReport([{ title: 'pays', outcome: 'passed' }], { shard: { current: 2, total: 2 }, errors, minute: 9 }),
  });
  const triage = (paths: string[]) => analyze([...paths, '--baseline', 'base'], { cwd });
  const full = triage(['1', '2', 'rerun']);

  expect(full.totals).toMatchObject({ failed: 150, flaky: 1, runErrors: 1 });
  expect(full.clusters.find(({ tests }) => tests.length > 1).onBase).toBe('fails');
  expect(triage([digestOf(['1'], { cwd }), digestOf(['2'], { cwd }), 'rerun'])).toEqual(full);
});

test('the action finds a digest under the name that the docs give its artifact', async () => {
  const docs = readFileSync(new URL('../../docs/sharding.md', import.meta.url), 'utf8');
  const name = /name: (\S*digest\S*)\$\{\{ matrix\.shard \}\}/.exec(docs)[1];
  const { base, head } = JSON.parse(readFileSync(join(SHOP, 'cases/shop-02/case.json'), 'utf8'));
  const github = await startGitHub(join(SHOP, 'repo.bundle'));
  const digest = readFileSync(digestOf([join(SHOP, 'cases/shop-02/artifact')]), 'utf8');
  // Too large to be downloaded on a guess.
  github.upload(`${name}1`, { 'digest.json': digest }, { size: 300 * 2 ** 20 });
  const { outputs } = await runAction(github, pullRequestEvent(github, github.openPull({ base, head })));
  expect(outputs).toMatchObject({ failed: '6', 'from-change': '1' });
});
