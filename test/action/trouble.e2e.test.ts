import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRetries } from '../../src/adapters/github/retries.ts';
import { scratch } from '../support/cli.ts';
import { checkout, runAction } from '../support/runner.ts';
import {
  BROKEN_PRICE,
  FLAKE,
  messagesOf,
  PRICE,
  PRICE_SPEC,
  projectPull,
  REGRESSION,
  recordedPull,
  recordedRun,
  runPlaywright,
} from './scenes.ts';

const callsTo = (github, pattern: RegExp) => github.apiCalls.filter((call) => pattern.test(call));

function expectProblem(result, github, ...parts: string[]) {
  const errors = messagesOf(result, 'error');
  expect([result.status, errors.length]).toEqual([1, 1]);
  for (const part of parts) expect(errors[0]).toContain(part);
  expect(result.summary).toContain(parts[0]);
  expect(result.log).not.toMatch(/\bat .*\.js:\d+/);
  expect(github.checkRuns.filter(({ conclusion }) => conclusion !== 'failure')).toEqual([]);
  expect(result.outputs.failed).toBeUndefined();
}

describe('fails the step, with the cause and the remedy', () => {
  test('for a run with no artifacts', async () => {
    const { github, event } = await recordedPull();
    expectProblem(await runAction(github, event), github, 'no artifacts', 'Upload `playwright-report/`');
    expect([github.comments, github.checkRuns.length]).toEqual([[], 1]);
  });

  test('for artifacts with no report', async () => {
    const { github, event } = await recordedPull();
    github.upload('dist', { 'index.html': '<html><body>App</body></html>' });
    expectProblem(await runAction(github, event), github, '`dist`', 'No test report', 'report-path');
  });

  test('for a cut-off report, and takes back an earlier all-clear', async () => {
    const { github, pull, event, artifact } = await recordedPull();
    const text = readFileSync(join(artifact, 'report.json'), 'utf8');
    github.upload('playwright-report', { 'report.json': text.slice(0, text.length / 2) });
    github.addComment(pull, github.login, '<!-- faultline:v1 tag= run=1 -->\nAll clear');

    expectProblem(await runAction(github, event), github, 'report.json', 'playwright-report/');

    expect(github.comments).toMatchObject([{ body: expect.not.stringContaining('All clear') }]);
  });

  test.each([
    [{ 'fail-on': 'sometimes' }, ['`sometimes`', 'never, change, any']],
    [{ artifact: 'e2e-*' }, ['`e2e-*`', '`playwright-report`']],
    [{ artifact: 'playwright-report', 'report-path': 'out' }, ['both set']],
    [{ 'report-path': 'nowhere' }, ['nowhere', 'does not exist']],
    [{ config: 'nowhere.yml' }, ['`nowhere.yml`', '`config`']],
    [{ 'comment-tag': 'two\nlines' }, ['`comment-tag`', 'one line']],
  ])('for the inputs %j', async (inputs, parts) => {
    const { github, event } = await recordedRun();
    expectProblem(await runAction(github, event, { inputs }), github, ...parts);
  });

  test('for artifacts on GitHub Enterprise Server', async () => {
    const { github, event } = await recordedRun();
    const result = await runAction(github, event, { env: { GITHUB_SERVER_URL: github.url } });
    expectProblem(result, github, 'Enterprise Server', 'report-path');
  });
});

test.each([
  [REGRESSION, 'never', 0],
  [REGRESSION, 'change', 1],
  [REGRESSION, 'any', 1],
  [FLAKE, 'change', 0],
])('%s with fail-on %s exits %d, after publishing', async (id, failOn, status) => {
  const { github, event } = await recordedRun(id);
  const result = await runAction(github, event, { inputs: { 'fail-on': failOn } });
  expect([result.status, github.comments.length, result.outputs.clusters]).toEqual([status, 1, '1']);
});

describe('retries', () => {
  test('5xx replies', async () => {
    const { github, event, truth } = await recordedRun();
    github.fail({ on: /compare/, status: 503 });
    github.fail({ on: /^POST .*comments/, status: 500 });
    const result = await runAction(github, event);
    expect(result.document.clusters[0].suspects[0].commit).toBe(truth.causes[0].commit);
    expect([github.comments.length, messagesOf(result, 'warning')]).toEqual([1, []]);
  });

  test('rate limits, whether 429 or 403', async () => {
    const { github, event } = await recordedRun();
    const reset = String(Math.floor(Date.now() / 1000));
    github.fail({ on: /^POST .*comments/, status: 403, headers: { 'retry-after': '1' } });
    github.fail({ on: /^POST .*check-runs/, status: 429, headers: { 'retry-after': '0' } });
    github.fail({ on: /compare/, status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } });

    const result = await runAction(github, event);

    expect([github.comments.length, github.checkRuns.length, messagesOf(result, 'warning')]).toEqual([1, 1, []]);
    expect(callsTo(github, /compare/)).toHaveLength(2);
    expect(result.log).toContain('Waiting 1 s');
  });

  test('calls that meet one rate limit together, counting its wait once', async () => {
    const withRetries = createRetries(() => {}, 1.5);
    const limited = Object.assign(new Error('rate limit'), {
      response: { status: 429, headers: { 'retry-after': 1 } },
    });
    const call = () => withRetries(async (isRetry) => (isRetry ? 'answer' : Promise.reject(limited)));
    expect(await Promise.all([call(), call(), call()])).toEqual(['answer', 'answer', 'answer']);
    await expect(call()).rejects.toThrow('rate limit');
  });

  test('not a rate limit that lasts an hour, which is no missing permission', async () => {
    const { github, event } = await recordedRun();
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 3600) };
    github.fail({ on: /^\w+ \/repos/, status: 403, headers, times: Infinity });

    const result = await runAction(github, event);

    expect([result.status, callsTo(github, /compare/).length]).toEqual([0, 1]);
    expect(result.summary).toContain('rate limit');
    expect(result.summary).not.toContain('token lacks');
  });

  test('without a second comment or check run when a 502 follows the write', async () => {
    const { github, event } = await recordedRun();
    github.fail({ on: /^POST .*comments/, afterStoring: true });
    github.fail({ on: /^POST .*check-runs/, afterStoring: true });

    const result = await runAction(github, event);

    expect([github.comments.length, github.checkRuns.length, messagesOf(result, 'warning')]).toEqual([1, 1, []]);
    expect(result.outputs['comment-url']).toBe(github.comments[0].html_url);
  });
});

describe('one failed output does not stop the others', () => {
  test('the comment', async () => {
    const { github, event } = await recordedRun();
    github.fail({ on: /^POST .*comments/, times: Infinity });
    const result = await runAction(github, event);
    expect([result.status, github.checkRuns.length, result.outputs['comment-url']]).toEqual([0, 1, '']);
    expect(messagesOf(result, 'warning')).toEqual([expect.stringContaining('GitHub answered 502')]);
    expect(result.summary).toContain('The comment could not be written');
  });

  test('the check run', async () => {
    const { github, event } = await recordedRun();
    github.fail({ on: /^POST .*check-runs/, status: 422, message: 'Validation Failed' });
    const result = await runAction(github, event);
    expect([result.status, github.comments.length]).toEqual([0, 1]);
    expect(result.summary).toContain('The check run could not be written');
  });

  test('the job summary', async () => {
    const { github, event } = await recordedRun();
    const result = await runAction(github, event, { env: { GITHUB_STEP_SUMMARY: '' } });
    expect([result.status, github.comments.length, github.checkRuns.length]).toEqual([0, 1, 1]);
    expect(messagesOf(result, 'warning')).toEqual([expect.stringContaining('job summary')]);
  });
});

test('on a disk that takes no more files, the comment and the check run are still written', async () => {
  const { github, event, artifact } = await recordedPull();
  const temp = scratch();
  github.beforeAnswer = async () => rmSync(temp, { recursive: true, force: true });
  const env = { RUNNER_TEMP: temp, GITHUB_OUTPUT: join(temp, 'output'), GITHUB_STEP_SUMMARY: join(temp, 'summary') };

  const result = await runAction(github, event, {
    env,
    workspace: checkout(github, event.sha),
    inputs: { 'report-path': artifact },
  });

  expect([result.status, github.checkRuns.length]).toEqual([0, 1]);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('🔴') }]);
  expect(messagesOf(result, 'warning').join()).toMatch(/outputs.*HTML report.*summary.*history record/);
});

test('history that GitHub answers with nonsense costs no triage', async () => {
  const { github, event } = await recordedRun();
  github.fail({ on: /^GET .*actions\/artifacts$/, status: 200, times: Infinity });
  const result = await runAction(github, event);
  expect([result.status, result.outputs['from-change'], github.comments.length]).toEqual([0, '1', 1]);
  expect(messagesOf(result, 'warning')).toContainEqual(expect.stringContaining('History could not be read'));
});

test.each([
  ['Enterprise Server', { GITHUB_SERVER_URL: 'https://git.example.test' }, 0],
  ['a retention of 7 days', { GITHUB_RETENTION_DAYS: '7' }, 2],
])('%s is no reason for a warning', async (_, env, uploads) => {
  const { github, event, artifact } = await recordedPull();
  const result = await runAction(github, event, { env, inputs: { 'report-path': artifact } });
  expect([messagesOf(result, 'warning'), github.comments.length, github.artifacts.length]).toEqual([[], 1, uploads]);
});

test('a source file whose diff GitHub withholds gets a note', async () => {
  const generated = Array.from({ length: 25_000 }, (_, n) => `// ${n}\n`).join('');
  const base = { 'src/price.js': PRICE, 'tests/price.spec.js': PRICE_SPEC };
  const { github, event } = await projectPull(base, { 'src/price.js': BROKEN_PRICE + generated });
  github.upload('playwright-report', await runPlaywright(github, event.sha));

  const { status, document } = await runAction(github, event);

  expect([status, document.notes]).toEqual([0, expect.arrayContaining([expect.stringMatching(/diff .* too large/)])]);
  expect(document.clusters[0].fromChange).not.toBe(false);
});
