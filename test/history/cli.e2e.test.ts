import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { readCommentState } from '../../src/history/comment-state.ts';
import { PRICE } from '../action/scenes.ts';
import { analyze, faultline, scratch } from '../support/cli.ts';
import { git } from '../support/github/git.ts';
import { BREAK, FIX, harmless, startProject } from './project.ts';

const VERSION_1 = fileURLToPath(new URL('../fixtures/history-v1', import.meta.url));

const trendsIn = (folder: string) => JSON.parse(faultline(['history', '--history', folder, '--format', 'json']).stdout);

async function localProject() {
  const project = await startProject();
  const [clone, folder] = [scratch(), join(scratch(), 'history')];
  git(clone, 'clone', '--quiet', project.github.gitDir, '.');
  const reportFile = async (sha: string, busy?: string) => {
    const file = join(scratch(), 'report.json');
    writeFileSync(file, await project.reportOf(sha, busy));
    return file;
  };
  const record = async (sha: string, { busy, base }: { busy?: string; base?: string } = {}) => {
    git(clone, 'fetch', '--quiet');
    const refs = ['--repo', clone, '--head', sha, ...(base ? ['--base', base] : [])];
    return analyze([await reportFile(sha, busy), ...refs, '--history', folder]);
  };
  const main = (files = harmless(), busy?: string) => record(project.commit(files).sha, { busy });
  const change = (files, busy?: string) => {
    const { head, base } = project.openPull(files).pull;
    return record(head.sha, { base: base.sha, busy });
  };
  return { ...project, clone, folder, reportFile, record, main, change };
}

test("a run of another branch with no --base is recorded as the base's, with a warning", async () => {
  const { clone, folder, reportFile } = await localProject();
  const args = [await reportFile(git(clone, 'rev-parse', 'HEAD')), '--repo', clone, '--history', folder];
  expect(analyze(args).notes).toEqual([]);
  git(clone, 'switch', '--quiet', '--create', 'topic');
  expect(analyze(args).notes).toEqual([
    expect.stringMatching(/run of `topic` was recorded as the base branch's.*`main`/),
  ]);
});

test('a folder remembers the base branch, and lists what it knows', async () => {
  const { main, change, folder } = await localProject();
  await main(harmless(), 'once');
  await main(BREAK);
  expect((await change(harmless())).clusters).toMatchObject([{ fromChange: false, failingSince: { runs: 1 } }]);
  await main(FIX, 'once');
  expect((await change(BREAK)).clusters).toMatchObject([{ fromChange: true, neighbours: [{ fixed: true }] }]);
  await main(BREAK);
  await main();

  expect(readdirSync(folder)).toHaveLength(1);
  expect(trendsIn(folder)).toMatchObject({
    runs: 5,
    flakiest: [{ title: 'empties the queue', flakeRate: 0.4, trend: [1, 0, 1, 0, 0] }],
    longestFailing: [{ title: 'totals a cart', failingSince: { runs: 2 }, trend: [0, 1, 0, 1, 1] }],
    recurring: [{ times: 2 }, { times: 2 }],
  });
});

test('five flakes on the base settle a like failure of another test, but not one that the change is tied to', async () => {
  const { main, change, reportFile, clone, folder, commit } = await localProject();
  const undecided = async () => {
    const { sha, payload } = commit(harmless());
    const file = await reportFile(sha, 'always');
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('empties the queue', 'empties the queue again'));
    git(clone, 'fetch', '--quiet');
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    return analyze([file, '--repo', clone, '--base', payload.before, '--head', sha, '--history', copy]).clusters[0];
  };
  for (let n = 0; n < 4; n++) await main(harmless(), 'once');
  expect(await undecided()).toMatchObject({ verdict: 'unknown', fromChange: null });
  await main(harmless(), 'once');
  expect(await undecided()).toMatchObject({ verdict: 'flake', fromChange: false, rule: 'neighbours-agree' });
  expect((await change(BREAK, 'always')).clusters).toMatchObject([
    { verdict: 'regression', fromChange: true },
    { verdict: 'flake', fromChange: false },
  ]);
});

test('a test that was stable and now flakes in edited code does not clear the change', async () => {
  const { main, change } = await localProject();
  // A retry runs in a new worker.
  const unlucky = "(process.env.TEST_WORKER_INDEX === '0' ? Math.ceil(Math.random()) : 0)";
  const race = { 'src/price.js': PRICE.replace('return sum -', `return sum - ${unlucky} -`) };
  for (let n = 0; n < 4; n++) await main();
  expect((await change(race)).clusters).toMatchObject([{ verdict: 'flake', suspects: [] }]);
  await main();
  expect((await change(race)).clusters).toMatchObject([
    { rule: 'newly-flaky', fromChange: null, leads: [{ file: 'src/price.js' }] },
  ]);
});

test('a run with no base is never cleared by an earlier one, and counts once however often it is triaged', async () => {
  const { main, record, commit, folder } = await localProject();
  await main(BREAK);
  const { sha } = commit(harmless());
  await record(sha);
  expect((await record(sha)).clusters[0]).toMatchObject({ fromChange: null, tests: [{ history: { runs: 1 } }] });
  expect(trendsIn(folder).runs).toBe(2);
});

test("a run of uncommitted edits is not held for the commit's", async () => {
  const { clone, folder, reportFile, openPull, change } = await localProject();
  const report = await reportFile(openPull(BREAK).pull.head.sha);
  writeFileSync(join(clone, 'src/price.js'), `${PRICE}// edited\n`);
  expect(analyze([report, '--repo', clone, '--history', folder]).notes.join()).toContain('uncommitted edits');
  expect((await change(BREAK)).clusters[0].fromChange).toBe(true);
});

test('processes that write at once lose nothing', async () => {
  const { reportFile, folder, commit } = await localProject();
  const text = readFileSync(await reportFile(commit(harmless()).sha), 'utf8');
  const cli = join(inject('bundle'), 'cli.js');
  const runs = Array.from({ length: 8 }, (_, n) => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'report.json'), text + '\n'.repeat(n));
    return promisify(execFile)(process.execPath, [cli, 'analyze', 'report.json', '--history', folder], { cwd });
  });
  await Promise.all(runs);
  expect(trendsIn(folder).runs).toBe(8);
});

test('a record holds no secret, and a damaged one is named and left alone', async () => {
  const { reportFile, folder, commit } = await localProject();
  const secret = 'hunter2-correct-horse';
  const file = await reportFile(commit(BREAK).sha);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/the queue|a cart|Cannot read/g, `$& ${secret}`));
  const args = [file, '--history', folder];
  analyze(args, { env: { SHOP_PASSWORD: secret } });
  const path = join(folder, readdirSync(folder)[0]);
  const stored = gunzipSync(readFileSync(path)).toString();
  expect([stored.includes('empties the queue'), stored.includes('Cannot read'), stored.includes(secret)]).toEqual([
    true,
    true,
    false,
  ]);

  writeFileSync(path, readFileSync(path).subarray(0, 40));
  expect(faultline(['history', '--history', folder])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is damaged'),
  });
  expect(analyze(args).notes.join()).toContain(`${path}\` is damaged`);
  expect(readdirSync(folder)).toHaveLength(2);
});

test('a folder that cannot be written costs only a warning', async () => {
  const { reportFile, commit } = await localProject();
  const file = await reportFile(commit(harmless()).sha);
  const { status, stdout, stderr } = faultline(['analyze', file, '--history', file]);
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('All clear'),
    expect.stringContaining('not recorded'),
  ]);
});

test('history asks for a folder with a record', () => {
  for (const args of [[], [VERSION_1], ['--history', scratch()]])
    expect(faultline(['history', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining('--history') });
});

test('what version 1 stored still opens', async () => {
  const table = faultline(['history', '--history', VERSION_1]).stdout;
  await expect(table).toMatchFileSnapshot('./trends.txt');
  expect(readCommentState(readFileSync(join(VERSION_1, 'comment.md'), 'utf8'))).toMatchObject([
    { title: expect.stringContaining('waiting'), label: { verdict: 'environment', by: 'person' } },
  ]);
});
