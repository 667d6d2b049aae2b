import { isSameFailure, type Sighted } from '../domain/signature.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { type History, type Lineage, type PastFailure, type PastRun, RESULT_MARKS } from './history.ts';

export type PastResult = Readonly<{
  run: PastRun;
  /** A failure counts as flaky once a later run of the same commit has passed. */
  outcome: 'passed' | 'failed' | 'flaky';
  failures: readonly PastFailure[];
}>;

const NONE: readonly PastFailure[] = [];

function failuresByTest({ failures }: PastRun): Map<number, readonly PastFailure[]> {
  const byTest = new Map<number, readonly PastFailure[]>();
  for (const failure of failures) {
    const only = [failure];
    for (const test of failure.tests) byTest.set(test, byTest.get(test)?.concat(failure) ?? only);
  }
  return byTest;
}

/** Some runs of a history, oldest first, read test by test. */
export class Timeline {
  readonly runs: readonly PastRun[];
  readonly #tests: readonly string[];
  readonly #failuresIn = memoize(failuresByTest);
  #positions?: Map<string, number>;

  constructor({ tests }: History, runs: readonly PastRun[]) {
    this.#tests = tests;
    this.runs = runs;
  }

  /** Oldest first, without the runs that left the test out. */
  resultsOf(key: string): PastResult[] {
    this.#positions ??= new Map(this.#tests.map((test, position) => [test, position]));
    const position = this.#positions.get(key);
    return position === undefined ? [] : this.resultsAt(position);
  }

  resultsAt(position: number): PastResult[] {
    const results: PastResult[] = [];
    const passedLater = new Set<string | undefined>();
    for (const run of this.runs.toReversed()) {
      const mark = run.results[position] ?? RESULT_MARKS.skipped;
      if (mark === RESULT_MARKS.skipped) continue;
      const failed = mark === RESULT_MARKS.failed;
      if (!failed && run.commit) passedLater.add(run.commit);
      if (mark === RESULT_MARKS.passed) results.push({ run, outcome: 'passed', failures: NONE });
      else {
        const outcome = failed && !passedLater.has(run.commit) ? 'failed' : 'flaky';
        results.push({ run, outcome, failures: this.#failuresIn(run).get(position) ?? NONE });
      }
    }
    return results.reverse();
  }
}

/** In the order of the commits, which a slow run or a re-run does not upset. */
export function runsAlong(lineage: Lineage, runs: readonly PastRun[]): PastRun[] {
  const byCommit = groupBy(runs, ({ commit }) => commit);
  return lineage.toReversed().flatMap((commit) => byCommit.get(commit) ?? []);
}

/** A commit that was tested as a change, and that the base now has among its own, is the base branch's run. */
export function withLanded(history: History, lineage: Lineage): History {
  const landed = new Set<string | undefined>(lineage);
  return {
    ...history,
    runs: history.runs.map((run) => (landed.has(run.commit) ? { ...run, change: undefined } : run)),
  };
}

export const baseRunsOf = ({ runs }: History): PastRun[] => runs.filter(({ change }) => change === undefined);

/** The unbroken row of results at the end for which `holds` is true. */
export const streakOf = (results: readonly PastResult[], holds: (result: PastResult) => boolean): PastResult[] =>
  results.slice(results.findLastIndex((result) => !holds(result)) + 1);

export const shows = ({ failures }: PastResult, sighted: Sighted): boolean =>
  failures.some((past) => isSameFailure(past, sighted));

export const failsWith = (sighted: Sighted) => (result: PastResult) =>
  result.outcome === 'failed' && shows(result, sighted);

export const flakeRateOf = (results: readonly PastResult[]): number =>
  Math.round((1000 * results.filter(({ outcome }) => outcome === 'flaky').length) / results.length) / 1000;
