import type { Client } from './client.ts';

export type BranchRun = Readonly<{ id: number; commit: string; at: string; name: string; path?: string }>;

/** A run's `path` can end in `@ref`. */
export const workflowFileOf = ({ path }: { path?: string }): string | undefined => path?.split('@')[0];

/** The latest finished runs that a push to the repository's own branch started, newest first. */
export async function pushRunsOf({ octokit, repo }: Client, branch: string): Promise<BranchRun[]> {
  const { data } = await octokit.rest.actions.listWorkflowRunsForRepo({
    ...repo,
    branch,
    event: 'push',
    status: 'completed',
    per_page: 100,
  });
  return data.workflow_runs
    .filter((run) => run.head_repository?.id === run.repository.id)
    .filter(({ conclusion }) => conclusion === 'success' || conclusion === 'failure')
    .map((run) => ({
      id: run.id,
      commit: run.head_sha,
      at: run.created_at,
      name: run.name ?? '',
      path: workflowFileOf(run),
    }));
}
