// Prints the table of docs/performance.md. A wrong answer fails the run; a missed target only shows in the table.
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { projectPull, spec } from '../test/action/scenes.ts';
import { scratch } from '../test/support/cli.ts';
import { pullRequestEvent } from '../test/support/github/events.ts';
import { git } from '../test/support/github/git.ts';
import { checkout, runAction, startGitHub } from '../test/support/runner.ts';
import { recordIn, writeLongHistory } from './history.ts';
import { analyze, cli, floor, measure, median, node, ROUNDS } from './measure.ts';
import { timePage } from './page.ts';
import { playwrightReport } from './report.ts';
import { createRepository } from './repository.ts';
import { writeShards } from './shards.ts';

const LARGE = { tests: 50_000, causes: 40 };
const SMALL_CHANGE = { modules: 500, changed: 20, commits: 5 };
const SHOP = fileURLToPath(new URL('../test/fixtures/shop', import.meta.url));

const rows = [
  ['Work', 'Measured', 'Floor', 'Result', 'Target', 'Met'],
  ['---', '---', '---', '---', '---', '---'],
];
const loadAtStart = loadavg()[0];

const shown = (run) =>
  run ? `${run.seconds.toFixed(2)} s, ${run.cpu.toFixed(2)} s CPU, ${run.megabytes.toFixed(0)} MB` : '';
const size = (bytes: number) => `${(bytes / 2 ** 20).toFixed(0)} MB`;
const clustersOf = ({ result }) => JSON.parse(result.stdout).clusters;

function addRow(work: string, run, base, value: number, unit: string, limit?: number) {
  const verdict = limit === undefined ? ['none', ''] : [`${limit}${unit}`, value <= limit ? 'yes' : '**no**'];
  rows.push([
    work,
    shown(run),
    shown(base),
    `${Number(value.toFixed(unit.startsWith('×') ? 2 : 0))}${unit}`,
    ...verdict,
  ]);
}
const addTime = (work: string, run, base, limit?: number) =>
  addRow(work, run, base, run.seconds / base.seconds, '× time', limit);

function reportFile(options) {
  const path = join(scratch(), 'report.json');
  writeFileSync(path, playwrightReport(options));
  return path;
}

async function pullRequestWith(repository: string, report: string) {
  const github = await startGitHub(repository);
  github.gitReplies = new Map();
  const event = pullRequestEvent(github, github.openPull({ base: 'main', head: 'topic' }));
  github.upload('playwright-report', { 'report.json': readFileSync(report, 'utf8') });
  return { github, event };
}

afterAll(() => {
  const load = `${loadAtStart.toFixed(1)} to ${loadavg()[0].toFixed(1)}`;
  console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${load}, ${ROUNDS} rounds\n`);
  console.log(rows.map((row) => `| ${row.join(' | ')} |`).join('\n'));
});

// First, while this process is small: the time to fork it is in every figure, and a typical run is short.
test('typical runs', async () => {
  const clone = scratch();
  git(clone, 'clone', '--quiet', join(SHOP, 'repo.bundle'), '.');
  const cases = [];
  for (const id of readdirSync(join(SHOP, 'cases'))) {
    const folder = join(SHOP, 'cases', id);
    const { base, head, baseline } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
    const reports = [join(folder, 'artifact'), ...(baseline ? ['--baseline', join(folder, baseline)] : [])];
    const whole = analyze(...reports, '--repo', clone, '--base', base, '--head', head);
    const runs = await measure([whole, analyze(...reports)]);
    expect(JSON.parse(runs[0].result.stdout).change.head).toBe(head);
    cases.push(runs);
  }
  const [whole, alone] = [0, 1].map((work) => 1000 * median(cases.map((runs) => runs[work].seconds)));
  addRow(`The median of ${cases.length} recorded runs with their repository`, undefined, undefined, whole, ' ms');
  addRow('The same without the repository', undefined, undefined, alone, ' ms');
});

test('a large report', async () => {
  const report = reportFile(LARGE);
  const repository = createRepository(scratch(), { ...LARGE, ...SMALL_CHANGE });
  const { github, event } = await pullRequestWith(repository, report);
  const workspace = checkout(github, event.sha);
  const [base, alone, withChange, action] = await measure([
    floor(report),
    analyze(report),
    analyze(report, '--repo', repository, '--base', 'main', '--head', 'topic'),
    (env) => runAction(github, event, { workspace, env }),
  ]);
  expect(clustersOf(alone).map(({ tests }) => tests.length)).toEqual(Array(40).fill(75));
  expect(action.result.outputs.failed).toBe('3000');
  addTime(`CLI: 50,000 tests, ${size(statSync(report).size)}, 3,000 failures in 40 clusters`, alone, base, 2);
  addRow('The same', undefined, undefined, alone.megabytes / base.megabytes, '× memory', 1.5);
  addTime(`The same with a repository and a base: ${clustersOf(withChange).length} clusters`, withChange, base);
  addTime('The action on that report and repository', action, base);
});

test('the HTML report in the action', async () => {
  const repository = createRepository(scratch(), { ...LARGE, ...SMALL_CHANGE });
  const { github, event } = await pullRequestWith(repository, reportFile(LARGE));
  const workspace = checkout(github, event.sha);
  const times = [];
  for (let attempt = 1; attempt <= ROUNDS; attempt++) {
    const { log } = await runAction(github, event, { workspace, attempt });
    times.push(Number(/uploaded the HTML report in (\d+) ms/.exec(log)[1]));
  }
  addRow(
    "Writing and uploading the large report's page, by the action's log",
    undefined,
    undefined,
    median(times),
    ' ms',
  );
});

test('the HTML report in a browser', async () => {
  const file = join(scratch(), 'triage.html');
  cli('analyze', reportFile({ tests: 100_000, causes: 5_000 }), '--format', 'html', '--output', file)({});
  for (const [step, milliseconds] of await timePage(file, '5,000 causes')) {
    addRow(`A page of 5,000 causes, ${size(statSync(file).size)}: ${step}`, undefined, undefined, milliseconds, ' ms');
  }
});

test('a long history', async () => {
  const report = reportFile(LARGE);
  const [first, folder] = [scratch(), scratch()];
  analyze(report, '--history', first)({});
  await writeLongHistory(first, folder, 100);
  const { size: bytes, history } = recordIn(folder);
  expect([history.tests.length, history.runs.length]).toEqual([50_001, 100]);
  const work = 'The history record of 50,000 tests over 100 runs, each with 3,000 other failures';
  addRow(work, undefined, undefined, bytes / 1000, ' kB', 5000);
  const [without, withHistory] = await measure([analyze(report), analyze(report, '--history', folder)]);
  addTime('The large report with that history, against none', withHistory, without);
});

test('ten times the causes', async () => {
  const [few, many] = await measure([
    analyze(reportFile({ tests: 10_000, causes: 500 })),
    analyze(reportFile({ tests: 100_000, causes: 5_000 })),
  ]);
  expect([clustersOf(few).length, clustersOf(many).length]).toEqual([500, 5_000]);
  addTime('100,000 tests and 5,000 causes, against a tenth of each', many, few, 10);
});

test('ten times the files', async () => {
  const suite = { tests: 1_000, causes: 10 };
  const report = reportFile(suite);
  const [few, many] = await measure(
    [1_000, 10_000].map((modules) => {
      const repository = createRepository(scratch(), { ...suite, ...SMALL_CHANGE, modules });
      return analyze(report, '--repo', repository, '--base', 'main', '--head', 'topic');
    }),
  );
  expect(JSON.parse(many.result.stdout).notes).toEqual(JSON.parse(few.result.stdout).notes);
  addRow('One change and report in 10,000 source files, against 1,000', many, few, many.cpu / few.cpu, '× CPU', 2.5);
});

test('a large pull request', async () => {
  const suite = { tests: 1_000, causes: 40 };
  const repository = createRepository(scratch(), { ...suite, modules: 3_000, changed: 3_000, commits: 250 });
  const { github, event } = await pullRequestWith(repository, reportFile(suite));
  const { document } = await runAction(github, event);
  expect(document.change).toMatchObject({ files: 3_000, commits: 250 });
  const work = 'The action on 3,000 files and 250 commits, with no checkout';
  addRow(work, undefined, undefined, github.apiCalls.length, ' API calls', 100);
});

test('a green run', async () => {
  const tests = spec("for (let n = 0; n < 300; n++) test('adds ' + n, () => expect(n + n).toBe(2 * n));");
  const { github, event } = await projectPull({ 'a.spec.js': tests }, { 'notes.txt': 'a\n' });
  github.gitReplies = new Map();
  const workspace = checkout(github, event.sha);
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), join(workspace, 'node_modules'));
  const playwright = [
    join(workspace, 'node_modules/@playwright/test/cli.js'),
    'test',
    '-c',
    workspace,
    '--reporter=dot',
  ];
  const [alone, ...watched] = await measure([
    node(...playwright),
    cli('run', '--repo', workspace, '--base', 'HEAD', '--', 'node', ...playwright),
    (env) => runAction(github, event, { workspace, env, inputs: { run: `node ${playwright.join(' ')}` } }),
  ]);
  expect(watched[1].result.outputs.failed).toBe('0');
  for (const [index, name] of ['`faultline run`', "The action's `run`"].entries()) {
    const work = `${name} on 300 passing tests, beyond Playwright's own ${alone.seconds.toFixed(1)} s`;
    addRow(work, undefined, undefined, 1000 * (watched[index].seconds - alone.seconds), ' ms', 2000);
  }
});

test('many shards', async () => {
  const [root, digests] = [scratch(), scratch()];
  const { folders, traces, bytes } = writeShards(root, 64, 40);
  const digestOf = (index: number) => join(digests, `${index}.json`);
  for (const [index, folder] of folders.entries()) cli('digest', folder, '--output', digestOf(index))({});
  const [base, full, merged] = await measure([
    floor(...folders.map((folder) => join(folder, 'report.json'))),
    analyze(root),
    analyze(digests),
  ]);
  expect(clustersOf(merged)).toEqual(clustersOf(full));
  const digestBytes = folders.reduce((sum, _, index) => sum + statSync(digestOf(index)).size, 0);
  addRow(`64 shards, ${size(bytes)}: opens ${full.traces} of ${traces} traces`, full, base, full.megabytes, ' MB', 512);
  addRow(`Their 64 digests, ${size(digestBytes)}`, merged, undefined, merged.megabytes, ' MB', 512);
});
