import { groupBy } from '../text/collections.ts';
import { compareText } from '../text/text.ts';
import { type History, type PastRun, RESULT_MARKS, WHOLE_RUN } from './history.ts';
import { episodesOf } from './past-failures.ts';
import { baseRunsOf, flakeRateOf, type PastResult, streakOf, Timeline } from './timeline.ts';

const MOST_ROWS = 20;
const MOST_BARS = 20;

/** For each of up to twenty equal stretches of the history, oldest first, the share of its runs that were hit. */
type Trend = Readonly<{ trend: readonly number[] }>;

export type TestTrend = Trend & Readonly<{ file: string; suite: readonly string[]; title: string; project: string }>;

/** What `faultline history` prints. Its JSON is public, and docs/history.md describes it. */
export type Trends = Readonly<{
  schemaVersion: 1;
  runs: number;
  from?: string;
  to?: string;
  flakiest: readonly (TestTrend & Readonly<{ runs: number; flaky: number; flakeRate: number }>)[];
  longestFailing: readonly (TestTrend &
    Readonly<{ failingSince: Readonly<{ commit?: string; at: string; runs: number }> }>)[];
  recurring: readonly (Trend & Readonly<{ id: string; title: string; times: number; lastSeen: string }>)[];
}>;

/** The share of runs that were hit, in equal stretches of the history, oldest first. */
export function trendOf(runs: readonly PastRun[], hit: readonly PastRun[]): number[] {
  const bars = Math.min(MOST_BARS, runs.length);
  const stretches = groupBy(runs.entries(), ([index]) => Math.floor((index * bars) / runs.length));
  return [...stretches.values()].map(
    (stretch) => Math.round((100 * stretch.filter(([, run]) => hit.includes(run)).length) / stretch.length) / 100,
  );
}

export function nameOf(key: string): Pick<TestTrend, 'file' | 'suite' | 'title' | 'project'> {
  const [file = '', ...rest] = key.split('\0');
  return { file, suite: rest.slice(0, -2), title: rest.at(-2) ?? '', project: rest.at(-1) ?? '' };
}

const withOutcome = (results: readonly PastResult[], wanted: PastResult['outcome']) =>
  results.filter(({ outcome }) => outcome === wanted).map(({ run }) => run);

/** What the base branch's runs show over time. */
export function trendsOf(history: History): Trends {
  const runs = baseRunsOf(history);
  const timeline = new Timeline(history, runs);
  const troubled = new Set(runs.flatMap(({ failures }) => failures.flatMap(({ tests }) => tests)));
  const tests = [...troubled]
    .map((position) => ({ position, key: history.tests[position] ?? WHOLE_RUN }))
    .filter(({ key }) => key !== WHOLE_RUN)
    .map(({ position, key }) => {
      const results = timeline.resultsAt(position);
      const streak = streakOf(results, ({ outcome }) => outcome === 'failed');
      // A test that was deleted or skipped while red is not failing any more.
      const stillRuns = (runs.at(-1)?.results[position] ?? RESULT_MARKS.skipped) !== RESULT_MARKS.skipped;
      const flaky = withOutcome(results, 'flaky').length;
      return {
        position,
        key,
        runs: results.length,
        flaky,
        streak: stillRuns ? streak.length : 0,
        from: streak[0]?.run,
      };
    })
    .sort((a, b) => compareText(a.key, b.key));
  const trendAt = (position: number, outcome: PastResult['outcome']) =>
    trendOf(runs, withOutcome(timeline.resultsAt(position), outcome));

  const episodes = episodesOf(history).filter((episode) => episode.runs.length > 0);
  return {
    schemaVersion: 1,
    runs: runs.length,
    from: runs[0]?.at,
    to: runs.at(-1)?.at,
    flakiest: tests
      .filter(({ flaky }) => flaky > 0)
      // The ten keep one flake in a test's only run from leading the list.
      .sort((a, b) => b.flaky / (b.runs + 10) - a.flaky / (a.runs + 10))
      .slice(0, MOST_ROWS)
      .map(({ position, key, runs, flaky }) => ({
        ...nameOf(key),
        runs,
        flaky,
        flakeRate: flakeRateOf(timeline.resultsAt(position)),
        trend: trendAt(position, 'flaky'),
      })),
    longestFailing: tests
      .flatMap(({ from, ...test }) => (from && test.streak > 0 ? { ...test, from } : []))
      .sort((a, b) => compareText(a.from.at, b.from.at))
      .slice(0, MOST_ROWS)
      .map(({ position, key, streak, from }) => ({
        ...nameOf(key),
        failingSince: { commit: from.commit, at: from.at, runs: streak },
        trend: trendAt(position, 'failed'),
      })),
    recurring: [...groupBy(episodes, ({ cause }) => cause.id)]
      .filter(([, times]) => times.length > 1)
      .sort(([a, x], [b, y]) => y.length - x.length || compareText(a, b))
      .slice(0, MOST_ROWS)
      .map(([id, times]) => {
        const hit = times.flatMap((episode) => episode.runs);
        const last = times.at(-1) ?? times[0];
        return {
          id,
          title: last.cause.title,
          times: times.length,
          lastSeen: last.runs.at(-1)?.at ?? last.at,
          trend: trendOf(runs, hit),
        };
      }),
  };
}
