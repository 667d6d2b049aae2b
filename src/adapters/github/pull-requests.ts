import type { Client } from './client.ts';

export type PullRequest = Readonly<{
  number: number;
  title: string;
  body: string;
  base: string;
  baseBranch: string;
  head: string;
  branch: string;
  headRepositoryId?: number;
  open: boolean;
  merged: boolean;
  fromFork: boolean;
}>;

export type ApiPullRequest = {
  number: number;
  state?: string;
  merged_at?: string | null;
  title?: string;
  body?: string | null;
  base: { sha: string; ref: string; repo?: { id: number } };
  head: { sha: string; ref: string; repo?: { id: number } | null };
};

export const toPullRequest = (pull: ApiPullRequest): PullRequest => ({
  number: pull.number,
  title: pull.title ?? '',
  body: pull.body ?? '',
  base: pull.base.sha,
  baseBranch: pull.base.ref,
  head: pull.head.sha,
  branch: pull.head.ref,
  headRepositoryId: pull.head.repo?.id,
  open: pull.state !== 'closed',
  merged: Boolean(pull.merged_at),
  fromFork: pull.head.repo?.id !== pull.base.repo?.id,
});

export async function getPullRequest({ octokit, repo }: Client, number: number): Promise<PullRequest> {
  return toPullRequest((await octokit.rest.pulls.get({ ...repo, pull_number: number })).data);
}

/** The pull requests from one branch, newest first. For a fork, no other lookup finds them. */
export async function pullRequestsFrom({ octokit, repo }: Client, owner: string, branch: string) {
  const { data } = await octokit.rest.pulls.list({ ...repo, head: `${owner}:${branch}`, state: 'all', per_page: 100 });
  return data.map(toPullRequest);
}

/** The pull requests that hold a commit, merged ones too. */
export async function pullRequestsWith({ octokit, repo }: Client, sha: string) {
  const { data } = await octokit.rest.repos.listPullRequestsAssociatedWithCommit({ ...repo, commit_sha: sha });
  return data.map(toPullRequest);
}
