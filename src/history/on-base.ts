import type { OnBase } from '../domain/case.ts';
import { isSameTest, type Sighted } from '../domain/signature.ts';
import type { History, Lineage } from './history.ts';
import { baseRunsOf, failsWith, type PastResult, runsAlong, shows, Timeline } from './timeline.ts';

/** An older flake may have been fixed since, and excuses nothing. */
const RECENT_RUNS = 20;
const RUNS_TO_BE_STABLE = 5;

export type Lookup = Sighted & Readonly<{ key: string; recovered: boolean }>;

function byResults(results: readonly PastResult[], latest: PastResult, lookup: Lookup): OnBase {
  if (failsWith(lookup)(latest)) return 'fails';
  // Tests whose names are equal once redacted share one result.
  if (latest.outcome === 'failed')
    return latest.failures.some((past) => isSameTest(past, lookup)) ? 'differs' : 'unknown';
  const flakes = results.slice(-RECENT_RUNS).filter((result) => result.outcome === 'flaky' && shows(result, lookup));
  // One flake some time ago is too little to dismiss a test that now fails every attempt.
  if (flakes.length > 0) return lookup.recovered || flakes.length > 1 || flakes[0] === latest ? 'flakes' : 'unknown';
  const isStable =
    results.length >= RUNS_TO_BE_STABLE &&
    results.slice(-RUNS_TO_BE_STABLE).every(({ outcome }) => outcome === 'passed') &&
    results.every(({ outcome }) => outcome !== 'flaky');
  return isStable ? 'stable' : 'passes';
}

/** The base branch as it was at one commit. What it did later neither clears nor accuses. */
export class BaseAt {
  readonly commit: string | undefined;
  readonly before: Timeline;
  readonly #others: Timeline;

  constructor(history: History, lineage: Lineage) {
    const commits = new Set<string | undefined>(lineage);
    this.commit = lineage[0];
    this.before = new Timeline(history, runsAlong(lineage, history.runs));
    this.#others = new Timeline(
      history,
      baseRunsOf(history).filter(({ commit }) => commit && !commits.has(commit)),
    );
  }

  onBase(lookup: Lookup): OnBase {
    const results = this.before.resultsOf(lookup.key);
    const latest = results.at(-1);
    if (!latest) return 'unknown';
    if (latest.run.commit !== this.commit) {
      // The commit itself has no result. If the next one differs, the break or the fix may lie on either side of it.
      const firstSeen = results.find(({ run }) => run.commit === latest.run.commit)?.run.at ?? '';
      const next = this.#others.resultsOf(lookup.key).find(({ run }) => run.at > firstSeen);
      const failsAlike = failsWith(lookup);
      if (next && failsAlike(next) !== failsAlike(latest)) return 'unknown';
    }
    return byResults(results, latest, lookup);
  }
}

/** Where it is not known which of several commits the change was tested on, only what holds for all of them counts. */
export function onEveryBase(bases: readonly BaseAt[], lookup: Lookup): OnBase {
  const answers = new Set(bases.map((base) => base.onBase(lookup)));
  if (answers.has('passes')) answers.delete('stable');
  const [only = 'unknown'] = answers;
  return answers.size === 1 ? only : 'unknown';
}
