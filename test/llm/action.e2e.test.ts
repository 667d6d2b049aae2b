// The built action with a model, on a loopback GitHub.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REGRESSION, recordedRun } from '../action/scenes.ts';
import { BREAK, harmless, startProject } from '../history/project.ts';
import { scratch } from '../support/cli.ts';
import { pullRequestEvent, pullRequestTargetEvent } from '../support/github/events.ts';
import { MODEL, startModel, toolCalls } from '../support/model-server.ts';
import { checkout, runAction, startGitHub } from '../support/runner.ts';
import { project } from '../triage/project.ts';
import { FILES, REPLY, reply } from './scene.ts';

const KEY = 'key-for-this-test-0123456789';
const inputsOf = ({ url }, more = {}) => ({ 'llm-base-url': url, 'llm-model': MODEL, 'llm-api-key': KEY, ...more });
const lead = ({ document }) => document.clusters[0];

test('six failures of one cause take one call, which may reorder the suspects but not regrade them', async () => {
  const { github, event } = await recordedRun(REGRESSION);
  const [likely, second, third] = lead(await runAction(github, event)).suspects;
  expect([likely.grade, second.grade, third.grade]).toEqual(['likely', 'possible', 'possible']);

  const suspects = [third, second, likely].map(({ file, lines: [line] }) => ({ file, line, reason: 'Mine.' }));
  const rootCause = `Tell @octocat <img src=x> about ${KEY}.\n::error::planted`;
  const server = await startModel(() => reply({ suspects, rootCause }));
  const result = await runAction(github, event, { inputs: inputsOf(server, { 'llm-temperature': '0' }) });
  const [{ body, headers, prompt }] = server.requests;
  expect([server.requests.length, body.temperature, headers.authorization]).toEqual([1, 0, `Bearer ${KEY}`]);
  expect(prompt).toMatch(/part="requests">\nPOST \S+ -> 409 .*part="console">\nError: /s);
  expect(lead(result).diagnosis.contextUsed).toEqual(expect.arrayContaining(['source', 'requests', 'screenshot']));
  const graded = ({ file, lines, grade }) => ({ file, lines, grade });
  expect(lead(result).suspects.map(graded)).toEqual([third, second, likely].map(graded));
  expect(lead(result).suspects[0].pickedBy).toBe('model');

  const [{ body: comment }] = github.comments;
  expect(comment).toMatch(/A model's reading.*Tell .*1 call/s);
  expect(comment).not.toMatch(/(?<![`\\])<img| @octocat/);
  expect(comment + result.log + JSON.stringify(result.document)).not.toContain(KEY);
  expect(result.commands.map(({ message }) => message)).not.toContain('planted');
});

test.each([
  ['dead', (response) => response.destroy(), {}, 'connection'],
  ['slow', () => {}, { 'llm-timeout': '0.2' }, 'did not finish within 0.2 s'],
  ['half named', reply(), { 'llm-base-url': '' }, 'is not set'],
])('a %s model does not cost the comment', async (_, answer, more, note) => {
  const [{ github, event }, server] = [await recordedRun(), await startModel(() => answer)];
  const result = await runAction(github, event, { inputs: inputsOf(server, more) });
  expect([result.status, lead(result).verdict]).toEqual([0, 'regression']);
  expect(github.comments[0].body).toContain(lead(result).suspects[0].file);
  expect(github.comments[0].body).toContain(note);
  expect(github.comments[0].body).not.toContain(server.origin);
});

test("llm-command gets none of the job's tokens, and is not run on a fork's text with secrets", async () => {
  const { github, pull, event } = await recordedRun(REGRESSION, { fork: true });
  const file = join(scratch(), 'env');
  const step = { inputs: { 'llm-command': `env > ${file}; printf '%s' "$SAID"` }, env: { SAID: reply() } };
  const refused = await runAction(github, pullRequestTargetEvent(pull), step);
  expect([existsSync(file), refused.document.notes.join()]).toEqual([
    false,
    expect.stringContaining('No model was asked'),
  ]);

  expect(lead(await runAction(github, event, step)).diagnosis.summary).toBe(REPLY.summary);
  expect(readFileSync(file, 'utf8')).not.toMatch(/^(INPUT_|ACTIONS_|GITHUB_OUTPUT)/m);
});

test("the model sees the last five runs, and a pull request's replies serve its own re-runs only", async () => {
  const [repository, server] = [await startProject(), await startModel(() => reply())];
  for (let run = 0; run < 6; run++) await repository.push();
  const options = { inputs: inputsOf(server) };
  const pull = repository.openPull(BREAK);
  const first = await pull.run(options);
  expect(server.requests[0].prompt).toContain(`oldest first: ${Array(5).fill('passed').join(', ')}\n`);
  // 0.6 × 0.8, a pattern, the source and a consistent history.
  expect(lead(first).diagnosis.calibratedConfidence).toBe(0.88);

  const again = await pull.run({ ...options, runId: first.runId, attempt: 2 });
  expect(again.document.modelUsage).toMatchObject({ calls: 0, cached: 1 });
  expect(pull.comment()).toContain('without a guard');
  expect((await repository.openPull(BREAK).run(options)).document.modelUsage).toMatchObject({ calls: 1, cached: 0 });
});

test("a model's verdict turns no check green, teaches history nothing and yields to a person's", async () => {
  const [repository, server] = [
    await startProject(),
    await startModel(() => reply({ verdict: 'flake', confidence: 1 })),
  ];
  const { github } = repository;
  const pull = repository.openPull(harmless());
  const run = async (inputs) => {
    const runId = await repository.runTests(pull.event(), { busy: 'always' });
    const result = await runAction(github, pull.event(), { runId, inputs: { ...inputs, 'fail-on': 'change' } });
    return { ...result, conclusion: github.checkRuns.at(-1).conclusion };
  };
  const [alone, advised] = [await run({}), await run(inputsOf(server))];
  expect(lead(advised)).toMatchObject({ verdict: 'flake', decidedBy: 'model', fromChange: null });
  expect([advised.status, advised.conclusion]).toEqual([1, alone.conclusion]);
  expect(pull.comment()).toMatch(/Needs a look.*Flaky, says a model/s);

  pull.say('ada', `/faultline ${lead(advised).id} unknown`);
  expect(lead(await run(inputsOf(server)))).toMatchObject({ verdict: 'unknown', decidedBy: 'person' });

  await repository.push(harmless(), { busy: 'always', inputs: inputsOf(server) });
  const [cause] = repository.latestRecord().runs.at(-1).causes;
  expect([repository.latestRecord().replies.length, cause.label]).toEqual([1, undefined]);
});

test('in agent mode it can read how a like failure was fixed', async () => {
  const repository = await startProject();
  await repository.push(harmless(), { busy: 'always' });
  const { event } = await repository.push();
  const server = await startModel((_, index) => (index ? reply() : toolCalls(['read_history', {}])));
  await repository.openPull(harmless()).run({ busy: 'always', inputs: inputsOf(server, { 'llm-agent': 'true' }) });
  const { content } = server.requests[1].body.messages.at(-1);
  expect(content).toContain('oldest first: failed, passed');
  expect(content).toContain(`It was fixed as of commit ${event.sha.slice(0, 12)}.`);
});

test('in agent mode a link leads nowhere, with or without a checkout', async () => {
  const [folder, outside] = [scratch(), join(scratch(), 'outside.js')];
  writeFileSync(outside, '// outside-content\n');
  symlinkSync(outside, join(folder, 'link.js'));
  symlinkSync('.env', join(folder, 'settings.js'));
  const repository = project(folder, FILES);
  repository.git('checkout', '--quiet', '-b', 'topic');
  repository.commit('Tune the limits', { 'src/limits.js': ['return 3', 'return 2'] });
  const github = await startGitHub(folder);
  const event = pullRequestEvent(github, github.openPull({ base: 'main', head: 'topic' }));
  github.upload('playwright-report', repository.playwright('queue', { args: ['queue'] }));

  const calls = ['link.js', 'settings.js', 'src/limits.js'].map((path) => ['read_file', { path }]);
  const round = toolCalls(...calls, ['search', { text: '-content' }]);
  for (const workspace of [scratch(), checkout(github, event.sha)]) {
    const server = await startModel((_, index) => (index ? reply() : round));
    const result = await runAction(github, event, { workspace, inputs: inputsOf(server, { 'llm-agent': 'true' }) });
    const outcomes = lead(result).diagnosis.steps.map(({ outcome }) => outcome.split(' ')[0]);
    expect(outcomes).toEqual(['Refused:', 'Refused:', 'Read', 'Matches:']);
    expect(server.requests[1].prompt).not.toMatch(/\w-content/);
    github.artifacts.splice(1);
  }
});
