import type { Cluster, TriageDocument } from '../document/schema.ts';
import type { Cause } from '../domain/case.ts';
import { type Failure, identityOf } from '../domain/failure.ts';
import type { Pause } from '../domain/ports.ts';
import type { Run } from '../domain/run.ts';
import { redactDeep } from '../redaction/deep.ts';
import { type ClusterPast, type Past, Recollection } from './base-history.ts';
import type { OnBaseOf } from './baseline.ts';
import { type CachedReply, type Correction, HISTORY_LIMITS, type History, type PastCause } from './history.ts';
import { sinceLastPush } from './last-push.ts';
import { isFresh, mergeHistories } from './merge.ts';
import { historyOfRun, pastCauseOf, type RunIdentity, storedKeys } from './past-run.ts';
import { type KeyOf, Tally } from './tally.ts';

const TESTS_PER_TURN = 1000;

export type MemorySources = Readonly<{
  run: RunIdentity;
  /** The history that this run joins. */
  own: History;
  /** The base branch's past. Only a run with a failure asks for it, or for corrections. */
  past(): Promise<Past>;
  /** Those for these clusters, oldest first, by people who are entitled to make them. */
  corrections?(clusters: readonly string[]): Promise<readonly Correction[]>;
  /** What was amiss with the records, for the document. */
  notes?: readonly string[];
  secrets: readonly string[];
}>;

/** History's part in one triage. The engine calls the methods in the order in which they stand here. */
export class Memory {
  readonly #sources: MemorySources;
  readonly #keyOf: KeyOf;
  readonly #replies: CachedReply[] = [];
  #recollection?: Recollection;
  #tally?: Tally;
  #causes: readonly Cause[] = [];
  /** The sources' `own`, and once the triage is done this run too. */
  history: History;
  /** This run's causes as history keeps them, the most urgent first. */
  causes: readonly PastCause[] = [];

  constructor(sources: MemorySources) {
    this.#sources = sources;
    this.#keyOf = storedKeys(sources.secrets);
    this.history = sources.own;
  }

  /** Adds the base branch's past to what a baseline says. */
  async recall(inBaseline: OnBaseOf): Promise<OnBaseOf> {
    const { history, lineages } = await this.#sources.past();
    // A run that is triaged twice is no evidence about itself.
    const runs = history.runs.filter(({ id }) => id !== this.#sources.run.id);
    const recollection = new Recollection({ history: { ...history, runs }, lineages }, this.#keyOf);
    this.#recollection = recollection;
    return (failure, hasNamesake) => recollection.onBase(failure, hasNamesake, inBaseline(failure, hasNamesake));
  }

  /** Gets ahead with `remember` whenever the triage waits for something else. */
  async prepare(run: Run, pause: Pause): Promise<void> {
    this.#tally = new Tally(run, this.#keyOf);
    do await pause();
    while (this.#tally.count(TESTS_PER_TURN));
  }

  async settle(causes: readonly Cause[]): Promise<readonly Cause[]> {
    const corrections = (await this.#sources.corrections?.(causes.map(({ id }) => id))) ?? [];
    this.#causes = this.#recollection?.settle(causes, corrections) ?? causes;
    return this.#causes;
  }

  /** The causes as they ended up, after any experiments. */
  revise(causes: readonly Cause[]): void {
    this.#causes = causes;
  }

  pastOf(cluster: Cluster): ClusterPast {
    return this.#recollection?.pastOf(cluster) ?? { lastResults: [], neighbours: [] };
  }

  /** Only from the history that this run joins, so that a pull request's replies reach no other. */
  cachedReply(key: string): string | undefined {
    const { own, run } = this.#sources;
    return own.replies?.findLast((cached) => cached.key === key && isFresh(cached, run.at))?.reply;
  }

  cacheReply(key: string, reply: string): void {
    if (reply.length <= HISTORY_LIMITS.cachedReplyCharacters)
      this.#replies.push({ key, at: this.#sources.run.at, reply });
  }

  /** Records the run, and returns its document with what history adds. */
  remember(run: Run, failures: readonly Failure[], document: TriageDocument): TriageDocument {
    const { run: identity, own, secrets } = this.#sources;
    const clusters = document.clusters.map((cluster) => this.#annotated(cluster));
    const causeById = new Map(this.#causes.map((cause) => [cause.id, cause]));
    this.causes = clusters
      .slice(0, HISTORY_LIMITS.causesPerRun)
      .map((cluster) => pastCauseOf(cluster, causeById.get(cluster.id) as Cause));
    const causeIds = new Map(
      this.#causes.flatMap(({ id, cases }) =>
        cases.flatMap(({ finding, alike }) => [finding, ...alike].map((one) => [identityOf(one), id] as const)),
      ),
    );
    // Triaged again, it keeps its place among the runs.
    const at = own.runs.find(({ id }) => id === identity.id)?.at ?? identity.at;
    const diagnosed = {
      failures,
      causes: this.causes,
      causeIdOf: (failure: Failure) => causeIds.get(identityOf(failure)),
    };
    const latest = historyOfRun({ ...identity, at }, this.#tally ?? new Tally(run, this.#keyOf), diagnosed);
    // One that is dated ahead would otherwise win over the reply that replaces it.
    const replies = own.replies?.filter((cached) => isFresh(cached, identity.at));
    this.history = mergeHistories([
      { ...own, replies },
      { ...latest, replies: this.#replies },
    ]);

    const { clusters: _, notes, ...rest } = document;
    return {
      ...rest,
      sinceLastPush: redactDeep(sinceLastPush(this.history, identity.id), secrets),
      notes: [...notes, ...redactDeep(this.#sources.notes ?? [], secrets), ...(this.#recollection?.notes ?? [])],
      clusters,
    };
  }

  /** Stored titles were redacted by a run that may have known fewer secrets. */
  #annotated(plain: Cluster): Cluster {
    const cluster = this.#recollection?.annotate(plain) ?? plain;
    return { ...cluster, neighbours: redactDeep(cluster.neighbours, this.#sources.secrets) };
  }
}
