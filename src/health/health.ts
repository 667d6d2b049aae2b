// What the base branch's history says about the suite: which tests need mending, and which quarantines can end.
import type { QuarantineEntry } from '../domain/pattern.ts';
import { type History, WHOLE_RUN } from '../history/history.ts';
import { baseRunsOf, type PastResult, streakOf, Timeline } from '../history/timeline.ts';
import { nameOf, type TestTrend, trendOf } from '../history/trends.ts';
import type { Language } from '../messages/language.ts';
import { restored, word } from '../messages/message.ts';
import { covers } from '../quarantine/match.ts';
import { daysAfter } from '../text/days.ts';
import { compareText } from '../text/text.ts';

/** A test that has passed this many runs in a row is steady. */
export const STEADY_RUNS = 20;
const DAYS_OF_WARNING = 7;

export type TroubledTest = TestTrend &
  Readonly<{
    /** The runs in which it flaked, or has failed in a row. */
    bad: number;
    runs: number;
    firstBad: Readonly<{ commit?: string; at: string }>;
    cause?: string;
    owners: readonly string[];
    retrySeconds: number;
  }>;

export type QuarantineState = 'expired' | 'ending' | 'steady' | 'holds';

export type Health = Readonly<{
  runs: number;
  /** The worst first. */
  flaky: readonly TroubledTest[];
  failing: readonly TroubledTest[];
  quarantines: readonly (QuarantineEntry & Readonly<{ state: QuarantineState }>)[];
}>;

type Setting = Readonly<{
  entries: readonly QuarantineEntry[];
  today: string;
  language: Language;
  /** Takes a test's file as the report has it. */
  ownersOf(file: string): readonly string[];
}>;

export const isHealthy = ({ flaky, failing, quarantines }: Health): boolean =>
  flaky.length + failing.length + quarantines.length === 0;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const isFlake = ({ outcome }: PastResult) => outcome === 'flaky';

export function healthOf(history: History, { entries, today, language, ownersOf }: Setting): Health {
  const runs = baseRunsOf(history);
  const timeline = new Timeline(history, runs);
  const recent = runs.slice(-STEADY_RUNS);
  const troubled = [...new Set(recent.flatMap(({ failures }) => failures.flatMap(({ tests }) => tests)))]
    .map((position) => ({ key: history.tests[position] ?? WHOLE_RUN, results: timeline.resultsAt(position) }))
    // One that was deleted or skipped needs no mending. The latest run may have recorded only some jobs so far.
    .filter(({ key, results }) => key !== WHOLE_RUN && runs.slice(-2).some((run) => run === results.at(-1)?.run))
    .sort((a, b) => compareText(a.key, b.key));

  function rowOf(key: string, results: readonly PastResult[], bad: readonly PastResult[]): TroubledTest[] {
    const [first, last] = [bad[0], bad.at(-1)];
    if (!first || !last || !recent.includes(last.run)) return [];
    const name = nameOf(key);
    const cause = last.run.causes.find(({ id }) => id === last.failures[0]?.cause);
    return [
      {
        ...name,
        bad: bad.length,
        runs: results.length,
        trend: trendOf(
          runs,
          bad.map(({ run }) => run),
        ),
        firstBad: { commit: first.run.commit, at: first.run.at },
        cause: cause && word(restored(cause.title, cause.titles), language),
        owners: ownersOf(name.file),
        retrySeconds: sum(bad.map(({ failures }) => failures[0]?.retrySeconds ?? 0)),
      },
    ];
  }

  const names = entries.length > 0 ? history.tests.map(nameOf) : [];
  function stateOf(entry: QuarantineEntry): QuarantineState {
    if (entry.until < today) return 'expired';
    const covered = names.flatMap((name, position) => (covers(entry, name) ? [timeline.resultsAt(position)] : []));
    const isSteady = (results: readonly PastResult[]) =>
      streakOf(results, ({ outcome }) => outcome === 'passed').length >= STEADY_RUNS;
    if (covered.length > 0 && covered.every(isSteady)) return 'steady';
    return entry.until <= daysAfter(today, DAYS_OF_WARNING) ? 'ending' : 'holds';
  }

  return {
    runs: runs.length,
    flaky: troubled
      .flatMap(({ key, results }) => rowOf(key, results, results.filter(isFlake)))
      .sort((a, b) => b.bad - a.bad),
    failing: troubled
      .flatMap(({ key, results }) =>
        rowOf(
          key,
          results,
          streakOf(results, ({ outcome }) => outcome === 'failed'),
        ),
      )
      .sort((a, b) => compareText(a.firstBad.at, b.firstBad.at)),
    quarantines: entries
      .map((entry) => ({ ...entry, state: stateOf(entry) }))
      .sort((a, b) => compareText(a.until, b.until)),
  };
}
