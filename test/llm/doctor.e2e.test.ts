import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { faultlineAsync, MODEL, refusal, startModel } from '../support/model-server.ts';
import { project } from '../triage/project.ts';

const KEY = 'key-for-this-test-0123456789';
const TRACING = { 'playwright.config.js': "module.exports = { use: { trace: 'retain-on-failure' } };\n" };

async function doctor(flags, { cwd = scratch(), env = {} } = {}) {
  const { status, stdout, stderr } = await faultlineAsync(['doctor', '--format', 'json', ...flags], { cwd, env });
  expect(stdout, stderr).not.toContain(KEY);
  const report = JSON.parse(stdout);
  for (const check of report.checks) expect(Boolean(check.remedy), check.name).toBe(check.status !== 'green');
  return { exit: status, status: report.status, ...Object.fromEntries(report.checks.map((one) => [one.name, one])) };
}

test('a whole set-up is green, and the model is only listed', async () => {
  const server = await startModel(() => '', { models: ['other', `${MODEL}:latest`] });
  const { folder } = project(scratch(), TRACING);
  const env = { FAULTLINE_LLM_BASE_URL: server.origin, FAULTLINE_LLM_MODEL: MODEL };
  const { status, stdout } = await faultlineAsync(['doctor'], { cwd: folder, env });
  expect(stdout.match(/^\w+ +\w+/gm).map((row) => row.replace(/ +/, ' '))).toEqual(
    ['node', 'repository', 'config', 'traces', 'model', 'Everything'].map((name) => `green ${name}`),
  );
  expect([status, server.paths]).toEqual([0, ['/v1/models']]);
});

test('what is missing is yellow', async () => {
  const incomplete = { status: 'yellow' };
  expect(await doctor([])).toMatchObject({ exit: 0, status: 'yellow', repository: incomplete });
  expect((await doctor([])).model.status, 'a model is optional').toBe('green');

  const { folder } = project(scratch(), { 'playwright.config.js': "// trace: 'on'\nmodule.exports = {};\n" });
  expect(await doctor(['--history', 'later/made', '--llm-model', MODEL], { cwd: folder })).toMatchObject({
    exit: 0,
    traces: incomplete,
    history: incomplete,
    model: { ...incomplete, summary: expect.stringContaining('--llm-base-url is not set') },
  });

  const server = await startModel(() => '', { models: ['other'] });
  expect((await doctor(server.flags)).model).toMatchObject({
    ...incomplete,
    remedy: expect.stringContaining('`other`'),
  });
});

test.each([
  ['refuses the key', refusal(401, `Bad key ${KEY}`), 'Check the API key'],
  ['crashes', refusal(500, `Bad state for ${KEY}`), "server's log"],
  ['is a web page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'), 'web page'],
  ['hangs up', (response) => response.destroy(), 'server is running'],
  ['stalls', (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{'), 'firewall'],
])('a server that %s is red', async (_, models, remedy) => {
  const server = await startModel(() => '', { models });
  expect(await doctor(server.flags, { env: { FAULTLINE_LLM_API_KEY: KEY } })).toMatchObject({
    exit: 1,
    status: 'red',
    model: { status: 'red', remedy: expect.stringContaining(remedy) },
  });
});

test('a broken config, history or setting is red, and a command is looked for but not run', async () => {
  const { folder } = project(scratch(), { '.github/faultline.yml': 'patterns: [' });
  const history = scratch();
  writeFileSync(join(history, 'faultline-history.json.gz'), 'nonsense');
  const failing = { status: 'red' };
  expect(await doctor(['--history', history, '--llm-command', './no-such-program -p'], { cwd: folder })).toMatchObject({
    exit: 1,
    config: failing,
    history: failing,
    model: failing,
  });
  expect((await doctor(['--llm-command', 'false', '--llm-timeout', 'soon'])).model).toMatchObject(failing);
  expect((await doctor(['--llm-command', 'MODE=x false'])).model.status).toBe('green');
});
