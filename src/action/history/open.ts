import type { Repository } from '../../domain/repository.ts';
import { artifactOfBranch, artifactOfPullRequest, type HistoryArtifact } from '../../history/artifact.ts';
import { NO_HISTORY } from '../../history/history.ts';
import { mergeHistories } from '../../history/merge.ts';
import type { RunRecord } from '../../history/record-run.ts';
import type { HistoryStore } from '../../history/store.ts';
import { memoize } from '../../text/collections.ts';
import { optional } from '../optional.ts';
import type { Step } from '../step.ts';
import { correctionsFor, correctionsMergedBy } from './corrections.ts';
import { loadHistory } from './load.ts';
import { NO_PAST, pastOf } from './past.ts';
import { saveHistory } from './save.ts';

export type StepHistory = Readonly<{
  store: HistoryStore;
  /** The records that this run joins could be read, if there are any. */
  isWhole: boolean;
  /** With no record of this run, the earlier ones are stored again. It only warns when it fails. */
  save(record: RunRecord | undefined): Promise<void>;
}>;

/** Undefined for a run that may have tested anything, such as one started by hand. */
function ownArtifact({ target: { pullRequest, branch }, inputs: { commentTag } }: Step): HistoryArtifact | undefined {
  if (pullRequest) return artifactOfPullRequest(pullRequest.number, commentTag);
  return branch === undefined ? undefined : artifactOfBranch(branch, commentTag);
}

export async function openHistory(step: Step, repository: Repository): Promise<StepHistory> {
  const { runId, attempt, head, pullRequest } = step.target;
  const now = new Date().toISOString();
  const artifact = ownArtifact(step);
  const loadBranch = memoize((branch: string) => loadHistory(step, artifactOfBranch(branch, step.inputs.commentTag)));
  const orElse = async <T>(fallback: T, work: () => T | Promise<T>) =>
    (await optional('History could not be read', work)) ?? fallback;
  const loadOwn = () => artifact && ('branch' in artifact ? loadBranch(artifact.branch) : loadHistory(step, artifact));
  const own = await orElse(undefined, loadOwn);
  const corrections = await orElse([], () => correctionsMergedBy(step, now));
  const id = `${runId}.${attempt}`;
  const store: HistoryStore = {
    run: { id, at: now, commit: head, change: pullRequest && `#${pullRequest.number}` },
    own: mergeHistories([own?.history ?? NO_HISTORY, { ...NO_HISTORY, corrections }]),
    past: () => orElse(NO_PAST, () => pastOf(step, repository, loadBranch)),
    corrections: (clusters) => orElse([], () => correctionsFor(step, clusters)),
  };
  return {
    store,
    isWhole: own !== undefined && own.state !== 'unreadable',
    save: async (record) => artifact && saveHistory(step, artifact, record?.history ?? store.own, { id, now }),
  };
}
