import { groupBy } from '../text/collections.ts';
import { HISTORY_LIMITS, type History, type PastRun, RESULT_MARKS } from './history.ts';
import { mergeHistories } from './merge.ts';

const { failed, flaky, passed, skipped } = RESULT_MARKS;
const WORST_FIRST = [failed, flaky, passed];

function asOneRun(first: PastRun, second: PastRun): PastRun {
  const marks = Array.from(
    { length: Math.max(first.results.length, second.results.length) },
    (_, test) => WORST_FIRST.find((mark) => first.results[test] === mark || second.results[test] === mark) ?? skipped,
  );
  const failures = groupBy([...first.failures, ...second.failures], ({ signature, cause }) => `${signature} ${cause}`);
  const causes = new Map([...first.causes, ...second.causes].map((cause) => [cause.id, cause]));
  return {
    ...first,
    results: marks.join(''),
    failures: [...failures.values()].map((alike) => ({
      ...alike[0],
      tests: [...new Set(alike.flatMap(({ tests }) => tests))],
    })),
    causes: [...causes.values()].slice(0, HISTORY_LIMITS.causesPerRun),
  };
}

/**
 * Joins the histories of two jobs that each recorded their part of run `id`. The parts become one run, with each test's
 * worst result: as two runs of one commit, a pass in one job would make a flake of a failure in the other.
 */
export function joinJobs(stored: History, own: History, id: string): History {
  const ownId = `${id} own`;
  const ownRun = own.runs.filter((run) => run.id === id).map((run) => ({ ...run, id: ownId }));
  const merged = mergeHistories([{ ...own, runs: [...own.runs, ...ownRun] }, stored]);
  const ownPart = merged.runs.find((run) => run.id === ownId);
  const runs = merged.runs.filter((run) => run !== ownPart);
  return { ...merged, runs: runs.map((run) => (run.id === id && ownPart ? asOneRun(run, ownPart) : run)) };
}
