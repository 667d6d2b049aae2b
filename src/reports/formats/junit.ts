import type { ReportFile } from '../../domain/report-file.ts';
import type { Attachment, Attempt, Outcome, Runner, Test, TestError } from '../../domain/run.ts';
import { say } from '../../messages/message.ts';
import { attachmentOf } from '../attachments.ts';
import { blockedTests } from '../blocked-tests.ts';
import { isSourceFile } from '../executions.ts';
import { countersOf, NONE, pathOf, positiveOf, timeOf } from '../fields.ts';
import { BYTES_PER_TEST } from '../heap-size.ts';
import { type Case, casesIn, FAILURES, isPytest, outcomeOf, RETRIES } from '../junit-cases.ts';
import { isSkipMark } from '../playwright.ts';
import { parseFailureText } from '../playwright-text.ts';
import type { Reader } from '../report.ts';
import { lostResults } from '../runner-result.ts';
import { errorFromText } from '../stack.ts';
import { childrenNamed, type Element, parseXml } from '../xml.ts';

const ATTACHMENT = /\[\[ATTACHMENT\|([^\]\n]{1,1000})\]\]/g;
const LEFT_BY_FAILURE = /-retry\d+\/|\/(?:error-context\.md|test-failed-\d+\.png)$/;
const CONTENT_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['webm', 'video/webm'],
  ['zip', 'application/zip'],
  ['md', 'text/markdown'],
  ['txt', 'text/plain'],
  ['log', 'text/plain'],
  ['json', 'application/json'],
]);

export const read: Reader = (input) => {
  const { file } = input;
  if (isQuoted(input.text.slice(0, input.markerAt))) return undefined;
  const roots = parseXml(input);
  const root = roots[0] as Element;
  const fromPytest = isPytest(root);
  const listed = roots.flatMap((each) => casesIn(each, fromPytest));
  // pytest leaves the test that it was interrupted in without a name.
  const cases = listed.filter((each) => !fromPytest || each.element.attributes.name || outcomeOf(each) !== 'passed');
  const runner = runnerOf(root, cases);

  const tests: Test[] = [];
  const errors: TestError[] = [];
  const unfinished: Test[] = [];
  for (const each of cases) {
    file.checkRoom?.(BYTES_PER_TEST);
    const test = testOf(file, runner, each);
    if (test.outcome === 'skipped' && isUnfinished(runner, each)) unfinished.push(test);
    // Vitest reports a file that does not load as a test with the file's name.
    const isFileError = runner === 'vitest' && test.outcome === 'failed' && pathOf(test.title) === test.file;
    if (!isFileError) tests.push(test);
    else for (const error of test.attempts.flatMap((attempt) => attempt.errors)) errors.push(error);
  }
  for (const failure of roots.flatMap(suiteFailuresIn)) errors.push(errorOf(failure));

  // A timestamp with no zone cannot be compared with another report's.
  const timestamp = cases[0]?.suite.attributes.timestamp;
  return {
    runner,
    tests,
    errors,
    time: timestamp?.endsWith('Z') ? timeOf(timestamp, Number(root.attributes.time) * 1000) : undefined,
    roughOutcomes: true,
    counters: roots.length === 1 ? countersOf(root.attributes, ['tests', 'failures', 'errors', 'skipped']) : undefined,
    unfinished: unfinished.length,
    blocked: blockedTests(tests, unfinished),
    gaps: [
      ...(cases.length < listed.length ? [say.reports.interrupted] : []),
      ...roots.flatMap((each) => lostResults(file.name, statedIn(each, runner, fromPytest), listedIn(each))),
    ],
  };
};

/** PHPUnit's configuration has <testsuites> too, and so may a page or a JSON string that quotes a report. */
const isQuoted = (before: string): boolean =>
  /<(?:phpunit|html)\b/i.test(before) || /^\s*[[{"]/.test(before.slice(before.lastIndexOf('\n') + 1));

const descendantsOf = (parent: Element): Element[] =>
  parent.children.flatMap((child) => [child, ...descendantsOf(child)]);

function listedIn(root: Element) {
  const elements = descendantsOf(root);
  const cases = elements.filter(({ name }) => name === 'testcase');
  const failures = elements.filter(({ name }) => FAILURES.includes(name));
  const failed = cases.filter((element) => outcomeOf({ element, suite: root, earlierTries: 0 }) === 'failed');
  return { tests: cases.length, failed: Math.max(failures.length, failed.length) };
}

/** The least that the headers count, however their writer means them. */
function statedIn(suite: Element, runner: Runner, fromPytest: boolean): { tests: number; failed: number } {
  const count = (name: string) => positiveOf(suite.attributes[name]) ?? 0;
  const isKnown = runner !== 'unknown' || fromPytest;
  // Some writers count a failure under both names, some do not list skipped tests, and pytest counts subtests.
  let failed = isKnown ? count('failures') + count('errors') : Math.max(count('failures'), count('errors'));
  let tests = fromPytest ? 0 : count('tests') - (isKnown ? 0 : count('skipped') + count('disabled'));
  const parts = childrenNamed(suite, 'testsuite', 'testsuites').map((part) => statedIn(part, runner, fromPytest));
  failed = Math.max(
    failed,
    parts.reduce((sum, part) => sum + part.failed, 0),
  );
  tests = Math.max(
    tests,
    parts.reduce((sum, part) => sum + part.tests, 0),
  );
  return { tests, failed };
}

const suiteFailuresIn = (suite: Element): Element[] => [
  ...childrenNamed(suite, 'failure', 'error'),
  ...childrenNamed(suite, 'testsuite', 'testsuites').flatMap(suiteFailuresIn),
];

function runnerOf({ attributes }: Element, cases: readonly Case[]): Runner {
  if (attributes.name === 'vitest tests') return 'vitest';
  if (attributes.name === 'jest tests') return 'jest';
  // Playwright always writes an id, if only an empty one, and names each suite after its file.
  const suitesAreFiles = cases.every(({ suite }) => isSourceFile(suite.attributes.name ?? ''));
  return attributes.id !== undefined && suitesAreFiles ? 'playwright' : 'unknown';
}

const propertiesOf = (testCase: Element): Element[] =>
  childrenNamed(testCase, 'properties').flatMap((properties) => properties.children);

const askedToSkip = (testCase: Element): boolean =>
  propertiesOf(testCase).some(({ attributes }) => isSkipMark(attributes.name ?? ''));

/** Neither runner has an element for a test that was meant to run and has no result. */
function isUnfinished(runner: Runner, each: Case): boolean {
  const { element, suite } = each;
  // After its worker died, Vitest lists them as passed, in no time and in a file that took none.
  if (runner === 'vitest')
    return outcomeOf(each) === 'passed' && element.attributes.time === '0' && suite.attributes.time === '0';
  if (runner !== 'playwright' || outcomeOf(each) !== 'skipped' || askedToSkip(element)) return false;
  const isSerial = propertiesOf(element).some(({ attributes }) => attributes.name === 'serial');
  return !(isSerial && (positiveOf(suite.attributes.failures) || positiveOf(suite.attributes.errors)));
}

/** Playwright lists it as passed. A failed attempt shows by its element or by what it attached. */
function failedThenSkipped(each: Case): boolean {
  if (outcomeOf(each) === 'skipped' || !askedToSkip(each.element)) return false;
  const attached = childrenNamed(each.element, 'system-out').flatMap(({ text }) => [...text.matchAll(ATTACHMENT)]);
  return outcomeOf(each) === 'flaky' || attached.some(([, path = '']) => LEFT_BY_FAILURE.test(pathOf(path)));
}

function outcomeFor(runner: Runner, each: Case): Outcome {
  if (runner === 'playwright' && failedThenSkipped(each)) return 'failed';
  return isUnfinished(runner, each) ? 'skipped' : outcomeOf(each);
}

function testOf(file: ReportFile, runner: Runner, each: Case): Test {
  const { element, suite } = each;
  const { name = '', classname, line } = element.attributes;
  const paths = [element.attributes.file, suite.attributes.file, suite.attributes.name, classname];
  // Playwright puts the project in `hostname`, where other tools put the machine.
  const project = runner === 'playwright' ? (suite.attributes.hostname ?? '') : '';
  const fullTitle = name.startsWith(`[${project}] `) ? name.slice(project.length + 3) : name;
  const titles = fullTitle.split(runner === 'vitest' ? ' > ' : ' › ');
  const outcome = outcomeFor(runner, each);
  const printed = runner === 'playwright' ? parseFailureText(failuresOf(element)[0]?.text ?? '') : undefined;
  return {
    file: pathOf(paths.find((path) => path && isSourceFile(path)) ?? paths[0] ?? classname ?? suite.attributes.name),
    line: positiveOf(line) ?? printed?.line,
    suite: titles.slice(0, -1),
    title: titles.at(-1) ?? '',
    project,
    outcome,
    labels: propertiesOf(element).map(({ attributes: { name = '', value } }) => (value ? `${name}: ${value}` : name)),
    attempts: outcome === 'failed' || outcome === 'flaky' ? attemptsOf(file, each, outcome, printed?.attempts) : NONE,
  };
}

const failuresOf = (testCase: Element): Element[] => childrenNamed(testCase, ...FAILURES);

/** `printed` holds the errors of each attempt, where Playwright wrote them all into one text. */
function attemptsOf(file: ReportFile, each: Case, outcome: Outcome, printed?: readonly TestError[][]): Attempt[] {
  const { element: testCase, earlierTries } = each;
  const failures = failuresOf(testCase);
  const retries = childrenNamed(testCase, ...RETRIES);
  const first = printed ?? (failures.length > 0 ? [failures.map(errorOf)] : []);
  const told = [...first, ...retries.slice(Math.max(0, first.length - 1)).map((retry) => [errorOf(retry)])];
  const untold = Math.max(earlierTries, told.length === 0 ? 1 : 0);
  const failed = [...Array.from({ length: untold }, (): TestError[] => []), ...told];

  const output = [testCase, ...retries]
    .flatMap((element) => childrenNamed(element, 'system-out', 'system-err'))
    .map(({ text }) => text)
    .join('');
  const paths = [...output.matchAll(ATTACHMENT)].map(([, path]) => pathOf(path));
  const retryOf = (path: string) => Math.min(failed.length - 1, untold + Number(/-retry(\d+)\//.exec(path)?.[1] ?? 0));
  const attempts = failed.map(
    (errors, retry): Attempt => ({
      status: /^Test timeout of \d+ms exceeded/.test(errors[0]?.message ?? '') ? 'timedOut' : 'failed',
      errors,
      // The format has one output for all attempts.
      output: retry === Math.min(untold, failed.length - 1) ? output.replace(ATTACHMENT, '').trim() : '',
      steps: NONE,
      attachments: paths.filter((path) => retryOf(path) === retry).map((path) => attachmentAt(file, path)),
    }),
  );
  const isSkipped = childrenNamed(testCase, 'skipped').length > 0 || askedToSkip(testCase);
  if (outcome === 'flaky' || (isSkipped && failures.length === 0))
    attempts.push({
      status: outcome === 'flaky' ? 'passed' : 'skipped',
      errors: NONE,
      output: '',
      steps: NONE,
      attachments: NONE,
    });
  return attempts;
}

/** Some reporters repeat the message in the text, and some put only the stack there. */
function errorOf(failure: Element): TestError {
  const message = (failure.attributes.message ?? '').trim();
  const text = (childrenNamed(failure, 'stacktrace')[0] ?? failure).text.replace(/^\n+/, '').trimEnd();
  // Python's traceback ends with the error, and a title is taken from the first line.
  const opensWithSource = /^(?:E {3}|Traceback \(most recent call last\))/m.test(text) && !text.startsWith(message);
  return errorFromText(text.includes(message) && !opensWithSource ? text : `${message}\n${text}`.trimEnd());
}

/** The format has only the path, so the name and type that other formats give are told from it. */
function attachmentAt(file: ReportFile, path: string): Attachment {
  const base = path.slice(path.lastIndexOf('/') + 1);
  const dot = base.lastIndexOf('.');
  const name = (dot < 0 ? base : base.slice(0, dot))
    .replace(/-[0-9a-f]{40}$/, '')
    .replace(/^test-(?:failed|finished)-\d+$/, 'screenshot');
  const contentType = CONTENT_TYPES.get(base.slice(dot + 1).toLowerCase()) ?? 'application/octet-stream';
  return attachmentOf(file, { name, contentType, path }, 'utf8');
}
