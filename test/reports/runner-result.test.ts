import { describe, expect, test } from 'vitest';
import { findReports } from '../../src/adapters/files/find-reports.ts';
import { NO_PROGRESS } from '../../src/domain/progress.ts';
import { headlineOf } from '../../src/outputs/headline.ts';
import { digest } from '../../src/triage/digest.ts';
import { triageReports } from '../support/triage.ts';
import { fixture, fixturePath, folderOf, jsonReport, read, readFiles, totalsOf } from './support.ts';

type Files = Record<string, string | Buffer>;

const found = (files: Files) => findReports(Object.keys(files), { cwd: folderOf(files) });

/** Also holds that a digest of the files gives the same document. */
async function documentOf(files: Files) {
  const document = await triageReports(await found(files));
  const reduced = await digest({ reports: await found(files), secrets: [], progress: NO_PROGRESS });
  expect(await triageReports(await found({ 'digest.json': JSON.stringify(reduced) }))).toEqual(document);
  return document;
}

const withConfig = (report: string, config: object) => {
  const parsed = JSON.parse(report);
  return JSON.stringify({ ...parsed, config: { ...parsed.config, ...config } });
};
const stoppedEarly = (tests: string) => `The run stopped early: ${tests} did not finish or did not start.`;
const junit = (xml: string) => readFiles({ 'a.xml': xml });

describe('a global timeout', () => {
  test.each(['report.json', 'report.jsonl', 'index.html'])('is one cause that names the test, in %s', async (name) => {
    const { clusters, totals, run } = await documentOf({ [name]: fixture(`global-timeout/${name}`) });
    expect(totals).toMatchObject({ passed: 1, skipped: 3, runErrors: 1 });
    expect(run).toMatchObject({ status: 'failed', gaps: [stoppedEarly('2 tests')] });
    expect(clusters).toMatchObject([{ title: 'the whole run ran out of time in `hang.spec.mjs:2 › hangs`' }]);
    expect(clusters[0]?.evidence).toContainEqual({
      kind: 'running',
      summary: '`hang.spec.mjs:2 › hangs` was still running when time ran out.',
    });
  });

  test('shows in JUnit as skips that no test asked for', async () => {
    const { run } = await documentOf({ 'junit.xml': fixture('global-timeout/junit.xml') });
    expect(run).toMatchObject({ status: 'incomplete', gaps: [stoppedEarly('2 tests')] });
  });

  test('in two shards is one cause that names both tests', async () => {
    const shard = (current: number, title: string) =>
      withConfig(String(fixture('global-timeout/report.json')).replace('"hangs"', `"${title}"`), {
        shard: { current, total: 2 },
      });
    const { clusters } = await documentOf({ '1.json': shard(1, 'exports'), '2.json': shard(2, 'imports') });
    expect(clusters.map(({ evidence }) => evidence.filter(({ kind }) => kind === 'running').length)).toEqual([2]);
  });
});

describe('the notice of maxFailures', () => {
  const errors = [{ message: '\u001b[31mTesting stopped early after 1 maximum allowed failures.\u001b[39m' }];

  test('is no cause, and blames no setup project', async () => {
    const tests = [
      { title: 'pays', project: 'chromium', outcome: 'failed' },
      { title: 'pays', project: 'firefox', outcome: 'unrun' },
    ];
    const { clusters, totals, run } = await documentOf({
      'a.json': withConfig(jsonReport(tests, { errors }), { maxFailures: 1 }),
    });
    expect([clusters.length, totals.runErrors, run.gaps]).toEqual([1, 0, [stoppedEarly('1 test')]]);
  });

  test('keeps a run from passing when nothing else does', async () => {
    const { run } = await documentOf({ 'a.json': jsonReport([{ title: 'pays', outcome: 'passed' }], { errors }) });
    expect(run).toMatchObject({ status: 'incomplete', gaps: ['The run was interrupted.'] });
  });
});

test('the tests behind a failed setup project are counted over shards and through other projects', async () => {
  const filteredProjects = [
    { name: 'login', dependencies: ['database'] },
    { name: 'app', dependencies: ['login'] },
  ];
  const shard = (current: number) => {
    const tests = [
      { title: 'seeds', project: 'database', outcome: 'failed' },
      { title: 'signs in', project: 'login', outcome: 'unrun' },
      { title: `note ${current}`, project: 'app', outcome: 'unrun' },
    ];
    return withConfig(jsonReport(tests, { shard: { current, total: 2 } }), { filteredProjects });
  };
  expect((await documentOf({ '1.json': shard(1), '2.json': shard(2) })).run.gaps).toEqual([
    'The project `database` failed, and 4 tests that depended on it did not run.',
  ]);
});

test.each([
  [true, 'flaky', 'failed', 'Failed: 1 test needed a retry, and this run allows no flaky test'],
  [true, 'passed', 'passed', 'All clear: 1 test passed'],
  [false, 'flaky', 'passed', 'Passed, but 1 test needed a retry'],
])('with failOnFlakyTests %s, a run whose test is %s has %s', async (failOnFlakyTests, outcome, status, headline) => {
  const report = withConfig(jsonReport([{ title: 'pays', outcome }]), { failOnFlakyTests });
  const document = await documentOf({ 'a.json': report });
  expect([document.run.status, headlineOf(document, {}).text]).toEqual([status, headline]);
});

describe("a blob's own status", () => {
  const blob = (status: string | undefined, ...results: string[]) =>
    [
      ['onBlobReportMetadata', { version: 2 }],
      ['onProject', { project: { suites: [{ entries: [{ testId: 't', title: 'pays' }] }] } }],
      ...results.flatMap((status, id) => [
        ['onTestBegin', { testId: 't', result: { id, workerIndex: id } }],
        ['onTestEnd', { test: { testId: 't', expectedStatus: 'passed' }, result: { id, status } }],
      ]),
      ['onEnd', { result: { status } }],
    ]
      .map(([method, params]) => JSON.stringify({ method, params }))
      .join('\n');

  test.each([
    ['passed', ['passed'], 'passed'],
    ['failed', ['passed'], 'incomplete'],
    ['timedout', ['passed'], 'incomplete'],
    ['interrupted', ['passed'], 'incomplete'],
    [undefined, ['passed'], 'incomplete'],
    ['passed', ['failed', 'passed'], 'passed'],
    ['failed', ['failed', 'passed'], 'failed'],
  ])('%s, with the results %j, makes the run %s', async (status, results, expected) => {
    expect((await documentOf({ 'report.jsonl': blob(status, ...results) })).run.status).toBe(expected);
  });
});

describe('pytest', () => {
  const FAILS = '<failure message="assert 4 == 5">def test_a():\n&gt;   assert 4 == 5\nE   assert 4 == 5</failure>';
  const report = (tests: number, ...bodies: string[]) =>
    `<testsuites name="pytest tests"><testsuite name="e2e" tests="${tests}">${bodies
      .map((body) => `<testcase classname="m" name="test_a">${body}</testcase>`)
      .join('')}</testsuite></testsuites>`;

  test.each([
    ['failed', ['failed', 'failed', 'failed'], ['', '', FAILS]],
    ['flaky', ['failed', 'passed'], ['', '']],
    ['failed', ['failed', 'skipped'], ['', '<skipped/>']],
  ])('reruns are one %s test with the attempts %j', async (outcome, statuses, bodies) => {
    const { tests } = await junit(report(1, ...bodies));
    expect(tests).toMatchObject([{ outcome, attempts: statuses.map((status) => ({ status })) }]);
  });

  test('a cause is titled with the error', async () => {
    expect((await documentOf({ 'a.xml': report(1, '', FAILS) })).clusters).toMatchObject([
      { title: 'the value is `4`, not `5`' },
    ]);
  });

  test('teardown errors and subtests count once, and an interruption is no pass', async () => {
    const run = await read([fixturePath('pytest-9.xml')]);
    expect(totalsOf(run)).toEqual({ passed: 1, failed: 4, flaky: 0, skipped: 0, errors: 0 });
    expect(run.tests.find(({ title }) => title === 'test_both')?.attempts).toMatchObject([{ errors: [{}, {}] }]);
    expect(run.gaps).toEqual(['The run was interrupted.']);
  });
});

describe("other tools' JUnit", () => {
  const failThenPass = '<testcase name="a"><failure message="no"/></testcase><testcase name="a"/>';

  test.each([
    ['namesakes that the header counts apart', 'tests="2" failures="1"', failThenPass, ['failed', 'passed']],
    ['tries that it counts as one pass', 'tests="1" failures="0"', failThenPass, ['flaky']],
    ['tries that it counts as one failure', 'tests="1" failures="1"', failThenPass, ['failed']],
    ['a rerun that failed', '', '<testcase name="a"><rerunFailure message="no"/></testcase>', ['failed']],
    ['a skip after a failure', '', '<testcase name="a"><flakyFailure/><skipped/></testcase>', ['failed']],
    ['statuses', '', '<testcase name="a" status="failed"/><testcase name="b" status="notrun"/>', ['failed', 'skipped']],
    ['skips that are counted only', 'tests="3" skipped="2"', '<testcase name="a"/>', ['passed']],
  ])('%s', async (_, header, cases, outcomes) => {
    const { tests, gaps } = await junit(`<testsuite ${header}>${cases}</testsuite>`);
    expect([tests.map(({ outcome }) => outcome), gaps]).toEqual([outcomes, []]);
  });
});

describe('Vitest', () => {
  test.each(['crash.json', 'crash.xml', 'crash.*'])('%s shows the tests of a worker that died', async (path) => {
    const run = await read([path], fixturePath('vitest-endings'));
    expect(totalsOf(run)).toEqual({ passed: 1, failed: 0, flaky: 0, skipped: 3, errors: 0 });
    expect(run.gaps).toEqual([stoppedEarly('2 tests')]);
  });

  test('an error in afterAll is kept beside a failed test', async () => {
    const run = await read([fixturePath('vitest-endings/after-all.json')]);
    expect([totalsOf(run).failed, run.errors.map(({ message }) => message)]).toEqual([1, ['cleanup']]);
  });
});

describe('a header that counts more than its report lists', () => {
  const suite = (header: string, cases: string) => `<testsuites><testsuite ${header}>${cases}</testsuite></testsuites>`;
  const unit = (counters: object) =>
    JSON.stringify({ ...counters, testResults: [{ assertionResults: [{ title: 'a', status: 'passed' }] }] });
  const passing = JSON.parse(jsonReport([{ title: 'a', outcome: 'passed' }]));

  test.each([
    [suite('errors="1"', '<testcase name="a"/>'), 'counts 1 failed test but lists 0'],
    [suite('failures="2"', '<testcase name="a"><failure/></testcase>'), 'counts 2 failed tests but lists 1'],
    [suite('tests="3"', '<testcase name="a"/>'), 'counts 3 tests but lists 1'],
    [unit({ numTotalTests: 3 }), 'counts 3 tests but lists 1'],
    [unit({ numTotalTests: 1, numRuntimeErrorTestSuites: 1 }), 'says that the run failed'],
    [JSON.stringify({ ...passing, stats: { expected: 1, flaky: 2 } }), 'counts 3 tests but lists 1'],
  ])('is a gap: %#', async (report, gap) => {
    expect((await readFiles({ report })).gaps).toEqual([expect.stringContaining(gap)]);
  });
});
