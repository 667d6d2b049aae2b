import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { messagesOf } from '../action/scenes.ts';
import { workflowRunEvent } from '../support/github/events.ts';
import { resolveCommit } from '../support/github/git.ts';
import { BREAK, harmless, startProject } from './project.ts';

const lead = ({ document }) => document.clusters[0];
const zipped = (bytes: Uint8Array) => zipSync({ 'faultline-history.json.gz': bytes });

/** Main is broken and has a record that says so, which clears this pull request as long as it is used. */
async function brokenMain() {
  const project = await startProject();
  const push = await project.push(BREAK);
  return { ...project, push, pull: project.openPull(harmless()) };
}

describe('a record that cannot be used gives a note and no history', () => {
  test.each([
    ['expired', { expired: true }, /records have expired/],
    ['not a zip', { bytes: Buffer.from('nonsense') }, /is damaged/],
    ['cut off', { bytes: zipped(gzipSync('{"historyVersion":1,"te')) }, /is damaged/],
    ['of a newer format', { bytes: zipped(gzipSync('{"historyVersion":2}')) }, /version 2.*Upgrade Faultline/],
  ])('%s', async (_, damage, note) => {
    const { github, pull, records } = await brokenMain();
    Object.assign(records()[0], damage);
    for (const report of github.artifacts.filter(({ name }) => name === 'playwright-report')) report.expired = true;

    expect(lead(await pull.run()).onBase).toBe('unknown');
    expect(pull.comment()).toMatch(note);
  });

  test('with no actions: read, and the run is still recorded for those that have it', async () => {
    const project = await startProject();
    await project.push();
    delete project.github.permissions.actions;
    const { document } = await project.push(BREAK);
    expect(document.notes).toEqual([expect.stringContaining('the token lacks `actions: read`')]);

    project.github.permissions.actions = 'read';
    const [test] = lead(await project.openPull(harmless()).run()).tests;
    expect(test.history.lastResults).toEqual(['passed', 'failed']);
  });
});

test("before there is a record, the base branch's report stands in, but never a later commit's", async () => {
  const project = await startProject();
  const green = project.commit(harmless());
  await project.runTests(green);
  await project.runTests(project.commit(BREAK));

  const result = await project.openPull(harmless()).run();
  expect(lead(result).fromChange).toBe(false);
  expect(result.document.notes).toEqual([expect.stringContaining('the report of its latest run stands in')]);
  expect(lead(await project.openPull(BREAK, { from: green.sha }).run())).toMatchObject({
    fromChange: true,
    onBase: 'passes',
  });
});

test('runs that overlap lose nothing, and then one download is enough again', async () => {
  const project = await startProject();
  const { github } = project;
  await project.push();
  await project.push();
  const [unseen] = github.artifacts.splice(github.artifacts.indexOf(project.records().at(-1)), 1);
  await project.push();
  github.artifacts.push(unseen);

  await project.push();
  expect(project.latestRecord().runs).toHaveLength(4);
  github.downloads.length = 0;
  await project.push();
  expect(github.downloads.filter((name) => name.startsWith('faultline'))).toHaveLength(1);
});

test("a pull request from the repository's own main is not main's history", async () => {
  const { github, push, pull, records, openPull } = await brokenMain();
  github.startRun(push.runId, openPull(harmless(), { branch: 'main' }).event());
  expect(records()).toHaveLength(1);
  expect(lead(await pull.run()).onBase).toBe('unknown');
});

test('under workflow_run, a push joins the history and a fork does not', async () => {
  const project = await startProject();
  const triageLater = async (event, head, name: string, runId: number) => {
    const id = await project.runTests(event);
    const defaultBranchSha = resolveCommit(project.github.gitDir, 'main');
    return project.triage(workflowRunEvent({ id, defaultBranchSha, head, event: name }), { runId });
  };
  const push = project.commit(BREAK);
  await triageLater(push, { sha: push.sha, ref: 'main' }, 'push', 9001);
  const fork = project.openPull(harmless(), { fork: true, branch: 'main' });

  expect(lead(await triageLater(fork.event(), fork.pull.head, 'pull_request', 9002)).fromChange).toBe(false);
  expect(project.records().map(({ runId }) => runId)).toEqual([9001]);
});

test('a re-run replaces its record, counts its pass as a flake, and takes no record for a report', async () => {
  const project = await startProject();
  const { event, runId } = await project.push(harmless(), { busy: 'always' });
  const { document } = await project.run(event, { runId, attempt: 2, inputs: { artifact: '*' } });
  expect([document.run.status, document.notes, project.records().length]).toEqual(['passed', [], 1]);

  const cluster = lead(await project.openPull(harmless()).run({ busy: 'once' }));
  expect(cluster.tests[0].history.lastResults).toEqual(['flaky', 'passed']);
  expect(cluster.neighbours).toMatchObject([{ label: { verdict: 'flake', by: 'rerun' }, fixed: false }]);
});

test('each comment-tag has a history of its own', async () => {
  const project = await startProject();
  await project.push(BREAK, { inputs: { 'comment-tag': 'web/app' } });
  const pull = project.openPull(harmless());
  expect(lead(await pull.run({ inputs: { 'comment-tag': 'web/app' } })).onBase).toBe('fails');
  expect(lead(await pull.run({ inputs: { 'comment-tag': 'web-app' } })).onBase).toBe('unknown');
});

test('a quoted command is no correction, and a misspelt one is pointed out', async () => {
  const project = await startProject();
  const pull = project.openPull(BREAK);
  const { id } = lead(await pull.run());
  pull.say('ada', `> /faultline ${id} flake\n\nI doubt that.`);
  pull.say('ada', `/faultline ${id} flakey`);
  expect(lead(await pull.run())).toMatchObject({ decidedBy: 'rules', fromChange: true });
  expect(pull.comment()).toContain('flakey` names no verdict');

  pull.say('ada', `/faultline ${id} Drift`);
  const { document } = await pull.run();
  expect(document.clusters).toMatchObject([
    { decidedBy: 'person', verdict: 'drift', suspects: [{ file: 'src/price.js' }] },
  ]);
  expect(pull.comment()).not.toContain('names no verdict');
});

test.each([
  ['refused', 403, /quota/],
  ['retried without end', 503, /no success within/],
])('an upload that is %s only warns', async (_, status, warning) => {
  const project = await startProject();
  project.github.fail({ on: /CreateArtifact/, status, times: 99 });
  const pull = project.openPull(BREAK);
  expect(messagesOf(await pull.run({ inputs: { 'html-report': 'false' } }), 'warning')).toEqual([
    expect.stringMatching(warning),
  ]);
  expect(pull.comment()).toContain('Needs a fix');
});
