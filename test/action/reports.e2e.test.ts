import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonReport } from '../reports/support.ts';
import { scratch } from '../support/cli.ts';
import { reruns } from '../support/github/artifact-routes.ts';
import { checkout, runAction } from '../support/runner.ts';
import {
  BROKEN_PRICE,
  GREEN_REPORT,
  PRICE,
  PRICE_SPEC,
  projectPull,
  recordedPull,
  runPlaywright,
  SHOP,
  spec,
} from './scenes.ts';

const MB = 1024 ** 2;

describe('with no inputs', () => {
  test("reads the starter workflow's HTML report, and leaves unrelated artifacts alone", async () => {
    const { github, event } = await recordedPull();
    github.upload('docker-image', { 'image.tar': '' }, { size: 900 * MB });
    github.upload('coverage-report', { 'index.html': '<html></html>' }, { size: 40 * MB });
    github.upload('installer', { 'setup.exe': '' }, { size: 80 * MB });
    github.upload('pr-number', { 'number.txt': '1' });
    github.upload('playwright-report', join(SHOP, 'html'));

    const result = await runAction(github, event);

    expect([result.status, result.document.run.status]).toEqual([0, 'failed']);
    expect(github.downloads.sort()).toEqual(['playwright-report.zip', 'pr-number.zip', 'source.tar.gz']);
    expect(result.summary).not.toContain('pr-number');
    expect(result.summary).toMatch(/Not searched for reports: `coverage-report`, `installer`, `docker-image`/);
  });

  test('finds a report under any name', async () => {
    const { github, event, artifact } = await recordedPull();
    github.upload('playwright-logs', { 'server.log': 'listening' });
    github.upload('nightly', artifact, { size: 60 * MB });
    expect((await runAction(github, event)).document.run.status).toBe('failed');
  });

  test('merges every shard into one comment', async () => {
    const base = { 'src/price.js': PRICE, 'tests/price.spec.js': PRICE_SPEC };
    const { github, event } = await projectPull(base, { 'src/price.js': BROKEN_PRICE });
    for (const shard of [1, 2]) {
      const args = ['--fully-parallel', `--shard=${shard}/2`];
      github.upload(`report-${shard}`, await runPlaywright(github, event.sha, { args }));
    }

    const { document } = await runAction(github, event);

    expect([document.totals.failed, document.clusters.length, github.comments.length]).toEqual([2, 1, 1]);
    expect(document.run).toMatchObject({ gaps: [], shards: { found: 2, total: 2 } });
    expect(github.comments[0].body).toContain('#artifacts');
  });
});

describe('after "re-run failed jobs"', () => {
  const at = (minute: number) => new Date(Date.UTC(2025, 0, 1, 0, minute)).toISOString();
  const job = (name: string, from: number, to: number) => ({ name, started_at: at(from), completed_at: at(to) });
  const report = (outcome: string, minute: number) => ({
    'report.json': jsonReport(
      [
        { title: 'pays', outcome },
        { title: 'ships', outcome: 'passed' },
      ],
      { minute },
    ),
  });

  test('the artifact of a name that was created last replaces the other, whatever its id', async () => {
    const { github, event } = await recordedPull();
    github.upload('report', report('failed', 10), { createdAt: at(12) });
    github.upload('report', report('passed', 0), { createdAt: at(2) });
    const { document } = await runAction(github, event, { attempt: 2 });
    expect(document.totals).toMatchObject({ total: 2, failed: 1 });
  });

  test("each job is held to its own last run, by GitHub's times", async () => {
    const { github, event } = await projectPull({ 'a.spec.js': spec('') }, { 'README.md': 'Changed\n' });
    const jobs = [job('untouched', 0, 2), job('retried', 3, 5), job('silent', 6, 8)];
    reruns.set(github, { starts: { 2: at(10) }, jobs: [...jobs, job('retried', 10, 12), job('silent', 10, 12)] });
    github.upload('report-untouched-1', report('passed', 0), { createdAt: at(1) });
    github.upload('report-retried-1', report('failed', 3), { createdAt: at(4) });
    github.upload('test-results', { 'server.log': 'only kept on failure' }, { createdAt: at(4) });
    github.upload('report-silent-1', report('passed', 6), { createdAt: at(7) });
    github.upload('report-retried-2', report('passed', 10), { createdAt: at(11) });

    const { document } = await runAction(github, event, { attempt: 2 });

    expect(document.totals).toMatchObject({ total: 4, passed: 3, flaky: 1 });
    expect(document.run.gaps).toEqual([expect.stringContaining('`report-silent-1` is from an earlier attempt')]);
    expect(github.checkRuns[0].conclusion).toBe('failure');
  });
});

test('allow-empty accepts what --only-changed writes when nothing changed', async () => {
  const { github, event } = await projectPull({ 'a.spec.js': spec("test('a', () => {});") }, { 'README.md': 'New\n' });
  const workspace = checkout(github, event.sha);
  github.upload('playwright-report', await runPlaywright(github, event.sha, { workspace, args: ['--only-changed'] }));
  const { status, document } = await runAction(github, event, { inputs: { 'fail-on': 'any', 'allow-empty': 'true' } });
  expect([status, document.totals.total, github.checkRuns[0].conclusion]).toEqual([0, 0, 'success']);
});

test('artifact takes names and globs', async () => {
  const { github, event, artifact } = await recordedPull();
  github.upload('playwright-report', artifact);
  github.upload('build [linux]', GREEN_REPORT);
  for (const pattern of ['build [linux]', 'b*']) {
    const { document } = await runAction(github, event, { inputs: { artifact: pattern } });
    expect(document.run.status).toBe('passed');
  }
});

test('report-path reads the workspace, with no artifact service', async () => {
  const { github, event, artifact } = await recordedPull();
  const workspace = scratch();
  cpSync(artifact, join(workspace, 'out/e2e'), { recursive: true });
  const result = await runAction(github, event, {
    workspace,
    inputs: { 'report-path': '\nout/*/report.json\n' },
    env: { ACTIONS_RUNTIME_TOKEN: '' },
  });
  expect([result.status, result.document.run.status, github.comments.length]).toEqual([0, 'failed', 1]);
});

test('a broken shard beside a green one leaves the run incomplete', async () => {
  const { github, event, artifact } = await recordedPull();
  github.upload('report-1', GREEN_REPORT);
  github.upload('webkit', { 'report.json': readFileSync(join(artifact, 'report.json'), 'utf8').slice(0, 9000) });
  const { document } = await runAction(github, event);
  expect(document.run).toMatchObject({ status: 'incomplete', gaps: [expect.stringContaining('webkit/report.json')] });
  expect(github.checkRuns[0].conclusion).toBe('failure');
});

test('config names the config file', async () => {
  const failing = spec("test('pays', () => { throw new Error('The ledger is closed'); });");
  const { github, event } = await projectPull({ 'a.spec.js': failing }, { 'README.md': 'Changed\n' });
  github.upload('playwright-report', await runPlaywright(github, event.sha));
  const workspace = scratch();
  const pattern = {
    id: 'ledger-closed',
    category: 'unknown',
    match: 'ledger is closed',
    title: 'the ledger is closed',
  };
  const patterns = [{ ...pattern, rootCause: 'It closes at night.', suggestions: ['Wait.'] }];
  writeFileSync(join(workspace, 'ours.json'), JSON.stringify({ patterns }));

  const { document } = await runAction(github, event, { workspace, inputs: { config: 'ours.json' } });

  expect(document.clusters[0].pattern).toBe('ledger-closed');
});
