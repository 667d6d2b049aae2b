import type { ReportFile } from '../../model/report-file.ts';
import type { Attachment, Attempt, Outcome, Runner, Test, TestError } from '../../model/run.ts';
import { plural } from '../../model/text.ts';
import { attachmentOf } from '../attachments.ts';
import { isSourceFile } from '../executions.ts';
import { countersOf, NONE, pathOf, positiveOf, timeOf } from '../fields.ts';
import { parseFailureText } from '../playwright-text.ts';
import type { Reader } from '../report.ts';
import { errorFromText } from '../stack.ts';
import { childrenNamed, type Element, parseXml } from '../xml.ts';

const ATTACHMENT = /\[\[ATTACHMENT\|([^\]\n]{1,1000})\]\]/g;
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

type Case = Readonly<{ element: Element; suite: Element }>;

export const read: Reader = (input) => {
  const { file } = input;
  if (isQuoted(input.text.slice(0, input.markerAt))) return undefined;
  const roots = parseXml(input);
  const cases = roots.flatMap(casesIn);
  const root = roots[0] as Element;
  const runner = runnerOf(root, cases);

  const tests: Test[] = [];
  const errors: TestError[] = [];
  for (const each of cases) {
    const test = testOf(file, runner, each);
    // Vitest reports a file that does not load as a test with the file's name.
    const isFileError = runner === 'vitest' && test.outcome === 'failed' && pathOf(test.title) === test.file;
    if (!isFileError) tests.push(test);
    else for (const error of test.attempts.flatMap((attempt) => attempt.errors)) errors.push(error);
  }
  for (const failure of roots.flatMap(suiteFailuresIn)) errors.push(errorOf(failure));

  const stated = Number(root.attributes.failures ?? 0) + Number(root.attributes.errors ?? 0);
  const listsNone = errors.length === 0 && !tests.some((test) => test.outcome === 'failed');
  // A timestamp with no zone cannot be compared with another report's.
  const timestamp = cases[0]?.suite.attributes.timestamp;
  return {
    runner,
    tests,
    errors,
    time: timestamp?.endsWith('Z') ? timeOf(timestamp, Number(root.attributes.time) * 1000) : undefined,
    roughOutcomes: true,
    counters: roots.length === 1 ? countersOf(root.attributes, ['tests', 'failures', 'errors', 'skipped']) : undefined,
    gaps: stated > 0 && listsNone ? [`"${file.name}" counts ${plural(stated, 'failed test')} but lists 0.`] : [],
  };
};

/** PHPUnit's configuration has <testsuites> too, and so may a page or a JSON string that quotes a report. */
const isQuoted = (before: string): boolean =>
  /<(?:phpunit|html)\b/i.test(before) || /^\s*[[{"]/.test(before.slice(before.lastIndexOf('\n') + 1));

const casesIn = (suite: Element): Case[] =>
  suite.children.flatMap((element) => (element.name === 'testcase' ? [{ element, suite }] : casesIn(element)));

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

function testOf(file: ReportFile, runner: Runner, { element, suite }: Case): Test {
  const { name = '', classname, line } = element.attributes;
  const paths = [element.attributes.file, suite.attributes.file, suite.attributes.name, classname];
  // Playwright puts the project in `hostname`, where other tools put the machine.
  const project = runner === 'playwright' ? (suite.attributes.hostname ?? '') : '';
  const fullTitle = name.startsWith(`[${project}] `) ? name.slice(project.length + 3) : name;
  const titles = fullTitle.split(runner === 'vitest' ? ' > ' : ' › ');
  const outcome = outcomeOf(element);
  const printed = runner === 'playwright' ? parseFailureText(failuresOf(element)[0]?.text ?? '') : undefined;
  return {
    file: pathOf(paths.find((path) => path && isSourceFile(path)) ?? paths[0] ?? classname ?? suite.attributes.name),
    line: positiveOf(line) ?? printed?.line,
    suite: titles.slice(0, -1),
    title: titles.at(-1) ?? '',
    project,
    outcome,
    labels: childrenNamed(element, 'properties')
      .flatMap((properties) => properties.children)
      .map(({ attributes: { name = '', value } }) => (value ? `${name}: ${value}` : name)),
    attempts: outcome === 'failed' || outcome === 'flaky' ? attemptsOf(file, element, printed?.attempts) : NONE,
  };
}

const failuresOf = (testCase: Element): Element[] => childrenNamed(testCase, 'failure', 'error');

function outcomeOf(testCase: Element): Outcome {
  if (failuresOf(testCase).length > 0) return 'failed';
  if (childrenNamed(testCase, 'skipped').length > 0) return 'skipped';
  return childrenNamed(testCase, 'flakyfailure', 'flakyerror').length > 0 ? 'flaky' : 'passed';
}

/** `printed` holds the errors of each attempt, where Playwright wrote them all into one text. */
function attemptsOf(file: ReportFile, testCase: Element, printed?: readonly TestError[][]): Attempt[] {
  const failures = failuresOf(testCase);
  // Surefire's elements for retries, which other reporters have taken up.
  const retries = childrenNamed(testCase, 'flakyfailure', 'flakyerror', 'rerunfailure', 'rerunerror');
  const first = printed ?? (failures.length > 0 ? [failures.map(errorOf)] : []);
  const failed = [...first, ...retries.slice(Math.max(0, first.length - 1)).map((retry) => [errorOf(retry)])];

  const output = [testCase, ...retries]
    .flatMap((element) => childrenNamed(element, 'system-out', 'system-err'))
    .map(({ text }) => text)
    .join('');
  const paths = [...output.matchAll(ATTACHMENT)].map(([, path]) => pathOf(path));
  const retryOf = (path: string) => Math.min(failed.length - 1, Number(/-retry(\d+)\//.exec(path)?.[1] ?? 0));
  const attempts = failed.map(
    (errors, retry): Attempt => ({
      status: /^Test timeout of \d+ms exceeded/.test(errors[0]?.message ?? '') ? 'timedOut' : 'failed',
      errors,
      // The format has one output for all attempts.
      output: retry === 0 ? output.replace(ATTACHMENT, '').trim() : '',
      steps: NONE,
      attachments: paths.filter((path) => retryOf(path) === retry).map((path) => attachmentAt(file, path)),
    }),
  );
  if (failures.length === 0)
    attempts.push({ status: 'passed', errors: NONE, output: '', steps: NONE, attachments: NONE });
  return attempts;
}

/** Some reporters repeat the message in the text, and some put only the stack there. */
function errorOf(failure: Element): TestError {
  const message = (failure.attributes.message ?? '').trim();
  const text = (childrenNamed(failure, 'stacktrace')[0] ?? failure).text.replace(/^\n+/, '').trimEnd();
  return errorFromText(text.includes(message) ? text : `${message}\n${text}`.trimEnd());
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
