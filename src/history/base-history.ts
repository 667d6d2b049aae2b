import { jaccard } from '../clusters/similarity.ts';
import type { Cluster } from '../document/schema.ts';
import type { Cause, OnBase } from '../domain/case.ts';
import { type Failure, identityOf, isIntermittent } from '../domain/failure.ts';
import { testKey } from '../domain/run.ts';
import type { Sighted } from '../domain/signature.ts';
import { memoize } from '../text/collections.ts';
import { sightedOf } from './baseline.ts';
import { correctedBy } from './corrections.ts';
import type { Correction, History, Lineage, Traits } from './history.ts';
import { type Neighbour, neighboursOf, settledBy } from './neighbours.ts';
import { BaseAt, onEveryBase } from './on-base.ts';
import { episodesOf } from './past-failures.ts';
import { traitsOf } from './past-run.ts';
import type { KeyOf } from './tally.ts';
import { baseRunsOf, failsWith, flakeRateOf, streakOf, Timeline } from './timeline.ts';

const LAST_RESULTS = 5;
/** Each is compared with every past failure. */
const MOST_WITH_NEIGHBOURS = 200;

export type Past = Readonly<{
  history: History;
  /** One for each commit that the change may have been tested on top of. None when there is no change. */
  lineages: readonly Lineage[];
}>;

/** `lastResults` are those of the diagnosed test, oldest first. */
export type ClusterPast = Readonly<{ lastResults: readonly string[]; neighbours: readonly Neighbour[] }>;

/** What the base branch's past says about the failures of this run. */
export class Recollection {
  readonly #keyOf: KeyOf;
  readonly #history: History;
  readonly #bases: readonly BaseAt[];
  readonly #timeline: Timeline;
  readonly #neighbours = new Map<string, Neighbour[]>();
  readonly #failingSince = new Map<string, Cluster['failingSince']>();
  readonly #reported = new Map<unknown, Sighted>();
  readonly #notes = new Set<string>();

  constructor({ history, lineages }: Past, keyOf: KeyOf) {
    this.#keyOf = keyOf;
    this.#history = history;
    this.#bases = lineages.map((lineage) => new BaseAt(history, lineage));
    const before = this.#bases[0]?.before;
    this.#timeline = before?.runs.length ? before : new Timeline(history, baseRunsOf(history));
    if (this.#timeline.runs.length > 0 && this.#bases.some((base) => base.before.runs.length === 0)) {
      this.#notes.add(
        "No recorded run is of the change's base or of a commit shortly before it, so history clears no failure. " +
          'Bring the branch up to date, and let the base branch run.',
      );
    }
  }

  get notes(): string[] {
    return [...this.#notes];
  }

  /** A baseline that the user chose outranks history, which can only say more about a test that passed in it. */
  onBase(failure: Failure, hasNamesake: boolean, inBaseline: OnBase): OnBase {
    if (inBaseline !== 'unknown' && inBaseline !== 'passes') return inBaseline;
    const sighted = sightedOf(failure, hasNamesake);
    this.#reported.set(identityOf(failure), sighted);
    const remembered = onEveryBase(this.#bases, {
      ...sighted,
      key: this.#keyOf(failure.test),
      recovered: isIntermittent(failure),
    });
    return inBaseline === 'unknown' || remembered === 'stable' || remembered === 'flakes' ? remembered : inBaseline;
  }

  /** The causes after people and neighbours have had their say. Of several corrections, the last stands. */
  settle(causes: readonly Cause[], corrections: readonly Correction[]): Cause[] {
    const episodes = episodesOf(this.#history);
    const tokens = memoize((traits: Traits) => new Map(Object.entries(traits)));
    return causes.map((cause, index) => {
      const own = episodes.length > 0 && index < MOST_WITH_NEIGHBOURS ? tokens(traitsOf(cause)) : undefined;
      const neighbours = own ? neighboursOf(episodes, (traits) => jaccard(own, tokens(traits))) : [];
      this.#neighbours.set(cause.id, neighbours);
      this.#failingSince.set(cause.id, this.#sinceWhen(cause));
      const correction = corrections.findLast(({ cluster }) => cluster === cause.id);
      return correction ? correctedBy(correction, cause) : settledBy(neighbours, cause);
    });
  }

  #sinceWhen({ cases: [{ finding, onBase }] }: Cause): Cluster['failingSince'] {
    const sighted = this.#reported.get(identityOf(finding));
    if (onBase !== 'fails' || !sighted) return undefined;
    const streak = streakOf(this.#timeline.resultsOf(this.#keyOf(finding.test)), failsWith(sighted));
    const [first, last] = [streak[0]?.run, streak.at(-1)?.run];
    const base = this.#bases[0]?.commit;
    if (last?.commit && base && last.commit !== base) {
      this.#notes.add(
        `The base, \`${base.slice(0, 7)}\`, has no recorded result yet, so what already fails is judged by the earlier \`${last.commit.slice(0, 7)}\`.`,
      );
    }
    return first && { commit: first.commit, at: first.at, runs: streak.length };
  }

  pastOf({ id, tests: [test] }: Cluster): ClusterPast {
    const lastResults = (test && this.#historyOf(testKey(test))?.lastResults) ?? [];
    return { lastResults, neighbours: this.#neighbours.get(id) ?? [] };
  }

  annotate(cluster: Cluster): Cluster {
    const neighbours = this.#neighbours.get(cluster.id) ?? [];
    return {
      ...cluster,
      failingSince: this.#failingSince.get(cluster.id),
      neighbours:
        neighbours.length > 0
          ? neighbours.map(({ cause, at, similarity, label, fixed }) => ({
              title: cause.title,
              at,
              similarity: Math.round(100 * similarity) / 100,
              label,
              fixed,
            }))
          : undefined,
      tests: cluster.tests.map((test) => ({ ...test, history: this.#historyOf(testKey(test)) })),
    };
  }

  #historyOf(key: string): Cluster['tests'][number]['history'] {
    const results = this.#timeline.resultsOf(key);
    if (results.length === 0) return undefined;
    return {
      runs: results.length,
      flaky: results.filter(({ outcome }) => outcome === 'flaky').length,
      flakeRate: flakeRateOf(results),
      lastResults: results.slice(-LAST_RESULTS).map(({ outcome }) => outcome),
    };
  }
}
