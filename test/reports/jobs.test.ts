import { describe, expect, test } from 'vitest';
import { shouldFail } from '../../src/document/fail-on.ts';
import { NO_PROGRESS } from '../../src/domain/progress.ts';
import { digest } from '../../src/triage/digest.ts';
import { memoryFile } from '../support/memory-reports.ts';
import { triageReports } from '../support/triage.ts';
import { jsonReport } from './support.ts';

/** `tests` reads like "pays:failed login@setup", where a test passes unless it says otherwise. */
function report(tests: string, options = {}) {
  const listed = tests.split(' ').filter(Boolean);
  const parsed = listed.map((text) => /^(?<title>\w+)(?:@(?<project>\w+))?(?::(?<outcome>\w+))?$/.exec(text).groups);
  return jsonReport(
    parsed.map(({ outcome = 'passed', ...rest }) => ({ ...rest, outcome })),
    options,
  );
}

/** Each file is `[tests, options]` or its raw text, and starts five minutes after the one before. */
const filesOf = (files) =>
  Object.entries(files).map(([name, content], index) =>
    memoryFile(name, Array.isArray(content) ? report(content[0], { minute: index * 5, ...content[1] }) : content),
  );
const inWorkflow = (files) => filesOf(files).map((file) => ({ ...file, job: { path: file.name } }));
const triaged = (files, inputs = {}) => triageReports(filesOf(files), { noTriage: true, ...inputs });
const shard = (current: number, rest = {}) => ({ shard: { current, total: 2 }, ...rest });
const CUT_OFF = report('pays').slice(0, 150);

describe('a later pass is a retry', () => {
  test.each([
    ['e2e-attempt-1/report.json', 'e2e-attempt-2/report.json'],
    ['html-report--attempt-9.zip/r.json', 'html-report--attempt-10/r.json'],
    ['shard_3.json', 'shard_3_Attempt2.json'],
    ['run.json', 're-run.json'],
    ['e2e/report.json', 'e2e-retry/report.json'],
  ])('under the names %s and %s, given in any order', async (first, second) => {
    const { totals } = await triaged({ [second]: ['pays ships'], [first]: ['pays:failed ships'] });
    expect(totals).toMatchObject({ total: 2, flaky: 1, failed: 0 });
  });

  test.each([
    ['just the failures', { a: ['pays:failed ships'], b: ['pays'] }, 2],
    ['the failures and their setup', { a: ['login@setup pays:failed ships'], b: ['login@setup pays'] }, 3],
    ['the failures, for the second time', { a: ['pays:failed ships'], b: ['pays:failed'], c: ['pays'] }, 2],
    ['all failures of all shards', { a: ['x:failed y', shard(1)], b: ['z:failed', shard(2)], c: ['x z'] }, 3],
    ["one shard's failures", { a: ['x:failed y', shard(1)], b: ['z', shard(2)], c: ['x', shard(1)] }, 3],
  ])('when its report holds %s', async (_, files, total) => {
    const { totals, run } = await triageReports(inWorkflow(files), { noTriage: true });
    expect([totals.total, totals.failed, run.status]).toEqual([total, 0, 'passed']);
  });

  test('under its own name in another checkout', async () => {
    const { totals } = await triaged({
      'attempt-1': ['pays:failed ships', { rootDir: '/agent-1/app' }],
      'attempt-2': ['pays ships', { rootDir: '/agent-2/app' }],
    });
    expect(totals).toMatchObject({ total: 2, flaky: 1 });
  });

  test('of its own job only, when two jobs failed alike', async () => {
    const failed = ['pays:failed ships'];
    const { totals } = await triaged({ node18: failed, node22: failed, 'node22-last-failed': ['pays'] });
    expect(totals).toMatchObject({ total: 4, flaky: 1, failed: 1 });
  });
});

describe('a later pass excuses nothing', () => {
  test.each([
    ['another job', { node18: ['pays:failed ships'], node22: ['pays ships'] }, 1],
    ['another job, after all tests failed', { node18: ['pays:failed ships:failed'], node22: ['pays ships'] }, 2],
    ["another job's re-run", { 'a-attempt-1': ['pays:failed ships'], 'b-attempt-2': ['pays ships'] }, 1],
    ['a shard with no number', { a: ['login@setup:failed x:unrun'], b: ['login@setup y'] }, 1],
    ["another shard's retry", { 'retry-1': ['login@setup:failed x'], 'retry-2': ['login@setup y'] }, 1],
    ['another package', { a: ['pays:failed ships', { rootDir: '/web' }], b: ['pays', { rootDir: '/admin' }] }, 1],
    ['a job that ran meanwhile', { a: ['pays:failed ships'], b: ['pays', { minute: 0.5 }] }, 1],
  ])('in %s', async (_, files, failed) => {
    expect((await triaged(files)).totals).toMatchObject({ failed, flaky: 0 });
  });

  test("in a workflow's other job, though each has one test", async () => {
    const { totals } = await triageReports(inWorkflow({ node18: ['pays:failed'], node22: ['pays'] }), {
      noTriage: true,
    });
    expect(totals).toMatchObject({ failed: 1, passed: 1 });
  });
});

test('a merged report that lists a test and its retry adds nothing to its parts', async () => {
  const parts = { run: ['pays:failed ships'], rerun: ['pays'] };
  const junit = `<testsuites id=""><testsuite name="a.spec.ts"><testcase name="pays"><failure/></testcase>
    <testcase name="pays"/><testcase name="ships"/></testsuite></testsuites>`;
  expect((await triaged({ ...parts, merged: junit })).totals).toMatchObject({ total: 2, flaky: 1, failed: 0 });
});

test.each([
  ['projects spread over shards', { a: ['x@chrome', shard(1)], b: ['x@webkit', shard(2)] }, []],
  ['an empty shard', { a: ['x', shard(1)], b: ['', shard(2)] }, []],
  [
    'checkouts that machines named',
    { a: ['x', shard(1, { rootDir: '/tmp/ci-xKpq/app' })], b: ['y', shard(2, { rootDir: '/tmp/ci-a7bc/app@2' })] },
    [],
  ],
  ['a re-run', { a: ['x', shard(1)], b: ['y', shard(2)], 'b-attempt-2': ['y', shard(2)] }, []],
  ['a copy', { a: ['x', shard(1)], b: ['y', shard(2)], c: ['x', shard(1, { minute: 0 })] }, []],
  [
    'two browsers',
    { a: ['x@chrome', shard(1)], b: ['y@chrome', shard(2)], c: ['x@webkit', shard(1)] },
    ['Shard 2 of 2 is missing for `webkit`.'],
  ],
  [
    'two browsers that each lost one',
    { 'chrome-1': ['x@chrome', shard(1)], 'webkit-2': ['y@webkit', shard(2)] },
    ['Shard 2 of 2 is missing for `chrome`.', 'Shard 1 of 2 is missing for `webkit`.'],
  ],
  [
    'two apps that each lost one',
    { a: ['x', shard(1, { rootDir: '/ci/apps/admin' })], b: ['y', shard(2, { rootDir: '/ci/apps/web' })] },
    ['Shard 2 of 2 is missing for `admin`.', 'Shard 1 of 2 is missing for `web`.'],
  ],
  [
    'two versions of Node',
    { a: ['x', shard(1)], b: ['y', shard(2)], c: ['x', shard(1)] },
    ['Shard 2 of 2 is missing in part of the matrix.'],
  ],
])('finds the missing shards, in both languages, with %s', async (_, files, gaps) => {
  expect((await triaged(files)).run.gaps).toEqual(gaps);
  expect((await triaged(files, { language: 'zh' })).run.gaps.join()).not.toContain('missing');
});

test.each([
  ['its re-run', { 'a-attempt-1/r.json': CUT_OFF, 'a-attempt-2/r.json': ['x'] }, 'passed'],
  ['the re-run of the zip that held it', { 'a-attempt-1.zip': '', 'a-attempt-2.zip/r.json': ['x'] }, 'passed'],
  ['an earlier attempt', { 'a-attempt-1/r.json': ['x'], 'a-attempt-2/r.json': CUT_OFF }, 'incomplete'],
  ["another job's re-run", { 'a-1-attempt-1': CUT_OFF, 'a-1-b-attempt-2': ['x'] }, 'incomplete'],
])('a damaged report beside %s', async (_, files, status) => {
  expect((await triaged(files)).run.status).toBe(status);
});

test('a digest of several reports keeps their jobs and attempts', async () => {
  const files = { 'a-attempt-1': ['pays:failed ships'], b: ['pays:failed ships'], 'a-attempt-2': ['pays ships'] };
  const written = await digest({ reports: filesOf(files), secrets: [], progress: NO_PROGRESS });
  const { totals } = await triaged({ 'digest.json': JSON.stringify(written) });
  expect(totals).toMatchObject({ total: 4, flaky: 1, failed: 1 });
});

test.each([
  ['no tests', [''], 'incomplete', 'passed'],
  ['only skipped tests', ['x:skipped'], 'incomplete', 'passed'],
  ['tests that never started', ['x:unrun'], 'incomplete', 'incomplete'],
  ['a missing shard', ['', shard(1)], 'incomplete', 'incomplete'],
  ['an error', ['', { errors: [{ message: 'Error: No tests found' }] }], 'failed', 'failed'],
])('a run with %s, without and with allow-empty', async (_, file, ...expected) => {
  const documents = [await triaged({ file }), await triaged({ file }, { allowEmpty: true })];
  expect(documents.map(({ run }) => run.status)).toEqual(expected);
  expect(documents.map((one) => shouldFail(one, 'change'))).toEqual(expected.map((status) => status !== 'passed'));
});

test('a failed run with no cause does not clear the change', () => {
  expect(shouldFail({ run: { status: 'failed', gaps: [] }, clusters: [] }, 'change')).toBe(true);
});
