import type { SinceLastPush } from '../document/past.ts';
import type { CauseJson } from '../document/schema.ts';
import { type Cause, failuresIn } from '../domain/case.ts';
import { type Failure, identityOf } from '../domain/failure.ts';
import type { Run } from '../domain/run.ts';
import type { Message } from '../messages/message.ts';
import { HISTORY_LIMITS, type History, type PastCause } from './history.ts';
import { sinceLastPush } from './last-push.ts';
import { isFresh, mergeHistories } from './merge.ts';
import { historyOfRun, pastCauseOf } from './past-run.ts';
import type { HistoryStore } from './store.ts';

export type RunRecord = Readonly<{
  /** The store's own history, with this run. */
  history: History;
  /** This run's causes as history keeps them, the most urgent first. */
  causes: readonly PastCause[];
  sinceLastPush?: SinceLastPush;
  notes: readonly Message[];
}>;

type Diagnosis = Readonly<{
  /** The most urgent first, and `clusters` in the same order. */
  causes: readonly Cause[];
  clusters: readonly CauseJson[];
  /** A model's new replies, by their keys in the cache. */
  replies?: ReadonlyMap<string, string>;
}>;

export function recordRun(
  { run: identity, own, notes = [] }: HistoryStore,
  run: Run,
  failures: readonly Failure[],
  diagnosis: Diagnosis,
  secrets: readonly string[],
): RunRecord {
  const causes = diagnosis.causes
    .slice(0, HISTORY_LIMITS.causesPerRun)
    .map((cause, index) => pastCauseOf(diagnosis.clusters[index] as CauseJson, cause, secrets));
  const causeIds = new Map(
    diagnosis.causes.flatMap((cause) => failuresIn(cause).map((failure) => [identityOf(failure), cause.id] as const)),
  );
  // Triaged again, it keeps its place among the runs.
  const at = own.runs.find(({ id }) => id === identity.id)?.at ?? identity.at;
  const causeIdOf = (failure: Failure) => causeIds.get(identityOf(failure));
  const latest = historyOfRun({ ...identity, at }, run, { failures, causes, causeIdOf }, secrets);
  const replies = [...(diagnosis.replies ?? [])]
    .filter(([, reply]) => reply.length <= HISTORY_LIMITS.cachedReplyCharacters)
    .map(([key, reply]) => ({ key, at: identity.at, reply }));
  const history = mergeHistories([
    // A reply that is dated ahead would otherwise win over the one that replaces it.
    { ...own, replies: own.replies?.filter((cached) => isFresh(cached, identity.at)) },
    { ...latest, replies },
  ]);
  return { history, causes, sinceLastPush: sinceLastPush(history, identity.id), notes };
}
