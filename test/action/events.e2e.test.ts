import { describe, expect, test } from 'vitest';
import {
  mergeGroupEvent,
  pullRequestEvent,
  pullRequestTargetEvent,
  pushEvent,
  queueBranch,
  workflowRunEvent,
} from '../support/github/events.ts';
import { addCommits, git } from '../support/github/git.ts';
import { RUN_ID } from '../support/github/server.ts';
import { checkout, manifest, runAction } from '../support/runner.ts';
import { GREEN_REPORT, messagesOf, REGRESSION, recordedRun } from './scenes.ts';

const firstSuspect = ({ document }) => document.clusters[0].suspects[0];
const faultOf = ({ causes: [{ commit, file }] }) => ({ commit, file });
const checkedCommits = (github) => github.checkRuns.map(({ head_sha }) => head_sha);

test('pull_request, with no inputs: a comment, a check run on head, a summary and the outputs', async () => {
  const { github, pull, event, truth, uploaded } = await recordedRun();

  const result = await runAction(github, event, { workspace: checkout(github, event.sha) });

  expect([result.status, messagesOf(result, 'warning'), messagesOf(result, 'error')]).toEqual([0, [], []]);
  expect(firstSuspect(result)).toMatchObject(faultOf(truth));
  expect(github.comments).toHaveLength(1);
  const [{ body, html_url }] = github.comments;
  expect(body).toMatch(/^<!-- faultline:v1 [^\n]*-->\n### /);
  expect(body).toContain(`/blob/${pull.head.sha}/${truth.causes[0].file}#L`);
  expect(body).toContain(`/actions/runs/${RUN_ID}/artifacts/${uploaded.id}`);
  expect(result.summary.trim()).toBe(body.replace(/^<!-- faultline.*$/gm, '').trim());

  expect(github.checkRuns).toMatchObject([{ name: 'Faultline', head_sha: pull.head.sha, conclusion: 'failure' }]);
  expect(github.checkRuns[0].output.annotations.map(({ path }) => path)).toEqual(
    expect.arrayContaining([truth.causes[0].file, result.document.clusters[0].error.file]),
  );

  expect(Object.keys(result.outputs).sort()).toEqual(Object.keys(manifest.outputs).sort());
  expect(result.outputs).toMatchObject({
    failed: String(truth.causes[0].tests.length),
    flaky: '0',
    clusters: '1',
    'from-change': '1',
    'comment-url': html_url,
  });
  expect(messagesOf(result, 'group')).toEqual(expect.arrayContaining(['Finding the reports', 'Publishing']));
  expect(messagesOf(result, 'endgroup')).toHaveLength(messagesOf(result, 'group').length);
  expect(github.apiCalls.length).toBeLessThanOrEqual(23);
});

test("pull_request_target: a fork's head is triaged from a checkout of the base", async () => {
  const { github, pull, truth } = await recordedRun(REGRESSION, { fork: true });
  const workspace = checkout(github, pull.base.sha);

  const result = await runAction(github, pullRequestTargetEvent(pull), { workspace });

  expect(firstSuspect(result)).toMatchObject(faultOf(truth));
  expect([github.comments.length, checkedCommits(github)]).toEqual([1, [pull.head.sha]]);
});

describe('workflow_run', () => {
  const after = (pull, rest = {}) =>
    workflowRunEvent({ id: RUN_ID, defaultBranchSha: pull.base.sha, head: pull.head, ...rest });
  const later = { runId: RUN_ID + 1 };

  test("finds a fork's pull request and the triggering run's artifacts", async () => {
    const { github, pull, truth } = await recordedRun(REGRESSION, { fork: true });
    const sameBranchName = github.openPull({ base: pull.base.sha, head: pull.head.sha });

    const result = await runAction(github, after(pull, { run_attempt: 2 }), later);

    expect(firstSuspect(result)).toMatchObject(faultOf(truth));
    expect(sameBranchName.head.ref).toBe(pull.head.ref);
    expect(github.comments).toMatchObject([{ pull: pull.number, body: expect.stringContaining('attempt 2') }]);
    expect(github.comments[0].body).toContain(`/actions/runs/${RUN_ID})`);
    expect(checkedCommits(github)).toEqual([pull.head.sha]);
  });

  test('leaves the comment alone when the pull request has moved on', async () => {
    const { github, pull, truth } = await recordedRun(REGRESSION, { fork: true });
    const event = after(structuredClone(pull));
    [pull.head.sha] = addCommits(github.gitDir, [{ branch: 'topic', from: pull.head.sha, files: { 'a.txt': 'a' } }]);

    const result = await runAction(github, event, later);

    expect(firstSuspect(result)).toMatchObject(faultOf(truth));
    expect(github.comments).toEqual([]);
  });

  test("a fork's branch named like a merge queue's reaches no other pull request", async () => {
    const { github, pull } = await recordedRun();
    const head = { ...pull.head, ref: queueBranch(pull), repo: { owner: { login: 'visitor' } } };
    const result = await runAction(github, after(pull, { head }), later);
    expect([result.status, github.comments]).toEqual([0, []]);
    expect(result.summary).toContain('No pull request belongs to the triggering run');
  });

  test('of a push compares the whole push', async () => {
    const { github, pull, truth } = await recordedRun();
    github.checkSuites.set(5, { before: pull.base.sha });
    const event = after(pull, { event: 'push', head: { sha: pull.head.sha, ref: 'main' }, check_suite_id: 5 });
    expect(firstSuspect(await runAction(github, event, later))).toMatchObject(faultOf(truth));
    expect(github.comments).toEqual([]);
  });

  test('of a merge queue comments on its pull request', async () => {
    const { github, pull, truth } = await recordedRun();
    const head = { sha: mergeGroupEvent(github, pull).sha, ref: queueBranch(pull) };
    const result = await runAction(github, after(pull, { event: 'merge_group', head }), later);
    expect(firstSuspect(result)).toMatchObject(faultOf(truth));
    expect([github.comments.length, checkedCommits(github)]).toEqual([1, [head.sha]]);
  });

  test('names actions: read when it is missing', async () => {
    const { github, pull } = await recordedRun();
    delete github.permissions.actions;
    const result = await runAction(github, after(pull), later);
    expect([result.status, messagesOf(result, 'error')]).toEqual([1, [expect.stringContaining('`actions: read`')]]);
  });

  test('triages the other shards when one cannot be downloaded', async () => {
    const { github, pull, artifact } = await recordedRun();
    const { id } = github.upload('playwright-report-2', artifact);
    github.fail({ on: new RegExp(`artifacts/${id}/zip`), status: 404, message: 'Not Found' });
    const { document } = await runAction(github, after(pull), later);
    expect(document.run).toMatchObject({ status: 'failed', gaps: [expect.stringContaining('`playwright-report-2`')] });
  });

  test('says so when the report has expired', async () => {
    const { github, pull, uploaded } = await recordedRun();
    uploaded.expired = true;
    const result = await runAction(github, after(pull), later);
    expect([result.status, messagesOf(result, 'error')]).toEqual([1, [expect.stringContaining('has expired')]]);
  });
});

describe('merge_group', () => {
  test("checks the queue's commit and comments on the pull request", async () => {
    const { github, pull, truth } = await recordedRun();
    const event = mergeGroupEvent(github, pull);
    const result = await runAction(github, event, { workspace: checkout(github, event.sha) });
    expect(firstSuspect(result)).toMatchObject(faultOf(truth));
    expect([github.comments.length, checkedCommits(github)]).toEqual([1, [event.sha]]);
  });

  test("does not replace a later run's comment", async () => {
    const { github, pull, event, artifact } = await recordedRun();
    github.upload('playwright-report', artifact, { runId: RUN_ID + 1 });
    await runAction(github, event, { runId: RUN_ID + 1 });
    const [{ body }] = github.comments;

    await runAction(github, mergeGroupEvent(github, pull));

    expect(github.comments).toMatchObject([{ body }]);
  });
});

describe('push', () => {
  test('to the default branch compares before with after, and writes no comment', async () => {
    const { github, pull, truth } = await recordedRun();
    const result = await runAction(github, pushEvent({ before: pull.base.sha, after: pull.head.sha }));
    expect(firstSuspect(result)).toMatchObject(faultOf(truth));
    expect(result.summary).toContain('this push');
    expect([github.comments, checkedCommits(github), result.outputs['comment-url']]).toEqual([[], [pull.head.sha], '']);
  });

  test('to the branch of an open pull request triages all of the pull request', async () => {
    const { github, pull } = await recordedRun();
    const before = git(github.gitDir, 'rev-parse', `${pull.head.sha}^`);
    const result = await runAction(github, pushEvent({ before, after: pull.head.sha, branch: 'topic' }));
    expect([result.document.change.base, github.comments.length]).toEqual([pull.base.sha, 1]);
  });

  test('of a new branch compares with the default branch', async () => {
    const { github, pull, truth } = await recordedRun();
    const result = await runAction(github, pushEvent({ after: pull.head.sha, branch: 'experiment' }));
    expect(firstSuspect(result)).toMatchObject(faultOf(truth));
    expect(github.comments).toEqual([]);
  });

  test('whose start a force push has removed is triaged without a change', async () => {
    const { github, pull } = await recordedRun();
    const result = await runAction(github, pushEvent({ before: 'f'.repeat(40), after: pull.head.sha }));
    expect([result.status, result.document.change]).toEqual([0, undefined]);
    expect(result.summary).toContain('The change could not be read');
  });
});

test("with `run-name` and a checkout of the branch, the base's report of this workflow stands in for history", async () => {
  const { github, pull: opened } = await recordedRun();
  const branchPoint = git(github.gitDir, 'merge-base', opened.base.sha, opened.head.sha);
  const [moved] = addCommits(github.gitDir, [{ branch: 'moved', from: branchPoint, files: { 'a.txt': 'a' } }]);
  const pull = github.openPull({ base: moved, head: opened.head.sha });
  const earlierRuns = [
    [branchPoint, GREEN_REPORT, { workflow: 'Tests of a push by Ada' }],
    [branchPoint, {}, { path: '.github/workflows/lint.yml' }],
    [moved, {}, {}],
  ];
  for (const [id, [after, report, fields]] of earlierRuns.entries()) {
    github.startRun(id + 1, pushEvent({ after }));
    Object.assign(github.runs.get(id + 1), fields);
    github.upload('playwright-report', report, { runId: id + 1 });
  }
  const workspace = checkout(github, pull.head.sha);
  git(workspace, 'checkout', '--quiet', '-B', 'topic');

  const { document } = await runAction(github, pullRequestEvent(github, pull), { workspace });

  expect(document.clusters[0].onBase).toBe('passes');
  expect(github.apiCalls.flatMap((call) => /runs\/(\d+)\/artifacts/.exec(call)?.[1] ?? [])).toEqual(['1']);
});

test('any other event is triaged without a change', async () => {
  const { github, pull } = await recordedRun();
  const result = await runAction(github, { name: 'schedule', sha: pull.head.sha, payload: {} });
  expect([result.status, result.document.change, checkedCommits(github)]).toEqual([0, undefined, [pull.head.sha]]);
  expect(result.document.clusters.flatMap(({ suspects }) => suspects)).toEqual([]);
});
