import type { Message } from '../messages/message.ts';
import type { Correction, History, Lineage, PastRun } from './history.ts';
import { isFresh } from './merge.ts';

export type RunIdentity = Pick<PastRun, 'id' | 'at' | 'commit' | 'change'>;

export type Past = Readonly<{
  history: History;
  /** One for each commit that the change may have been tested on top of. None when there is no change. */
  lineages: readonly Lineage[];
  /** What is missing from it, for the document. */
  notes?: readonly Message[];
}>;

/** What one triage can read of earlier runs. The caller stores the record that the triage returns. */
export type HistoryStore = Readonly<{
  run: RunIdentity;
  /** The history that this run joins. */
  own: History;
  /** The base branch's past. Only a run with a failure asks for it, or for corrections. */
  past(): Promise<Past>;
  /** Those for these causes, oldest first, by people who are entitled to make them. */
  corrections?(causes: readonly string[]): Promise<readonly Correction[]>;
  /** What was amiss with the records, for the document. */
  notes?: readonly Message[];
}>;

/** Only from the history that this run joins, so that a pull request's replies reach no other. */
export const cachedReply = ({ own, run }: HistoryStore, key: string): string | undefined =>
  own.replies?.findLast((cached) => cached.key === key && isFresh(cached, run.at))?.reply;
