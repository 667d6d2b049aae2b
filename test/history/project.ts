// A small project whose tests need no browser, its reports as Playwright writes them, and its life on a loopback GitHub.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { BROKEN_PRICE, PRICE, runPlaywright, spec } from '../action/scenes.ts';
import { pullRequestEvent, pushEvent } from '../support/github/events.ts';
import { addCommits, git, resolveCommit } from '../support/github/git.ts';
import { runAction, startGitHub } from '../support/runner.ts';

const FILES = {
  'playwright.config.js': 'module.exports = { retries: 1, workers: 1 };\n',
  'src/price.js': PRICE,
  'src/queue.js': "exports.size = () => 'empty';\n",
  'tests/shop.spec.js': spec(`const { total } = require('../src/price.js');

test('totals a cart', () => {
  expect(total({ items: [{ cents: 100 }] })).toBe(100);
});

test('empties the queue', () => {
  const { size } = require('../src/queue.js');
  const busy = process.env.BUSY === 'always' || (process.env.BUSY === 'once' && test.info().retry === 0);
  expect(busy ? 'waiting' : size()).toBe('empty');
});`),
};

export const BREAK = { 'src/price.js': BROKEN_PRICE };
export const OTHER_BREAK = { 'src/price.js': PRICE.replace('return sum -', 'return 2 * sum -') };
export const QUEUE_BREAK = { 'src/queue.js': "exports.size = () => 'overflowing';\n" };
export const FIX = { 'src/price.js': PRICE };

let edits = 0;
export const harmless = () => ({ [`docs/page-${++edits}.md`]: 'Some words\n' });

/** Playwright runs once for each state of the code, however many commits share it. */
const reports = new Map<string, string>();

type RunOptions = {
  busy?: 'once' | 'always';
  status?: number;
  env?: Record<string, string>;
  inputs?: Record<string, string>;
  runId?: number;
  attempt?: number;
};

export async function startProject() {
  const github = await startGitHub();
  const { gitDir } = github;
  addCommits(gitDir, [{ branch: 'main', files: FILES }]);
  github.access.ada = 'write';
  let lastRunId = 8000;

  async function reportOf(sha: string, busy = '') {
    const state = `${git(gitDir, 'rev-parse', `${sha}:src`)} ${busy}`;
    if (!reports.has(state)) {
      const folder = await runPlaywright(github, sha, { env: { BUSY: busy } });
      reports.set(state, readFileSync(join(folder, 'report.json'), 'utf8'));
    }
    return reports.get(state);
  }

  /** The tests' job alone. */
  async function runTests(event, { busy, runId = ++lastRunId }: RunOptions = {}) {
    github.startRun(runId, event);
    github.upload('playwright-report', { 'report.json': await reportOf(event.sha, busy) }, { runId });
    return runId;
  }

  async function triage(event, step) {
    const callsBefore = github.apiCalls.length;
    const result = await runAction(github, event, step);
    expect(result.status, result.log).toBe(step.status ?? 0);
    return { ...result, runId: step.runId, calls: github.apiCalls.length - callsBefore, event };
  }

  async function run(event, options: RunOptions = {}) {
    const result = await triage(event, { ...options, runId: await runTests(event, options) });
    expect(result.calls).toBeLessThanOrEqual(30);
    return result;
  }

  /** A commit on main, and the event of its push. */
  function commit(files, merge?: string) {
    const before = resolveCommit(gitDir, 'main');
    const [after] = addCommits(gitDir, [{ branch: 'main', files, merge }]);
    return pushEvent({ before, after });
  }

  function openPull(files, { from = 'main', ...options } = {}) {
    const branch = `topic-${github.pulls.length + 1}`;
    addCommits(gitDir, [{ branch, from, files }]);
    const pull = github.openPull({ base: from, head: branch, branch, ...options });
    const event = () => pullRequestEvent(github, pull);
    return {
      pull,
      event,
      run: (runOptions?: RunOptions) => run(event(), runOptions),
      push(more) {
        [pull.head.sha] = addCommits(gitDir, [{ branch, files: more }]);
      },
      catchUp() {
        pull.base.sha = resolveCommit(gitDir, 'main');
      },
      say: (login: string, body: string) => github.addComment(pull, login, body),
      comment: () => github.comments.find((one) => one.pull === pull.number && one.user.login === github.login)?.body,
      merge() {
        const push = commit(files, branch);
        Object.assign(pull, { state: 'closed', merged_at: '2026-01-01T00:00:00Z', merge_commit_sha: push.sha });
        return push;
      },
    };
  }

  const records = (name = 'faultline-history-branch-main') => github.artifacts.filter((one) => one.name === name);
  return {
    github,
    reportOf,
    runTests,
    triage,
    run,
    commit,
    openPull,
    records,
    push: (files = harmless(), options?: RunOptions) => run(commit(files), options),
    latestRecord: () => JSON.parse(gunzipSync(recordIn(records().at(-1))).toString()),
  };
}

export const recordIn = ({ bytes }) => unzipSync(bytes)['faultline-history.json.gz'];
