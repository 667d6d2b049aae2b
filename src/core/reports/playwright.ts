// What Playwright's JSON, HTML and blob reports have in common.
import type { Attempt, Outcome, TestError } from '../model/run.ts';
import { plural } from '../model/text.ts';
import { checkNesting, damaged } from './errors.ts';
import { type Fields, fieldsOf, listOf, NONE, numberOf, pathOf, positiveOf, textOf } from './fields.ts';
import type { Shard } from './report.ts';

const OUTCOMES = new Map<unknown, Outcome>([
  ['expected', 'passed'],
  ['unexpected', 'failed'],
  ['flaky', 'flaky'],
  ['skipped', 'skipped'],
]);
const STATUSES = new Set<unknown>(['passed', 'failed', 'timedOut', 'skipped', 'interrupted']);

export function outcomeOf(name: string, status: unknown): Outcome {
  const outcome = OUTCOMES.get(status);
  if (!outcome) throw damaged(name, 'a test has no status that Playwright writes');
  return outcome;
}

export const statusOf = (result: Fields): Attempt['status'] =>
  STATUSES.has(result.status) ? (result.status as Attempt['status']) : 'failed';

/** Playwright's own rule, for reports that do not state the outcome. */
export function outcomeFrom(results: readonly unknown[], expectedStatus: unknown): Outcome {
  const statuses = results
    .map((result) => statusOf(fieldsOf(result)))
    .filter((status) => status !== 'skipped' && status !== 'interrupted');
  const expected = statuses.filter((status) => status === (expectedStatus ?? 'passed')).length;
  if (statuses.length === 0) return 'skipped';
  if (expected === statuses.length) return 'passed';
  const skippedOnRetry =
    expectedStatus === 'skipped' && results.some((result) => fieldsOf(result).status === 'skipped');
  return expected > 0 || skippedOnRetry ? 'flaky' : 'failed';
}

export const hasAttempts = (outcome: Outcome): boolean => outcome === 'failed' || outcome === 'flaky';

/** A test that is marked to fail also counts as passed, but its trace shows nothing normal. */
export const passedWithTrace = (outcome: Outcome, status: unknown, attachments: unknown): boolean =>
  outcome === 'passed' && status === 'passed' && listOf(attachments).some((each) => fieldsOf(each).name === 'trace');

/** Of a skipped test: it was meant to run. One that is skipped on purpose has a result that says so. */
export const isUnfinished = (results: readonly unknown[], expectedStatus: unknown): boolean =>
  results.length === 0
    ? expectedStatus !== 'skipped'
    : results.some((result) => fieldsOf(result).status === 'interrupted');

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

export function stepsOf(name: string, steps: unknown, titles: string[] = [], depth = 0): readonly string[] {
  checkNesting(name, depth);
  for (const step of listOf(steps)) {
    titles.push(stepTitle(fieldsOf(step)));
    stepsOf(name, fieldsOf(step).steps, titles, depth + 1);
  }
  return titles;
}

const MAX_SHARDS = 10_000;

export function shardOf(value: unknown): Shard | undefined {
  const current = positiveOf(fieldsOf(value).current);
  const total = positiveOf(fieldsOf(value).total);
  return current && total && current <= total && total <= MAX_SHARDS ? { current, total } : undefined;
}

/** A report that counts more failures than it lists has lost some, and must not pass for green. */
export function lostFailures(name: string, stats: unknown, tests: readonly { outcome: Outcome }[]): string[] {
  const stated = numberOf(fieldsOf(stats).unexpected);
  const listed = tests.reduce((sum, test) => sum + Number(test.outcome === 'failed'), 0);
  return stated > listed ? [`"${name}" counts ${plural(stated, 'failed test')} but lists ${listed}.`] : [];
}

export const COUNTERS = ['total', 'expected', 'unexpected', 'flaky', 'skipped'];
