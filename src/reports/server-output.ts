// Joins the output of servers and builds to the reports of a run.

import type { Attempt, Outcome, Test, TestError } from '../domain/run.ts';
import type { LoggedKind, ServerError, ServerLog, Sighting, Span, Timing } from '../domain/server-output.ts';
import { type Message, say } from '../messages/message.ts';
import { stoppers } from '../server-output/facts.ts';
import { condensed, type Placement, place } from '../server-output/timeline.ts';
import { quote } from '../text/text.ts';
import { type Fields, fieldsOf, listOf, numberOf, textOf, timeOf } from './fields.ts';
import type { LoadedReport } from './report.ts';

const SLACK_MS = 3_000;

export const isPass = (outcome: Outcome, status: unknown): boolean =>
  status !== 'skipped' && (outcome === 'passed' || status === 'passed');

/** Is shown each test as it is read, since a test that passed keeps no attempts. */
export class PassTimes {
  readonly #passes: Span[] = [];
  readonly #failures: Span[] = [];

  add(outcome: Outcome, results: readonly Fields[]): void {
    for (const { status, startTime, duration } of results) {
      const span = status !== 'skipped' && timeOf(startTime, duration);
      if (span) (isPass(outcome, status) ? this.#passes : this.#failures).push(span);
    }
  }

  spans = (): Span[] => condensed(this.#passes, this.#failures);
}

export const withSightings = (tests: readonly Test[], { sightings }: Placement): readonly Test[] =>
  sightings.size === 0
    ? tests
    : tests.map((test) => {
        const sighted = (attempt: Attempt): Attempt => ({
          ...attempt,
          sightings: [...(attempt.sightings ?? []), ...(sightings.get(attempt) ?? [])],
        });
        return test.attempts.some((one) => sightings.has(one))
          ? { ...test, attempts: test.attempts.map(sighted) }
          : test;
      });

/** A log does not say which job wrote it, so it is held against the tests of all. */
export function withServerLogs(reports: readonly LoadedReport[], logs: readonly ServerLog[]): LoadedReport[] {
  if (logs.every(({ errors }) => errors.length === 0)) return [...reports];
  const attempts = reports.flatMap(({ tests }) => tests.flatMap((test) => test.attempts));
  const placement = place(logs, {
    failures: attempts.flatMap((attempt) =>
      attempt.span && attempt.errors.length > 0 ? [{ ...attempt.span, attempt }] : [],
    ),
    passes: reports.flatMap((report) => report.passes ?? []),
    slack: SLACK_MS,
  });
  return reports.map((report) => ({
    ...report,
    tests: withSightings(report.tests, placement),
    serverErrors: [...(report.serverErrors ?? []), ...placement.errors],
  }));
}

/** A failed command as an error of the run: the error in its output, or else how that ends. */
export function failureIn(log: ServerLog): TestError | undefined {
  const errors = stoppers(log.errors);
  if (errors.length === 0 && !log.hasFailed) return undefined;
  const [first] = errors;
  const lines = (first?.text ?? log.tail).split('\n');
  const headline = first?.message ?? lines.findLast((line) => /error|fail|not found/i.test(line)) ?? lines.at(-1);
  const message = lines[0]?.trim() === headline?.trim() ? lines.join('\n') : [headline, '', ...lines].join('\n');
  return { message: message.trim() || log.name, logged: errors.map(({ id }) => id) };
}

/** Stands in for the report that was never written, when a log shows why. */
export function reportOfFailure(logs: readonly ServerLog[]): LoadedReport | undefined {
  const failed = logs.flatMap((log) => {
    const error = failureIn(log);
    return error ? [{ log, error }] : [];
  });
  const name = failed[0]?.log.name;
  if (name === undefined) return undefined;
  const gaps = failed.map(({ log }) =>
    say.serverOutput.noReport(
      quote(log.name, 120),
      log.errors.some(({ kind }) => kind === 'build'),
    ),
  );
  return standIn(
    name,
    failed.map(({ error }) => error),
    gaps,
  );
}

export const standIn = (name: string, errors: readonly TestError[], gaps: readonly Message[]): LoadedReport => ({
  name,
  source: name,
  job: { name, attempt: 1, retry: 0, inWorkflow: false },
  richness: 1,
  runner: 'unknown',
  tests: [],
  errors,
  gaps,
});

// What follows reads these back from a digest.

const KINDS: readonly LoggedKind[] = ['exception', 'crash', 'build'];
const TIMINGS: readonly Timing[] = ['routine', 'placed', 'unplaced'];
const WHENS: readonly Sighting['when'][] = ['alone', 'shared', 'before'];

export const spanIn = (value: unknown): Span => ({
  start: numberOf(fieldsOf(value).start),
  end: numberOf(fieldsOf(value).end),
});

export const sightingsIn = (value: unknown): Sighting[] =>
  listOf(value)
    .map(fieldsOf)
    .map(({ id, when }) => ({ id: textOf(id), when: WHENS.find((known) => known === when) ?? 'shared' }));

export const serverErrorsIn = (value: unknown): ServerError[] =>
  listOf(value)
    .map(fieldsOf)
    .map((error) => ({
      id: textOf(error.id),
      kind: KINDS.find((known) => known === error.kind) ?? 'exception',
      message: textOf(error.message),
      frames: listOf(error.frames)
        .map(fieldsOf)
        .map(({ file, line, column }) => ({
          file: textOf(file),
          line: numberOf(line),
          column: numberOf(column) || undefined,
        })),
      text: textOf(error.text),
      path: textOf(error.path) || undefined,
      isLast: error.isLast === true,
      timing: TIMINGS.find((known) => known === error.timing) ?? 'routine',
    }));
