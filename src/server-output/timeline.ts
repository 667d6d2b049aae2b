// Holds the times at which errors were logged against those at which tests ran.

import type { Attempt } from '../domain/run.ts';
import type { ServerError, ServerLog, Sighting, Span, Timing } from '../domain/server-output.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { maskNumbers } from '../text/mask.ts';
import { compareText } from '../text/text.ts';

const MOST_SIGHTINGS = 10;

type Failed = Span & Readonly<{ attempt: Attempt }>;

export type Timeline = Readonly<{
  failures: readonly Failed[];
  passes: readonly Span[];
  /** How long an attempt may have gone on after its end. Playwright leaves the browser's start out of a duration. */
  slack: number;
}>;

export type Placement = Readonly<{ errors: ServerError[]; sightings: ReadonlyMap<Attempt, readonly Sighting[]> }>;

const byStart = (a: Span, b: Span) => a.start - b.start;

/** Joins the passes that no failure began between, which keeps them few. The last one stays, to tell when it began. */
export function condensed(passes: readonly Span[], failures: readonly Span[]): Span[] {
  const joined: { start: number; end: number }[] = [];
  const [sorted, starts] = [passes.toSorted(byStart), failures.map(({ start }) => start).sort((a, b) => a - b)];
  let next = 0;
  for (const { start, end } of sorted) {
    const last = joined.at(-1);
    const seen = next;
    while ((starts[next] ?? Infinity) < start) next++;
    if (last && (start <= last.end || next === seen)) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return [...joined, ...sorted.slice(-1)];
}

/** Finds the spans that overlap a time, without looking at those that ended long before it. */
function overlapFinder<T extends Span>(spans: readonly T[]): (time: Span) => T[] {
  const sorted = spans.toSorted(byStart);
  const latestEnds: number[] = [];
  for (const { end } of sorted) latestEnds.push(Math.max(end, latestEnds.at(-1) ?? end));
  return (time) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as T).start <= time.end) low = middle + 1;
      else high = middle;
    }
    const found: T[] = [];
    for (let index = low - 1; (latestEnds[index] ?? -Infinity) >= time.start; index--)
      if ((sorted[index] as T).end >= time.start) found.push(sorted[index] as T);
    return found;
  };
}

export function place(logs: readonly ServerLog[], { failures, passes, slack }: Timeline): Placement {
  const [failuresAt, passesAt] = [overlapFinder(failures), overlapFinder(passes)];
  const all = [...failures, ...passes];
  const firstStart = all.reduce((first, { start }) => Math.min(first, start), Infinity);
  const lastEnd = all.reduce((last, { end }) => Math.max(last, end + slack), -Infinity);
  const lastPassStart = passes.reduce((last, { start }) => Math.max(last, start), -Infinity);
  const gistOf = memoize(({ attempt }: Failed) => maskNumbers(attempt.errors[0]?.message.slice(0, 300) ?? ''));

  const seen = new Map<Attempt, Map<string, Sighting>>();
  function sight({ attempt }: Failed, sighting: Sighting): void {
    const own = seen.get(attempt) ?? new Map<string, Sighting>();
    seen.set(attempt, own);
    if (own.size < MOST_SIGHTINGS || sighting.when === 'before') own.set(`${sighting.id} ${sighting.when}`, sighting);
  }

  function during(time: Span): { running: Failed[]; when: Sighting['when'] } {
    const running = failuresAt(time);
    const passing = passesAt(time);
    if (running.length > 0)
      return { running, when: passing.length === 0 && new Set(running.map(gistOf)).size === 1 ? 'alone' : 'shared' };
    const ended = failuresAt({ start: time.start - slack, end: time.start });
    return { running: ended.filter(({ end }) => passing.every(({ start }) => start < end)), when: 'shared' };
  }

  function timingOf(error: ServerLog['errors'][number]): Timing {
    const { id, kind, times } = error;
    const moments = times.map((time) => ({ time, ...during(time) }));
    // A build speaks before the tests, and that says nothing of whether they can pass.
    const isRoutine = moments.some(
      ({ time, running }) => running.length === 0 && (kind !== 'build' || time.end >= firstStart),
    );
    if (isRoutine && kind !== 'crash') return 'routine';
    for (const { running, when } of moments) for (const failed of running) sight(failed, { id, when });
    return 'placed';
  }

  const errors = logs.flatMap(({ errors, span }) => {
    // Times that miss the run altogether are those of another zone, or of a log that was printed afterwards.
    const isTimed = span !== undefined && span.start <= lastEnd && span.end >= firstStart;
    const placed = errors.map((error): ServerError => {
      const { times, ...rest } = error;
      return { ...rest, timing: isTimed && times[0] && times[0].start <= lastEnd ? timingOf(error) : 'unplaced' };
    });
    const lasting = errors.flatMap(({ id, kind, isLast, times }) =>
      times
        .filter(({ end }) => isTimed && (kind === 'crash' || ((kind === 'build' || isLast) && end > lastPassStart)))
        .map(({ start }) => ({ id, start })),
    );
    lasting.sort((a, b) => a.start - b.start);
    for (const failed of failures) {
      const latest = lasting.findLast(({ start }) => start <= failed.end + slack);
      if (latest) sight(failed, { id: latest.id, when: 'before' });
    }
    return placed;
  });
  return { errors, sightings: new Map([...seen].map(([attempt, own]) => [attempt, [...own.values()]])) };
}

const FIRMEST_FIRST: readonly Timing[] = ['routine', 'placed', 'unplaced'];

/** Each once. What one shard logs in a passing test is routine in every shard. */
export const mergeServerErrors = (errors: readonly ServerError[]): ServerError[] =>
  [...groupBy(errors, ({ id }) => id).values()].map(
    (copies) =>
      copies.sort(
        (a, b) => FIRMEST_FIRST.indexOf(a.timing) - FIRMEST_FIRST.indexOf(b.timing) || compareText(a.text, b.text),
      )[0],
  );
