import type { Label } from '../domain/verdict.ts';
import { memoize } from '../text/collections.ts';
import { type History, type PastCause, type PastRun, RESULT_MARKS } from './history.ts';
import { baseRunsOf } from './timeline.ts';

/** A cause from its first run to its last. One that stays red for twenty runs is one failure, not twenty. */
export type Episode = Readonly<{
  cause: PastCause;
  /** Empty for a correction that came from a pull request. */
  runs: readonly PastRun[];
  at: string;
  label?: Label;
  /** A later commit made its tests pass. */
  fixed: boolean;
  /** The commit of the first run in which they did. */
  fixedIn?: string;
}>;

const PASSED_ON_RERUN: Label = { verdict: 'flake', by: 'rerun' };

export const testsOfCause = ({ failures }: PastRun, id: string): number[] =>
  failures.flatMap(({ cause, tests }) => (cause === id ? tests : []));

const isRed = (run: PastRun, tests: readonly number[]) => tests.some((at) => run.results[at] === RESULT_MARKS.failed);
const ranAny = (run: PastRun, tests: readonly number[]) =>
  tests.some((at) => (run.results[at] ?? RESULT_MARKS.skipped) !== RESULT_MARKS.skipped);

/** The base branch's failures and how each ended, oldest first. */
export function episodesOf(history: History): Episode[] {
  type Draft = {
    cause: PastCause;
    runs: PastRun[];
    at: string;
    label?: Label;
    fixed: boolean;
    fixedIn?: string;
    tests: number[];
  };
  const episodes: Draft[] = [];
  const open = new Set<Draft>();
  for (const run of baseRunsOf(history)) {
    const testsOf = memoize((id: string) => new Set(testsOfCause(run, id)));
    const continued = new Set<PastCause>();
    for (const episode of open) {
      if (!ranAny(run, episode.tests)) continue;
      if (!isRed(run, episode.tests)) {
        open.delete(episode);
        const isRerun = run.commit !== undefined && run.commit === episode.runs.at(-1)?.commit;
        if (isRerun) episode.label ??= PASSED_ON_RERUN;
        else Object.assign(episode, { fixed: true, fixedIn: run.commit });
        continue;
      }
      // A cause is named after its hunk in the run that brought it, and after its symptom from then on.
      const same = run.causes.find(({ id }) => episode.tests.some((test) => testsOf(id).has(test)));
      episode.runs.push(run);
      if (!same) continue;
      continued.add(same);
      episode.cause = same;
      episode.label = same.label ?? episode.label;
    }
    for (const cause of run.causes.filter((one) => !continued.has(one))) {
      const episode = {
        cause,
        runs: [run],
        at: run.at,
        label: cause.label,
        fixed: false,
        tests: [...testsOf(cause.id)],
      };
      episodes.push(episode);
      if (isRed(run, episode.tests)) open.add(episode);
    }
  }
  const corrected = history.corrections.map((cause) => ({
    cause,
    runs: [],
    at: cause.at,
    label: cause.label,
    fixed: false,
  }));
  return [...episodes, ...corrected];
}
