import { compareText } from '../text/text.ts';
import { type CachedReply, HISTORY_LIMITS, type History, NO_HISTORY, type PastRun, RESULT_MARKS } from './history.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
/** More than one listing of artifacts can show. */
const MOST_INCLUDED = 400;
const NOT_RUN = RESULT_MARKS.skipped.charCodeAt(0);

const byTime = (a: { at: string }, b: { at: string }) => compareText(a.at, b.at);
const lastOfEach = <T>(items: readonly T[], keyOf: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

const unlessEmpty = <T>(items: T[]) => (items.length > 0 ? items : undefined);

/** One that is dated ahead, by a wrong clock or a forger, would otherwise never expire. */
export const isFresh = ({ at }: CachedReply, now: string): boolean =>
  Math.abs(Date.parse(now) - Date.parse(at)) <= HISTORY_LIMITS.cachedReplyDays * DAY_MS;

/** The run with each test at its new position. A test whose position is negative is dropped. */
function renumbered(run: PastRun, positions: readonly number[], size: number): PastRun {
  const marks = Buffer.alloc(size, NOT_RUN);
  for (let from = 0; from < run.results.length; from++) {
    const to = positions[from] ?? -1;
    if (to >= 0) marks[to] = run.results.charCodeAt(from);
  }
  return {
    ...run,
    results: marks.toString('latin1').trimEnd(),
    failures: run.failures.map((failure) => ({
      ...failure,
      tests: failure.tests.map((from) => positions[from] ?? -1).filter((to) => to >= 0),
    })),
  };
}

const startsWith = (tests: readonly string[], start: readonly string[]) =>
  start.every((key, position) => key === tests[position]);

/** One list of tests, and every run with its results in the order of that list. */
function onOneList(histories: readonly History[]): Pick<History, 'tests' | 'runs'> {
  // Most runs have the tests of the run before, and then no key needs looking up.
  const [longest = NO_HISTORY] = histories.toSorted((a, b) => b.tests.length - a.tests.length);
  if (histories.every((history) => history === longest || startsWith(longest.tests, history.tests)))
    return { tests: longest.tests, runs: histories.flatMap(({ runs }) => runs) };
  const table = new Map<string, number>();
  const runs = histories.flatMap(({ tests, runs }) => {
    const positions = tests.map((key) => table.get(key) ?? table.set(key, table.size).size - 1);
    return positions.every((to, from) => to === from)
      ? runs
      : runs.map((run) => renumbered(run, positions, table.size));
  });
  return { tests: [...table.keys()], runs };
}

/** Every run and correction, once. Where two records hold the same one, the later record's stands. */
export function mergeHistories(histories: readonly History[]): History {
  if (histories.length <= 1) return histories[0] ?? NO_HISTORY;
  const { tests, runs } = onOneList(histories);
  const corrections = histories.flatMap((history) => history.corrections);
  const replies = histories.flatMap((history) => history.replies ?? []).sort(byTime);
  return {
    tests,
    runs: lastOfEach(runs, ({ id }) => id).sort(byTime),
    corrections: lastOfEach(corrections, ({ pullRequest, id }) => `${pullRequest} ${id}`).sort(byTime),
    includes: [...new Set(histories.flatMap(({ includes }) => includes))].sort((a, b) => a - b).slice(-MOST_INCLUDED),
    replies: unlessEmpty(lastOfEach(replies, ({ key }) => key).sort(byTime)),
  };
}

/** Only these runs, and only the tests that ran in one of them. */
export function withRuns(history: History, runs: readonly PastRun[]): History {
  const newestFirst = runs.toReversed();
  const tests: string[] = [];
  const positions = history.tests.map((key, position) =>
    newestFirst.some(({ results }) => position < results.length && results.charCodeAt(position) !== NOT_RUN)
      ? tests.push(key) - 1
      : -1,
  );
  if (tests.length === history.tests.length) return { ...history, runs };
  return { ...history, tests, runs: runs.map((run) => renumbered(run, positions, tests.length)) };
}

/** Changes have a quota of their own, so that a busy day of them does not push out the base branch. */
export function withinWindow(history: History, now: string): History {
  const recent = history.runs.filter(({ at }) => Date.parse(now) - Date.parse(at) <= HISTORY_LIMITS.days * DAY_MS);
  const kept = new Set([
    ...recent.filter(({ change }) => change === undefined).slice(-HISTORY_LIMITS.baseRuns),
    ...recent.filter(({ change }) => change !== undefined).slice(-HISTORY_LIMITS.changeRuns),
  ]);
  const replies = (history.replies ?? []).filter((reply) => isFresh(reply, now)).slice(-HISTORY_LIMITS.cachedReplies);
  return withRuns(
    { ...history, corrections: history.corrections.slice(-HISTORY_LIMITS.corrections), replies: unlessEmpty(replies) },
    recent.filter((run) => kept.has(run)),
  );
}
