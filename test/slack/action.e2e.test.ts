import { describe, expect, test } from 'vitest';
import { FLAKE, GREEN_REPORT, messagesOf, recordedPull, recordedRun } from '../action/scenes.ts';
import { jsonReport } from '../reports/support.ts';
import { runAction } from '../support/runner.ts';
import { SECRET, startWebhook } from './webhook.ts';

const NO_VENDOR =
  'Error: apiRequestContext.get: getaddrinfo ENOTFOUND api.vendor.example\nCall log:\n  - → GET https://api.vendor.example/rates';

async function outage() {
  const scene = await recordedPull();
  const tests = Array.from({ length: 40 }, (_, n) => ({
    title: `opens page ${n}`,
    outcome: 'failed',
    message: NO_VENDOR,
  }));
  scene.github.upload('playwright-report', { 'report.json': jsonReport(tests) });
  return scene;
}

test('a regression is one red message that names the line, and mentions nobody', async () => {
  const { github, event, pull } = await recordedRun();
  const { messages, inputs } = await startWebhook();

  const { document, log, summary } = await runAction(github, event, { inputs });

  expect(messages).toHaveLength(1);
  const [{ text, attachments }] = messages;
  expect(text).toMatch(/^\*Needs a fix: .* from this pull request\*\n/);
  expect(text).toContain(`/pull/${pull.number}|#${pull.number}>`);
  expect(attachments).toHaveLength(document.clusters.length);
  expect(attachments[0]).toMatchObject({
    color: '#d1242f',
    text: expect.stringContaining(document.clusters[0].suspects[0].file),
  });
  expect(JSON.stringify(messages)).not.toContain('U012AB3CD');
  expect(log + summary + github.comments[0].body).not.toContain(SECRET);
});

test('an outage is said once, in grey, after waiting out a rate limit', async () => {
  const { github, event } = await outage();
  const { messages, inputs } = await startWebhook([429, 'rate_limited', { 'retry-after': '1' }]);
  const result = await runAction(github, event, { inputs });
  expect(messages).toEqual([messages[0], messages[0]]);
  expect(messages[0].attachments).toMatchObject([{ color: '#8c959f', text: expect.stringContaining('40 tests') }]);
  expect(result.log).toContain('Posted to Slack.');
});

describe('is silent', () => {
  test('for a green run, though a bad mention is reported', async () => {
    const { github, event } = await recordedPull();
    github.upload('playwright-report', GREEN_REPORT);
    const { messages, inputs } = await startWebhook();
    const result = await runAction(github, event, { inputs: { ...inputs, 'slack-mention': '<!channel>' } });
    expect([result.status, messages]).toEqual([0, []]);
    expect(messagesOf(result, 'warning')).toEqual([expect.stringContaining('`slack-mention`')]);
  });

  test('for a run that is only flaky', async () => {
    const { github, event } = await recordedRun(FLAKE);
    const { messages, inputs } = await startWebhook();
    const { outputs } = await runAction(github, event, { inputs });
    expect([outputs.flaky, messages]).toEqual(['1', []]);
  });
});

test.each([
  ['there is no report', {}, 'no test report'],
  ['an input is wrong', { 'fail-on': 'sometimes' }, '`fail-on` cannot be `sometimes`'],
])('mentions the person when %s', async (_, wrong, problem) => {
  const { github, event } = await recordedPull();
  const { messages, inputs } = await startWebhook();
  await runAction(github, event, { inputs: { ...inputs, ...wrong } });
  expect(messages).toHaveLength(1);
  expect(messages[0].text).toMatch(/^<@U012AB3CD> \*No triage.*\n.*\/actions\/runs\/\d+\|/);
  expect(messages[0].text).toContain(problem);
});

test.each([
  ['a revoked webhook', [404, 'no_service'], 'answered 404 (no_service)'],
  ['a page that repeats the path', [500, `Cannot POST /services/${SECRET}`], 'answered 500.'],
  ['a redirect', [302, '', { location: '/help' }], 'answered 302.'],
  ['a long rate limit', [429, '', { 'retry-after': '3600' }], 'answered 429.'],
  ['a dropped connection', 'drop', 'could not be reached'],
  ['a server that never answers', 'hang', 'no answer within 10 s'],
])('%s only warns, once, without the URL', async (_, answer, words) => {
  const { github, event } = await outage();
  const { messages, inputs } = await startWebhook(answer);
  const result = await runAction(github, event, { inputs });
  expect([result.status, github.comments.length, messages.length]).toEqual([0, 1, 1]);
  expect(messagesOf(result, 'warning')).toEqual([expect.stringContaining(words)]);
  expect(result.log).not.toContain(SECRET);
});

test('a value that is no URL only warns, without the value', async () => {
  const { github, event } = await outage();
  const result = await runAction(github, event, { inputs: { 'slack-webhook-url': `services/${SECRET}` } });
  expect([result.status, messagesOf(result, 'warning')]).toEqual([
    0,
    [expect.stringContaining('not an http or https URL')],
  ]);
  expect(result.log).not.toContain(SECRET);
});
