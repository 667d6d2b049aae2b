// What Playwright's JSON, HTML and blob reports have in common.

import type { Attempt, Outcome, Test, TestError } from '../domain/run.ts';
import { type Message, say } from '../messages/message.ts';
import { checkNesting, damaged } from './errors.ts';
import { type Fields, fieldsOf, listOf, NONE, numberOf, pathOf, positiveOf, textOf } from './fields.ts';
import type { Shard } from './report.ts';
import { lostResults } from './runner-result.ts';

const OUTCOMES = new Map<unknown, Outcome>([
  ['expected', 'passed'],
  ['unexpected', 'failed'],
  ['flaky', 'flaky'],
  ['skipped', 'skipped'],
]);
const STATUSES = new Set<unknown>(['passed', 'failed', 'timedOut', 'skipped', 'interrupted']);

/** Playwright calls a test flaky that failed and then skipped itself, but it never passed. */
export function outcomeOf(name: string, status: unknown, results: readonly Fields[]): Outcome {
  const outcome = OUTCOMES.get(status);
  if (!outcome) throw damaged(name, say.reports.unknownPlaywrightStatus);
  const neverPassed =
    outcome === 'flaky' && results.at(-1)?.status === 'skipped' && !results.some((each) => each.status === 'passed');
  return neverPassed ? 'failed' : outcome;
}

export const statusOf = (result: Fields): Attempt['status'] =>
  STATUSES.has(result.status) ? (result.status as Attempt['status']) : 'failed';

/** For reports that do not state the outcome. */
export function outcomeFrom(results: readonly unknown[], expectedStatus: unknown): Outcome {
  const statuses = results
    .map((result) => statusOf(fieldsOf(result)))
    .filter((status) => status !== 'skipped' && status !== 'interrupted');
  const expected = statuses.filter((status) => status === (expectedStatus === 'failed' ? 'failed' : 'passed')).length;
  if (statuses.length === 0) return 'skipped';
  if (expected === statuses.length) return 'passed';
  return expected > 0 ? 'flaky' : 'failed';
}

export const hasAttempts = (outcome: Outcome): boolean => outcome === 'failed' || outcome === 'flaky';

/** A test that is marked to fail also counts as passed, but its trace shows nothing normal. */
export const passedWithTrace = (outcome: Outcome, status: unknown, attachments: unknown): boolean =>
  outcome === 'passed' && status === 'passed' && listOf(attachments).some((each) => fieldsOf(each).name === 'trace');

/** Where a report has no expected status. Skipping on purpose leaves an annotation. */
export const expectedStatusOf = (test: Fields): string =>
  listOf(test.annotations).some((note) => isSkipMark(textOf(fieldsOf(note).type))) ? 'skipped' : 'passed';

export const isSkipMark = (annotation: string): boolean => annotation === 'skip' || annotation === 'fixme';

/** Joins `{message, snippet, stack, cause}` as Playwright's reporters do. An error that is joined already stays so. */
export function errorOf(value: unknown): TestError {
  if (typeof value === 'string') return { message: value };
  const error = fieldsOf(value);
  const place = fieldsOf(error.location);
  const line = positiveOf(place.line);
  const message = joinParts(error, 0);
  return line && place.file ? { message, location: { file: pathOf(place.file), line } } : { message };
}

const MAX_CAUSES = 10;

function joinParts(error: Fields, depth: number): string {
  const message = textOf(error.message) || textOf(error.value);
  if (!error.stack && !error.snippet && !error.cause) return message;
  const stack = textOf(error.stack);
  const framesAt = stack.indexOf('\n    at ');
  // Old versions leave the error's name out of `message`, but not out of the stack.
  const stackHead = framesAt < 0 ? stack : stack.slice(0, framesAt);
  const parts = [stackHead.includes(message) ? stackHead : message];
  if (error.snippet) parts.push('', textOf(error.snippet));
  if (framesAt >= 0) parts.push(stack.slice(framesAt + 1));
  if (error.cause && depth < MAX_CAUSES) parts.push(`[cause]: ${joinParts(fieldsOf(error.cause), depth + 1)}`);
  return parts.join('\n');
}

export function errorsOf(result: Fields, expectedStatus: unknown): readonly TestError[] {
  const errors = listOf(result.errors);
  if (errors.length > 0) return errors.map(errorOf);
  // Up to 1.20 there is only `error`.
  if (result.error) return [errorOf(result.error)];
  // The HTML report has this message; the others have none.
  return result.status === 'passed' && expectedStatus === 'failed'
    ? [{ message: 'Expected to fail, but passed.' }]
    : NONE;
}

export function labelsOf(annotations: unknown, tags: unknown): readonly string[] {
  if (listOf(annotations).length === 0 && listOf(tags).length === 0) return NONE;
  const described = listOf(annotations)
    .map(fieldsOf)
    .map(({ type, description }) => (description ? `${textOf(type)}: ${textOf(description)}` : textOf(type)));
  const tagged = listOf(tags).map((tag) => textOf(tag).replace(/^@?/, '@'));
  return [...new Set([...described, ...tagged])];
}

export function stepTitle(step: Fields): string {
  return step.subtitle ? `${textOf(step.title)} ${textOf(step.subtitle)}` : textOf(step.title);
}

function flattened(name: string, steps: unknown, all: Fields[] = [], depth = 0): readonly Fields[] {
  checkNesting(name, depth);
  for (const step of listOf(steps).map(fieldsOf)) {
    all.push(step);
    flattened(name, step.steps, all, depth + 1);
  }
  return all;
}

export function stepsOf(name: string, steps: unknown): Pick<Attempt, 'steps' | 'failedSteps'> {
  const all = flattened(name, steps);
  return { steps: all.map(stepTitle), failedSteps: all.flatMap(({ error }, index) => (error ? index : [])) };
}

/** Only a test with a failure is linked to. */
export const reportIdOf = (outcome: Outcome, id: unknown): Pick<Test, 'reportId'> | undefined =>
  hasAttempts(outcome) && /^[\da-f-]{20,70}$/.test(textOf(id)) ? { reportId: textOf(id) } : undefined;

export const largest = (values: readonly unknown[], atLeast: number): number =>
  values.reduce((most: number, value) => Math.max(most, numberOf(value)), atLeast);

const MAX_SHARDS = 10_000;

export function shardOf(value: unknown): Shard | undefined {
  const current = positiveOf(fieldsOf(value).current);
  const total = positiveOf(fieldsOf(value).total);
  return current && total && current <= total && total <= MAX_SHARDS ? { current, total } : undefined;
}

/** Holds the report's `stats` against the tests that it lists. */
export function lostTests(name: string, stats: Fields, tests: readonly { outcome: Outcome }[]): Message[] {
  const stated = [...OUTCOMES.keys()].reduce((sum: number, status) => sum + numberOf(stats[String(status)]), 0);
  const failed = tests.reduce((sum, test) => sum + Number(test.outcome === 'failed'), 0);
  return lostResults(name, { tests: stated, failed: numberOf(stats.unexpected) }, { tests: tests.length, failed });
}

export const COUNTERS = ['total', 'expected', 'unexpected', 'flaky', 'skipped'];
