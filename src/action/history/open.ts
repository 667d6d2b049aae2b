import type { Repository } from '../../domain/repository.ts';
import { NO_HISTORY } from '../../history/history.ts';
import type { RunRecord } from '../../history/record-run.ts';
import type { HistoryStore } from '../../history/store.ts';
import { mergeHistories } from '../../history/stored.ts';
import { memoize } from '../../text/collections.ts';
import { optional } from '../optional.ts';
import type { Step } from '../step.ts';
import { branchShelf, ownShelf } from '../../history/artifact.ts';
import { correctionsFor, correctionsMergedBy } from './corrections.ts';
import { loadShelf } from './load.ts';
import { NO_PAST, pastOf } from './past.ts';
import { saveShelf } from './save.ts';

export type StepHistory = Readonly<{
  store: HistoryStore;
  /** With no record of this run, the earlier ones are stored again. It only warns when it fails. */
  save(record: RunRecord | undefined): Promise<void>;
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
  const store: HistoryStore = {
    run: { id, at: now, commit: head, change: pullRequest && `#${pullRequest.number}` },
    own: mergeHistories([own?.history ?? NO_HISTORY, { ...NO_HISTORY, corrections }]),
    past: () => orElse(NO_PAST, () => pastOf(step, repository, loadBranch)),
    corrections: (clusters) => orElse([], () => correctionsFor(step, clusters)),
  };
  return { store, save: async (record) => shelf && saveShelf(step, shelf, record?.history ?? store.own, { id, now }) };
}
