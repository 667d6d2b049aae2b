// Vitest's JSON report, and Jest's, whose shape it copies.

import type { Attempt, Outcome, Test, TestError } from '../../domain/run.ts';
import { type Message, say } from '../../messages/message.ts';
import { damaged } from '../errors.ts';
import {
  countersOf,
  type Fields,
  fieldsOf,
  listOf,
  NONE,
  numberOf,
  pathOf,
  positiveOf,
  textOf,
  timeOf,
} from '../fields.ts';
import { BYTES_PER_TEST } from '../heap-size.ts';
import { parseJson } from '../json.ts';
import type { Reader } from '../report.ts';
import { lostResults } from '../runner-result.ts';
import { errorFromText } from '../stack.ts';

const NOT_RUN = new Set<unknown>(['skipped', 'pending', 'todo', 'disabled']);
const COUNTERS = ['Total', 'Passed', 'Failed', 'Pending', 'Todo', 'RuntimeError'].flatMap((kind) => [
  `num${kind}Tests`,
  `num${kind}TestSuites`,
]);

export const read: Reader = (input) => {
  const { name } = input.file;
  const report = parseJson(input);
  if (!Array.isArray(report.testResults)) return undefined;
  const files = report.testResults.map(fieldsOf);
  if (!('numTotalTests' in report) && !files.some((file) => 'assertionResults' in file)) return undefined;

  const runner = 'numRuntimeErrorTestSuites' in report || 'wasInterrupted' in report ? 'jest' : 'vitest';
  let unfinished = 0;
  const tests: Test[] = [];
  const errors: TestError[] = [];
  for (const file of files) {
    // Jest's own result object, which custom reporters save, names these two differently.
    const path = pathOf(file.name ?? file.testFilePath);
    const assertions = listOf(file.assertionResults ?? file.testResults).map(fieldsOf);
    input.file.checkRoom?.(BYTES_PER_TEST * assertions.length);
    const own = assertions.map((assertion) => testOf(name, path, assertion));
    if (runner === 'vitest') unfinished += assertions.filter(isUnfinished).length;
    for (const test of own) tests.push(test);
    const failed = file.status === 'failed' || Boolean(file.testExecError);
    // Jest's message repeats the failures of the file's tests. Vitest's is an error beside them, as from `afterAll`.
    const hasOwnError = Boolean(file.testExecError) || (assertions.some(isVitests) && textOf(file.message) !== '');
    if (failed && (hasOwnError || !own.some((test) => test.outcome === 'failed'))) errors.push(fileErrorOf(path, file));
  }

  const start = numberOf(report.startTime);
  const end = files.reduce((latest, file) => Math.max(latest, numberOf(file.endTime)), start);
  return {
    runner,
    unfinished,
    tests,
    errors,
    time: timeOf(start, end - start),
    counters: countersOf(report, COUNTERS),
    gaps: gapsOf(name, report, tests, errors),
  };
};

/** Other tools copy the format too, and mean its words as Jest does. */
const isVitests = (assertion: Fields): boolean => 'meta' in assertion;

/** Jest's word for a skipped test is Vitest's for one whose worker died. Its report then still says `success: true`. */
const isUnfinished = (assertion: Fields): boolean => assertion.status === 'pending' && isVitests(assertion);

function testOf(name: string, file: string, assertion: Fields): Test {
  const failures = errorsOf(assertion.failureMessages);
  // Jest lists the errors of earlier tries apart, and only with logErrorsBeforeRetry.
  const retried = errorsOf(assertion.retryReasons);
  const outcome = outcomeOf(name, assertion, failures.length + retried.length > 0);
  const attempts = retried.map((error) => attempt('failed', [error]));
  if (outcome === 'failed') attempts.push(attempt('failed', failures));
  if (outcome === 'flaky') {
    for (const error of failures) attempts.push(attempt('failed', [error]));
    if (attempts.length === 0) attempts.push(attempt('failed', NONE));
    attempts.push(attempt('passed', NONE));
  }
  return {
    file,
    line: positiveOf(fieldsOf(assertion.location).line),
    suite: listOf(assertion.ancestorTitles).map(textOf).filter(Boolean),
    title: textOf(assertion.title),
    project: '',
    outcome,
    labels: listOf(assertion.tags).map((tag) => textOf(tag).replace(/^@?/, '@')),
    attempts,
  };
}

function outcomeOf(name: string, { status, invocations }: Fields, hasErrors: boolean): Outcome {
  if (status === 'failed') return 'failed';
  if (status === 'passed') return hasErrors || numberOf(invocations) > 1 ? 'flaky' : 'passed';
  if (NOT_RUN.has(status)) return hasErrors ? 'failed' : 'skipped';
  throw damaged(name, say.reports.unknownVitestStatus);
}

const errorsOf = (messages: unknown): TestError[] => listOf(messages).map(textOf).map(errorFromText);

const attempt = (status: Attempt['status'], errors: readonly TestError[]): Attempt => ({
  status,
  errors,
  output: '',
  steps: NONE,
  attachments: NONE,
});

/** Vitest gives a load error no stack, so the file is all that tells two of them apart. */
function fileErrorOf(path: string, file: Fields): TestError {
  const message = textOf(file.message ?? file.failureMessage) || 'The test file failed outside its tests.';
  return { location: { file: path, line: 1 }, testFile: path, ...errorFromText(message) };
}

function gapsOf(name: string, report: Fields, tests: readonly Test[], errors: readonly TestError[]): Message[] {
  if (report.wasInterrupted === true) return [say.reports.interrupted];
  const failed = tests.filter((test) => test.outcome === 'failed').length;
  const stated = { tests: numberOf(report.numTotalTests), failed: numberOf(report.numFailedTests) };
  const saysFailed =
    (report.success === false && tests.length > 0) ||
    numberOf(report.numFailedTestSuites) + numberOf(report.numRuntimeErrorTestSuites) > 0;
  if (saysFailed && stated.failed + failed + errors.length === 0) return [say.reports.unexplainedFailure(name)];
  return lostResults(name, stated, { tests: tests.length, failed });
}
