import { onGitHubError } from '../../adapters/github/github-error.ts';
import { baseOfMerge, lineageOf } from '../../adapters/github/lineage.ts';
import { checkedOutCommit } from '../../adapters/github/workspace.ts';
import type { Repository } from '../../domain/repository.ts';
import { type Lineage, NO_HISTORY } from '../../history/history.ts';
import type { Past } from '../../history/store.ts';
import { say } from '../../messages/message.ts';
import { quote } from '../../text/text.ts';
import type { Step } from '../step.ts';
import { historyFromReports } from './base-reports.ts';
import type { Loaded } from './load.ts';

export const NO_PAST: Past = { history: NO_HISTORY, lineages: [] };

/** The commits of the base branch that the tested code may have been built on. */
async function testedBases({ client, job, target }: Step, repository: Repository): Promise<string[]> {
  if (target.base === undefined) return target.event === 'schedule' ? [target.head] : [];
  const mergeBase = (await repository.change())?.base;
  if (!mergeBase) return [];
  if (!target.event.startsWith('pull_request') || checkedOutCommit(job.workspace) === target.head) return [mergeBase];
  const merged = job.eventName === 'pull_request' && (await baseOfMerge(client, job.sha, target.head));
  // With the merge unknown, it was made on one of these or on something between them.
  return merged ? [merged] : [...new Set([target.base, mergeBase])];
}

function lineagesOf(step: Step, repository: Repository): Promise<Lineage[]> {
  return testedBases(step, repository)
    .then((bases) => Promise.all(bases.map((base) => lineageOf(step.client, base))))
    .catch(
      onGitHubError((error) => {
        step.note(error.explain(say.github.baseCommitsNotRead, 'contents: read'));
        return [];
      }),
    );
}

/** The history of the branch that the change goes into or, where that has none, of the default branch. */
export async function pastOf(
  step: Step,
  repository: Repository,
  loadBranch: (branch: string) => Promise<Loaded>,
): Promise<Past> {
  const { pullRequest, branch: pushed, defaultBranch } = step.target;
  const branch = pullRequest?.baseBranch ?? pushed ?? defaultBranch;
  if (branch === undefined) return NO_PAST;
  const own = await loadBranch(branch);
  if (own.state === 'unreadable') return NO_PAST;
  const { history, state } = own.state !== 'read' && defaultBranch ? await loadBranch(defaultBranch) : own;
  const lineages = await lineagesOf(step, repository);
  if (state === 'read') return { history, lineages };

  const hasExpired = own.state === 'expired';
  const [lineage] = lineages;
  const fromReports =
    lineage && (await historyFromReports(step, branch, lineage).catch(onGitHubError(() => undefined)));
  if (fromReports) step.note(say.history.reportStandsIn(quote(branch), hasExpired));
  // Enterprise Server takes no record, so no run on `push` would help there.
  else if (pushed === undefined && step.inputs.baselinePaths.length === 0 && !step.job.isEnterpriseServer)
    step.note(say.history.baseUnknown(quote(branch), hasExpired));
  return fromReports ? { history: fromReports, lineages } : NO_PAST;
}
