import { describe, expect, test } from 'vitest';
import { shouldFail } from '../../src/document/fail-on.ts';
import { NO_PROGRESS } from '../../src/domain/progress.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { readLog } from '../../src/server-output/log-reader.ts';
import { digest } from '../../src/triage/digest.ts';
import { triage } from '../../src/triage/triage.ts';
import { memoryFile, memoryReport } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';

const START = Date.UTC(2025, 0, 1);
const STACK =
  "TypeError: Cannot read properties of undefined (reading 'price')\n    at sum (/ci/app/src/cart.js:2:9)\n";
const OTHER = 'RangeError: bad page\n    at list (/ci/app/src/feed.js:1:1)\n';
const CRASH = `${STACK}\nNode.js v22.1.0\n`;
const ABSENT = "Error: expect(locator).toBeVisible() failed\n\nLocator: getByText('Paid')\nError: element(s) not found";
const REFUSED = 'Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/';
const GOT_500 = 'Error: apiRequestContext.get: 500 Internal Server Error\n  - → GET http://localhost:3000/api/cart';

function repository() {
  const made = memoryRepository({
    'src/cart.js': 'export function sum(cart) {\n  return cart.total;\n}\n',
    'src/feed.js': 'export const list = () => [];\n',
  });
  made.commit('Sum the price', { 'src/cart.js': ['cart.total', 'cart.item.price'] });
  return made;
}

/** A script's steps are `['begin', title]`, `['end', title, error?]`, and text that the server printed. */
function blobOf(script, { printed = true } = {}) {
  const titles = script.filter(([step]) => step === 'begin').map(([, title]) => title);
  const began = (title) => script.findIndex((step) => step[1] === title);
  const entries = titles.map((title) => ({ testId: title, title, location: { file: 'a.spec.js', line: 1 } }));
  const events = script.flatMap((step, index) => {
    if (typeof step === 'string')
      return printed ? [['onStdIO', { type: 'stderr', data: step.replace(/^(?=.|\n)/gm, '[WebServer] ') }]] : [];
    const [what, testId, message] = step;
    if (what === 'error') return [['onError', { error: { message: testId } }]];
    if (what === 'begin') return [['onTestBegin', { testId, result: { id: 'r', startTime: START + index * 10_000 } }]];
    const duration = (index - began(testId)) * 10_000;
    const result = { id: 'r', duration, status: message ? 'failed' : 'passed', errors: message ? [{ message }] : [] };
    return [['onTestEnd', { test: { testId, expectedStatus: 'passed' }, result }]];
  });
  const all = [
    ['onBlobReportMetadata', { version: 2 }],
    ['onProject', { project: { name: '', suites: [{ entries }] } }],
    ...events,
    ['onEnd', { result: { status: 'failed' } }],
  ];
  return memoryFile('report.jsonl', all.map(([method, params]) => JSON.stringify({ method, params })).join('\n'));
}

const timedLogOf = (script) =>
  script
    .map((step, index) => (typeof step === 'string' ? `${new Date(START + index * 10_000).toISOString()} ${step}` : ''))
    .join('');
const outputOf = (text) => ({ logs: [readLog('server.log', text)], warnings: [] });
const documentOf = async (files, output?, inputs?) =>
  (await triage(await readRun(files, output), { repository: repository(), ...inputs })).document;
const digestOf = async (reports, output?, secrets = []) =>
  memoryFile('digest.json', JSON.stringify(await digest({ reports, output, secrets, progress: NO_PROGRESS })));
const ran = (title, error?, ...printed) => [['begin', title], ...printed, ['end', title, error]];
const logged = (cause) => cause.evidence.filter(({ kind }) => kind === 'server-error').map(({ summary }) => summary);

describe.each([
  ['in a blob report', (script) => documentOf([blobOf(script)])],
  ['in its digest', async (script) => documentOf([await digestOf([blobOf(script)])])],
  ['in a log with times', (script) => documentOf([blobOf(script, { printed: false })], outputOf(timedLogOf(script)))],
  [
    'in a log beside a digest',
    async (script) => documentOf([await digestOf([blobOf(script, { printed: false })])], outputOf(timedLogOf(script))),
  ],
])('an error %s', (_, triaged) => {
  test('links the test during which it was logged to the change, and no other', async () => {
    const { clusters } = await triaged([...ran('a'), ...ran('b', ABSENT, STACK), ...ran('c', 'Error: late')]);
    const [linked, other] = clusters;
    expect(linked).toMatchObject({ fromChange: true, tests: [{ title: 'b' }] });
    expect(linked.suspects[0]).toMatchObject({ file: 'src/cart.js', grade: 'likely' });
    expect(linked.evidence[0].excerpt).toBe(STACK.trim());
    expect([other.fromChange, logged(other)]).toEqual([null, []]);
  });

  test.each([
    ['a passing test', ran('a', undefined, STACK)],
    ['the start', [STACK, ...ran('a')]],
  ])('blames nothing when %s logs it too', async (_, before) => {
    const [cause] = (await triaged([...before, ...ran('b', GOT_500, STACK)])).clusters;
    expect([cause.fromChange, logged(cause)]).toEqual([null, []]);
  });

  test('needs a 5xx when another test was running', async () => {
    const beside = async (error) => (await triaged(ran('b', error, ...ran('a', undefined, STACK)))).clusters[0];
    const [untied, tied] = [await beside(ABSENT), await beside(GOT_500)];
    expect([untied.fromChange, untied.evidence[0].kind, tied.fromChange]).toEqual([null, 'server-log', true]);
  });

  test.each([
    ['says so', CRASH],
    ['only falls silent', STACK],
  ])('explains the failures after a crash in a passing test, when the server %s', async (_, crash) => {
    const reset = 'Error: apiRequestContext.get: socket hang up';
    const script = [...ran('a', ABSENT), ...ran('b', undefined, crash), ...ran('c', REFUSED), ...ran('d', reset)];
    const [cause, earlier] = (await triaged(script)).clusters;
    expect(cause).toMatchObject({ fromChange: true, title: expect.stringContaining('the server crashes') });
    expect([cause.tests.length, earlier.tests.length, logged(earlier)]).toEqual([2, 1, []]);
  });

  test('is no crash when the server went on to serve a passing test', async () => {
    const [cause] = (await triaged([...ran('a', undefined, STACK), ...ran('b'), ...ran('c', REFUSED)])).clusters;
    expect(logged(cause)).toEqual([]);
  });

  test('explains a web server that did not start, and not a test file that does not load', async () => {
    const exited = 'Error: Process from config.webServer was not able to start. Exit code: 1';
    const [cause] = (await triaged([CRASH, ['error', exited]])).clusters;
    expect(cause).toMatchObject({ fromChange: true, suspects: [{ file: 'src/cart.js' }] });
    expect(logged((await triaged([STACK, ['error', 'SyntaxError: a.spec.js']])).clusters[0])).toEqual([]);
  });
});

describe('a log with no times', () => {
  const causeOf = async (error, log) =>
    (await documentOf([memoryReport([{ title: 'a' }, { title: 'b', error }])], outputOf(log))).clusters[0];

  test.each([
    ['a 5xx', GOT_500, STACK, true],
    ['a 5xx, and an error on another topic', GOT_500, STACK + OTHER, true],
    ['a 5xx of another route', GOT_500, `${STACK}GET /api/feed 500\n`, null],
    ['a 5xx of a third party', GOT_500.replace('localhost:3000', 'pay.example.com'), STACK, null],
    ['a 5xx that either error could explain', GOT_500.replace('cart', 'x'), STACK + OTHER, null],
    ['a refused connection', REFUSED, CRASH, true],
    ['a refused connection, and an error that the server outlived', REFUSED, `${STACK}Listening\n`, null],
    ['nothing to tie it', ABSENT, STACK, null],
  ])('and %s', async (_, error, log, fromChange) => {
    expect((await causeOf(error, log)).fromChange === true).toBe(fromChange === true);
  });
});

describe('with no report', () => {
  const BUILD = "src/cart.js(2,15): error TS2532: Object is possibly 'undefined'.\n";

  test('a failed build is the cause, and the run is not green', async () => {
    const document = await documentOf([], outputOf(BUILD), { allowEmpty: true });
    expect(document.run).toMatchObject({ status: 'failed', gaps: [expect.stringContaining('the build failed')] });
    expect(document.clusters).toMatchObject([{ fromChange: true, error: { message: BUILD.trim() } }]);
    expect(shouldFail(document, 'change')).toBe(true);
    expect((await documentOf([await digestOf([], outputOf(BUILD))])).clusters).toEqual(document.clusters);
  });

  test('a log with no error explains nothing', async () => {
    await expect(documentOf([], outputOf('Listening\n'))).rejects.toThrow(/report/);
  });
});

test('secrets reach neither the document nor a digest', async () => {
  const blob = blobOf(ran('a', ABSENT, STACK.replace('price', 'hunter2-hunter2 postgres://u:sw0rdfish@db/x')));
  const stored = await (await digestOf([blob], undefined, ['hunter2-hunter2'])).bytes();
  for (const text of [
    String(stored),
    JSON.stringify(await documentOf([blob], undefined, { secrets: ['hunter2-hunter2'] })),
  ]) {
    expect(text).toContain('Cannot read properties');
    expect(text).not.toMatch(/hunter2|sw0rdfish/);
  }
});
