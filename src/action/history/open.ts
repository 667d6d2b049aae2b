import type { Repository } from '../../domain/ports.ts';
import { NO_HISTORY } from '../../history/history.ts';
import { Memory } from '../../history/store.ts';
import { mergeHistories } from '../../history/stored.ts';
import { memoize } from '../../text/collections.ts';
import { secrets } from '../log.ts';
import { optional } from '../optional.ts';
import type { Step } from '../step.ts';
import { branchShelf, ownShelf } from './artifacts.ts';
import { correctionsFor, correctionsMergedBy } from './corrections.ts';
import { loadShelf } from './load.ts';
import { NO_PAST, pastOf } from './past.ts';
import { packShelf } from './save.ts';

export type StepHistory = Readonly<{
  memory: Memory;
  /** Starts to pack the record, once the triage has added this run to it. Returns the work that uploads it. */
  pack(): () => Promise<void>;
}>;

export async function openHistory(step: Step, repository: Repository): Promise<StepHistory> {
  const { runId, attempt, head, pullRequest } = step.target;
  const now = new Date().toISOString();
  const shelf = ownShelf(step);
  const loadBranch = memoize((branch: string) => loadShelf(step, branchShelf(step, branch)));
  const orElse = async <T>(fallback: T, work: () => T | Promise<T>) =>
    (await optional('History could not be read', work)) ?? fallback;
  const [own, corrections] = await Promise.all([
    shelf && orElse(undefined, () => ('branch' in shelf ? loadBranch(shelf.branch) : loadShelf(step, shelf))),
    orElse([], () => correctionsMergedBy(step, now)),
  ]);
  const id = `${runId}.${attempt}`;
  const memory = new Memory({
    run: { id, at: now, commit: head, change: pullRequest && `#${pullRequest.number}` },
    own: mergeHistories([own?.history ?? NO_HISTORY, { ...NO_HISTORY, corrections }]),
    past: () => orElse(NO_PAST, () => pastOf(step, repository, loadBranch)),
    corrections: (clusters) => orElse([], () => correctionsFor(step, clusters)),
    secrets: secrets(),
  });
  return { memory, pack: () => (shelf ? packShelf(step, shelf, memory.history, { id, now }) : async () => {}) };
}
