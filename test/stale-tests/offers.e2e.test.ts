// The built action against the loopback GitHub, on a run that Playwright really made.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { messagesOf, runPlaywright, spec } from '../action/scenes.ts';
import { pullRequestEvent, pullRequestTargetEvent } from '../support/github/events.ts';
import { addCommits, git, gitBytes } from '../support/github/git.ts';
import { runAction, startGitHub } from '../support/runner.ts';

const APP = (text) => `exports.greeting = () => '${text}';\n`;
const FILE = 'tests/grüße und mehr.spec.js';
const SPEC = spec(`const { greeting } = require('../src/greeting.js');

test('greets', () => {
  expect(greeting()).toBe('Good morning');
});`).replaceAll('\n', '\r\n');
const NEAR_THE_LINE = { [FILE]: `${SPEC}// The end.\r\n` };

const kept = mkdtempSync(join(tmpdir(), 'faultline-test-'));
let recording: Promise<void> | undefined;
afterAll(() => rmSync(kept, { recursive: true, force: true }));

async function scene({ files = {}, fork = false } = {}) {
  const github = await startGitHub();
  Object.assign(github, { workflowsMayOpenPulls: true }).permissions.contents = 'write';
  addCommits(github.gitDir, [{ branch: 'main', files: { 'src/greeting.js': APP('Good morning'), [FILE]: SPEC } }]);
  addCommits(github.gitDir, [
    { branch: 'topic', from: 'main', message: 'Say "Welcome back"', files: { 'src/greeting.js': APP('Welcome back') } },
    ...(Object.keys(files).length > 0 ? [{ branch: 'topic', files }] : []),
  ]);
  const pull = github.openPull({ base: 'main', head: 'topic', fork });
  recording ??= runPlaywright(github, pull.head.sha).then((output) => cpSync(output, kept, { recursive: true }));
  await recording;
  const run = (inputs = {}, event = pullRequestEvent(github, pull)) =>
    runAction(github, event, {
      inputs: { 'suggest-fixes': 'true', 'html-report': 'false', 'report-path': kept, ...inputs },
    });
  const push = (more) => {
    [pull.head.sha] = addCommits(github.gitDir, [{ branch: 'topic', files: more }]);
  };
  const branches = () => git(github.gitDir, 'for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n');
  const warnings = (result) => messagesOf(result, 'warning').filter((text) => text.startsWith('A fix'));
  return { github, pull, run, push, branches, warnings };
}

test('nothing is offered unless the workflow asks', async () => {
  const { github, run, branches } = await scene();
  const { document } = await run({ 'suggest-fixes': 'false' });
  expect(document.clusters[0].fix).toBeDefined();
  expect([github.reviews.length, github.pulls.length, branches()]).toEqual([0, 1, ['main', 'topic']]);
});

describe('a line outside the diff', () => {
  test("gets one pull request against the author's branch, also after a push and after it was closed", async () => {
    const { github, pull, run, push } = await scene();
    const { head } = structuredClone(pull);
    await run();
    const [, offer] = github.pulls;
    expect(offer).toMatchObject({ base: { ref: 'topic' }, title: 'Update the stale tests of #1' });
    expect(offer.body).toContain('If this change was intended');
    expect(git(github.gitDir, 'rev-parse', 'topic', `${offer.head.ref}^`).split('\n')).toEqual([head.sha, head.sha]);
    expect(git(github.gitDir, 'diff', '--shortstat', 'topic', offer.head.ref)).toMatch(/1 file.* 1 ins.* 1 del/);
    expect(gitBytes(github.gitDir, ['show', `${offer.head.ref}:${FILE}`]).toString()).toBe(
      SPEC.replace('Good morning', 'Welcome back'),
    );
    expect(github.comments[0].body).toContain(`(${offer.html_url})`);

    push({ 'notes.md': 'More\n' });
    await run();
    offer.state = 'closed';
    git(github.gitDir, 'update-ref', '-d', `refs/heads/${offer.head.ref}`);
    // Now a suggestion would be possible.
    push(NEAR_THE_LINE);
    const { document } = await run();
    expect(document.clusters[0].fix).toBeDefined();
    expect([github.pulls.length, github.reviews.length]).toEqual([2, 0]);
  });

  test('answers that are lost on the way make no second branch or pull request', async () => {
    const { github, run, branches } = await scene();
    github.fail({ on: /POST .*\/git\/refs/, afterStoring: true });
    github.fail({ on: /POST .*\/pulls$/, afterStoring: true });
    const { summary } = await run();
    expect([github.pulls.length, branches().length]).toEqual([2, 3]);
    expect(summary).toContain(github.pulls[1].html_url);
  });

  test.each([
    ['contents: write', (github) => Object.assign(github.permissions, { contents: 'read' })],
    ['Settings, Actions', (github) => Object.assign(github, { workflowsMayOpenPulls: false })],
  ])('a refusal only warns, naming "%s", and leaves no branch', async (remedy, refuse) => {
    const { github, run, branches, warnings } = await scene();
    refuse(github);
    const result = await run();
    expect(warnings(result)).toEqual([expect.stringContaining(remedy)]);
    expect([result.status, github.pulls.length, branches()]).toEqual([0, 1, ['main', 'topic']]);
    expect(github.comments[0].body).toContain('this patch updates the test');
  });

  test('of a fork only warns, even with a token that may write', async () => {
    const { github, pull, run, branches, warnings } = await scene({ fork: true });
    const result = await run({}, pullRequestTargetEvent(pull));
    expect(warnings(result)).toEqual([expect.stringContaining('in a fork')]);
    expect([result.status, github.pulls.length, branches()]).toEqual([0, 1, ['main', 'topic']]);
  });
});

describe('a line in the diff', () => {
  test('gets one suggestion, whatever is lost on the way or pushed later', async () => {
    const { github, pull, run, push, branches } = await scene({ files: NEAR_THE_LINE });
    github.fail({ on: /POST .*\/reviews/, afterStoring: true });
    await run();
    const body = "```suggestion\n  expect(greeting()).toBe('Welcome back');\n```";
    expect(github.reviews).toMatchObject([
      { state: 'COMMENTED', commit_id: pull.head.sha, comments: [{ path: FILE, line: 5, body }] },
    ]);

    push({ 'notes.md': 'More\n' });
    await run();
    expect([github.reviews.length, branches()]).toEqual([1, ['main', 'topic']]);
    expect(github.comments[0].body).toContain(`(${github.reviews[0].html_url})`);

    // Somebody else's copy of the marker counts for nothing.
    github.reviews[0].user = { login: 'visitor' };
    await run({ language: 'zh' });
    expect(github.reviews[1].body).toContain('提交这些建议');
  });

  test("of a fork warns of the fork's token, and is suggested with one that may write", async () => {
    const { github, pull, run, warnings } = await scene({ files: NEAR_THE_LINE, fork: true });
    const { permissions } = github;
    github.permissions = { actions: 'read', contents: 'read', 'pull-requests': 'read' };
    const result = await run();
    expect([result.status, warnings(result)]).toEqual([0, [expect.stringContaining('`workflow_run`')]]);
    github.permissions = permissions;
    await run({}, pullRequestTargetEvent(pull));
    expect(github.reviews).toHaveLength(1);
  });

  test('is not suggested once the pull request has moved on', async () => {
    const { github, pull, run, push, warnings } = await scene({ files: NEAR_THE_LINE });
    const event = pullRequestEvent(github, pull);
    push({ 'notes.md': 'More\n' });
    const result = await run({}, event);
    expect([result.status, warnings(result)]).toEqual([0, [expect.stringContaining('moved on')]]);
    expect([github.reviews.length, github.pulls.length]).toEqual([0, 1]);
  });
});
