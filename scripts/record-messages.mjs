// Records what Playwright, Chromium, Node and Vitest really print, for the tests of the error patterns.
// Needs Linux and CHROMIUM_PATH. Everything stays on loopback.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { inBrowser, inNode, inVitest, ownRun } from '../test/fixtures/messages/scenarios.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const { CHROMIUM_PATH } = process.env;
if (!CHROMIUM_PATH) throw new Error('Set CHROMIUM_PATH to a Chromium executable.');

function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const location = { '/private': '/login', '/loop': '/loop' }[pathname];
  if (pathname === '/hang') return;
  if (pathname === '/drop') request.socket.destroy();
  else if (location) response.writeHead(302, { location }).end();
  else {
    const status = Number(/^\/status\/(\d+)/.exec(pathname)?.[1] ?? 200);
    response.writeHead(status, { 'content-type': 'text/html', ...Object.fromEntries(searchParams) }).end('<p>page</p>');
  }
}

const servers = [answer, answer, answer].map((handler) => createServer(handler).listen(0, '127.0.0.1'));
await Promise.all(servers.map((server) => once(server, 'listening')));
const [APP, OTHER, CLOSED] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
servers.pop().close();

const folder = mkdtempSync(join(tmpdir(), 'messages-'));
symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
const write = (name, text) => writeFileSync(join(folder, name), text);
const readJson = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const versionOf = (name) => readJson(`node_modules/${name}/package.json`).version;
const ADDRESSES = `const OTHER = '${OTHER}', CLOSED = '${CLOSED}';`;
write('package.json', '{}');

function node(...args) {
  const env = { PATH: process.env.PATH, HOME: folder, PLAYWRIGHT_BROWSERS_PATH: join(folder, 'browsers') };
  const limited = ['-c', 'ulimit -n 4096; ulimit -c 0; exec "$@"', 'sh', process.execPath, ...args];
  return new Promise((done) => execFile('sh', limited, { cwd: folder, env }, (_error, _out, stderr) => done(stderr)));
}

async function playwright(spec, settings = '') {
  const launchOptions = {
    executablePath: CHROMIUM_PATH,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1', '--no-proxy-server'],
  };
  write('a.spec.ts', `import { test, expect } from '@playwright/test'; ${ADDRESSES}\n${spec}`);
  write(
    'playwright.config.js',
    `${ADDRESSES} const launchOptions = ${JSON.stringify(launchOptions)};
    module.exports = { reporter: [['json', { outputFile: 'report.json' }]], workers: 1, expect: { timeout: 1000 },
      use: { baseURL: '${APP}', actionTimeout: 1500, navigationTimeout: 10000, launchOptions }, ${settings} };`,
  );
  await node('node_modules/@playwright/test/cli.js', 'test');
  return readJson('report.json');
}

/** On a test timeout, the error of the pending action comes second. */
function errorOf(spec) {
  const errors = spec?.tests[0].results[0]?.errors ?? [];
  return (errors.find(({ message }) => message.includes('Call log:')) ?? errors[0])?.message;
}

const recorded = [];
function record(pattern, source, message) {
  if (!message) throw new Error(`A scenario for ${pattern} did not fail.`);
  const text = stripVTControlCharacters(message)
    .replace(/^(?:\s*>? *\d* \|.*|\s+at .*|\[pid=.*|\s*- \[pid=.*)\n?/gm, '')
    .replace(/(<launching> \S+).*/g, '$1')
    .replaceAll(folder, '/project')
    .replaceAll(root, '/project/')
    .replaceAll(process.execPath, 'node')
    .replaceAll(CHROMIUM_PATH, 'chromium')
    .replace(/127\.0\.0\.1:\d+/g, '127.0.0.1:3000');
  recorded.push({ pattern, source, message: text.trim() });
}

try {
  const source = `Playwright ${versionOf('@playwright/test')}`;
  const tests = inBrowser.map(
    ([, markup, body], index) => `test('${index}', async ({ page, request, browser, playwright }) => {
      const logged = async (action) => {
        const error = page.waitForEvent('console', { predicate: (line) => line.type() === 'error' && !/404/.test(line.text()), timeout: 9000 });
        action().catch(() => {});
        throw (await error).text();
      };
      await page.setContent(${JSON.stringify(markup)});
      ${body};
    });`,
  );
  const { specs } = (await playwright(tests.join('\n'))).suites[0];
  for (const [index, [pattern]] of inBrowser.entries()) record(pattern, source, errorOf(specs[index]));

  for (const [pattern, spec, settings] of ownRun) {
    const report = await playwright(spec, settings);
    record(pattern, source, report.errors[0]?.message ?? errorOf(report.suites[0]?.specs[0]));
  }

  for (const [pattern, code] of inNode) {
    const stderr = await node('--max-old-space-size=32', '--input-type=module', '-e', `${ADDRESSES} ${code}`);
    record(pattern, `Node ${process.versions.node}`, /^(?:\w*Error\b|FATAL ERROR).*/m.exec(stderr)?.[0]);
  }

  const unitTests = inVitest.map(([, body], index) => `test('${index}', async () => { ${body} });`);
  write('a.test.mjs', `import { test, expect, vi } from 'vitest';\n${unitTests.join('\n')}`);
  await node('node_modules/vitest/vitest.mjs', 'run', 'a.test', '--reporter=json', '--outputFile=report.json');
  const results = readJson('report.json').testResults[0].assertionResults;
  for (const [index, [pattern]] of inVitest.entries()) {
    record(pattern, `Vitest ${versionOf('vitest')}`, results[index].failureMessages[0]);
  }
  writeFileSync(join(root, 'test/fixtures/messages/recorded.json'), `${JSON.stringify(recorded, null, 2)}\n`);
} finally {
  for (const server of servers) server.close().closeAllConnections();
  rmSync(folder, { recursive: true, force: true });
}
