// What a runner says of a run as a whole, beyond the outcome of each test.

import type { Repeated, Run, Test, TestError } from '../domain/run.ts';
import { type Message, say } from '../messages/message.ts';
import { groupBy } from '../text/collections.ts';
import { compareText, quote, stripAnsi } from '../text/text.ts';
import { type Fields, fieldsOf, listOf, numberOf, positiveOf, textOf } from './fields.ts';

/** Tests that never started because `project` failed. `inferred` where the format does not list dependencies. */
export type Blocked = Readonly<{ project: string; tests: number; inferred: boolean }>;

export type RunnerResult = Readonly<{
  /** The runner failed the run because a test needed a retry. */
  failedOnFlaky?: boolean;
  /** These tests are among the report's unfinished ones. */
  blocked?: readonly Blocked[];
  passedOverIn?: Run['passedOverIn'];
  repeated?: Run['repeated'];
}>;

type Part = RunnerResult & Readonly<{ tests: readonly Test[]; unfinished?: number }>;

type Counts = Readonly<{ tests: number; failed: number }>;

/** A report that counts more than it lists has lost results, and must not pass for green. */
export function lostResults(name: string, stated: Counts, listed: Counts): Message[] {
  if (stated.failed > listed.failed) return [say.reports.failuresLost(name, stated.failed, listed.failed)];
  return stated.tests > listed.tests ? [say.reports.testsLost(name, stated.tests, listed.tests)] : [];
}

const headOf = ({ message }: TestError): string => stripAnsi(message.slice(0, 200));
const isStopNotice = (error: TestError): boolean => /^Testing stopped early after \d+ maximum/.test(headOf(error));
export const isGlobalTimeout = (error: TestError): boolean =>
  /^Timed out waiting [\d.]+s for the (?:entire test run|.* to run)/.test(headOf(error));
export const stopsRun = (error: TestError): boolean => isStopNotice(error) || isGlobalTimeout(error);

/**
 * Playwright's errors of a run that are causes. The notice of `maxFailures` is none, and once `globalTimeout` has
 * passed, each teardown reports it again.
 */
export function causesAmong(errors: readonly TestError[]): TestError[] {
  const timeout = errors.find(isGlobalTimeout);
  return errors.filter((error) => error === timeout || !stopsRun(error));
}

const repeatedIn = (test: Fields): Repeated => ({
  file: textOf(test.file),
  title: textOf(test.title),
  project: textOf(test.project),
  suite: listOf(test.suite).map(textOf),
  line: positiveOf(test.line),
  runs: positiveOf(test.runs) ?? 0,
  failed: positiveOf(test.failed) ?? 0,
  error: textOf(test.error) || undefined,
});

/** Reads the result back from a digest. */
export const runnerResultIn = (report: Fields): RunnerResult => ({
  failedOnFlaky: report.failedOnFlaky === true,
  passedOverIn: listOf(report.passedOverIn).map(textOf),
  repeated: listOf(report.repeated).map(fieldsOf).map(repeatedIn),
  blocked: listOf(report.blocked)
    .map(fieldsOf)
    .map(({ project, tests, inferred }) => ({
      project: textOf(project),
      tests: numberOf(tests),
      inferred: inferred === true,
    })),
});

/** Any report may say so, since the richest copy of a run can be in a format that does not. A clean re-run ends it. */
export const failedOnFlaky = (all: readonly Part[], current: readonly Part[]): boolean =>
  all.some((report) => report.failedOnFlaky) &&
  current.some((report) => report.tests.some((test) => test.outcome === 'flaky'));

const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

/** Why tests that were meant to run have no result, over all the reports that count. */
export function unfinishedGaps(current: readonly Part[]): Message[] {
  const blocked = current.flatMap((report) => report.blocked ?? []);
  const gaps = [...groupBy(blocked, ({ project }) => project)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([project, parts]) => {
      const isInferred = parts.some((part) => part.inferred);
      return say.reports.projectFailed(quote(project), sum(parts.map((part) => part.tests)), isInferred);
    });
  const others = sum(current.map((report) => report.unfinished ?? 0)) - sum(blocked.map((part) => part.tests));
  if (others > 0) gaps.push(say.reports.stoppedEarly(others));
  return gaps;
}
