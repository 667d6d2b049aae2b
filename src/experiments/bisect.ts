import type { Commit } from '../domain/change.ts';
import type { Scope } from './experiment.ts';
import { isGone, type Plan } from './steps.ts';

/** The index that best halves the weight of the commits that can still be the first bad one. */
function nextProbe(
  weights: readonly number[],
  good: number,
  bad: number,
  skipped: ReadonlySet<number>,
): number | undefined {
  const total = weights.slice(good + 1, bad + 1).reduce((sum, weight) => sum + weight, 0);
  let best: { index: number; imbalance: number } | undefined;
  let before = 0;
  for (let index = good + 1; index < bad; index++) {
    before += weights[index] ?? 0;
    const imbalance = Math.abs(before - total / 2);
    if (!skipped.has(index) && imbalance < (best?.imbalance ?? Infinity)) best = { index, imbalance };
  }
  return best?.index;
}

/**
 * The commits that can be the first to fail, given that the base passes and the last one fails. More than one when
 * commits in between do not build, or the experiments end. `passed`: the test passed on one of the commits.
 */
export function* firstBadCommits(
  commits: readonly Commit[],
  weights: readonly number[],
  scope: Scope,
): Plan<Readonly<{ commits: Commit[]; passed: boolean }>> {
  let passed = false;
  let [good, bad] = [-1, commits.length - 1];
  const skipped = new Set<number>();
  for (
    let probe = nextProbe(weights, good, bad, skipped);
    probe !== undefined;
    probe = nextProbe(weights, good, bad, skipped)
  ) {
    const result = yield { on: 'commit', commit: commits[probe], scope, times: 1 };
    if (!result) break;
    passed ||= result.outcome === 'passed';
    if (isGone(result)) good = probe;
    else if (result.outcome === 'same') bad = probe;
    else skipped.add(probe);
  }
  return { commits: commits.slice(good + 1, bad + 1), passed };
}
