import { git } from './git.ts';
import type { Pull } from './pull-routes.ts';
import { type FakeGitHub, REPOSITORY } from './server.ts';

/** What starts a workflow: `GITHUB_EVENT_NAME`, `GITHUB_SHA` and the event file. */
export type Event = { name: string; sha: string; payload: object };

function mergeCommit({ gitDir }: FakeGitHub, { base, head, number }: Pull, ref: string) {
  const tree = git(gitDir, 'merge-tree', '--write-tree', base.sha, head.sha);
  const sha = git(gitDir, 'commit-tree', tree, '-p', base.sha, '-p', head.sha, '-m', `Merge pull request #${number}`);
  git(gitDir, 'update-ref', ref, sha);
  return sha;
}

const pullPayload = (pull: Pull) => structuredClone({ action: 'synchronize', number: pull.number, pull_request: pull });

export const pullRequestEvent = (github: FakeGitHub, pull: Pull): Event => ({
  name: 'pull_request',
  sha: mergeCommit(github, pull, `refs/pull/${pull.number}/merge`),
  payload: pullPayload(pull),
});

export const pullRequestTargetEvent = (pull: Pull): Event => ({
  name: 'pull_request_target',
  sha: pull.base.sha,
  payload: pullPayload(pull),
});

export const pushEvent = ({ before = '0'.repeat(40), after, branch = 'main' }): Event => ({
  name: 'push',
  sha: after,
  payload: { before, after, ref: `refs/heads/${branch}` },
});

export const queueBranch = (pull: Pull) => `gh-readonly-queue/main/pr-${pull.number}-${pull.base.sha}`;

export function mergeGroupEvent(github: FakeGitHub, pull: Pull): Event {
  const head_ref = `refs/heads/${queueBranch(pull)}`;
  const sha = mergeCommit(github, pull, head_ref);
  const merge_group = { head_sha: sha, head_ref, base_sha: pull.base.sha, base_ref: 'refs/heads/main' };
  return { name: 'merge_group', sha, payload: { action: 'checks_requested', merge_group } };
}

/** The end of run `id`. As for a fork, the payload names no pull request. */
export const workflowRunEvent = ({ id, defaultBranchSha, head, event = 'pull_request', ...rest }): Event => ({
  name: 'workflow_run',
  sha: defaultBranchSha,
  payload: {
    action: 'completed',
    workflow_run: {
      id,
      event,
      run_attempt: 1,
      head_sha: head.sha,
      head_branch: head.ref,
      head_repository: head.repo ?? REPOSITORY,
      pull_requests: [],
      ...rest,
    },
  },
});
