import { workflowFileOf } from '../adapters/github/branch-runs.ts';
import type { Client } from '../adapters/github/client.ts';
import { onGitHubError } from '../adapters/github/github-error.ts';
import {
  type ApiPullRequest,
  getPullRequest,
  type PullRequest,
  pullRequestsFrom,
  pullRequestsWith,
  toPullRequest,
} from '../adapters/github/pull-requests.ts';
import { type Message, say } from '../messages/message.ts';
import type { Job, Workflow } from './job.ts';

/** What was tested, and where its triage goes. */
export type Target = Readonly<{
  subject: 'pull request' | 'push' | 'change';
  /** The check run goes here, and lines are this commit's. */
  head: string;
  /** A commit or a branch. Undefined when there is nothing to compare with. */
  base?: string;
  pullRequest?: PullRequest;
  /** Head is a merge queue's commit, so never the pull request's own head. */
  queued?: boolean;
  /** The repository's own branch, when head is its commit and no pull request's. The run joins its history. */
  branch?: string;
  defaultBranch?: string;
  /** The run that holds the reports, its workflow, and the event that started it. */
  runId: number;
  attempt: number;
  workflow: Workflow;
  event: string;
}>;

type Payload = {
  repository?: { id?: number; default_branch?: string };
  pull_request?: ApiPullRequest;
  merge_group?: { head_sha: string; head_ref: string; base_sha: string };
  workflow_run?: WorkflowRun;
  before?: string;
  ref?: string;
};

type WorkflowRun = {
  id: number;
  name?: string;
  path?: string;
  run_attempt?: number;
  event: string;
  head_sha: string;
  head_branch: string | null;
  head_repository?: { id?: number; owner: { login: string } } | null;
  check_suite_id?: number;
};

type Tested = Omit<Target, 'runId' | 'attempt' | 'workflow' | 'event'>;
type Lookup = Readonly<{
  client: Client;
  repositoryId?: number;
  defaultBranch?: string;
  note: (note: Message) => void;
}>;

const QUEUE_BRANCH = /gh-readonly-queue\/.+\/pr-(\d+)-([0-9a-f]+)$/;

export async function findTarget(job: Job, client: Client, note: (note: Message) => void): Promise<Target> {
  const payload = job.payload as Payload;
  const defaultBranch = payload.repository?.default_branch;
  const lookup = { client, note, defaultBranch, repositoryId: payload.repository?.id };
  const { workflow_run: run, merge_group: group, pull_request: pull } = payload;
  const thisRun = {
    runId: job.runId,
    attempt: job.attempt,
    workflow: job.workflow,
    event: job.eventName,
    defaultBranch,
  };

  if (job.eventName === 'workflow_run' && run) {
    const workflow = { name: run.name ?? '', path: workflowFileOf(run) };
    const thatRun = { runId: run.id, attempt: run.run_attempt ?? 1, workflow, event: run.event };
    return { ...(await ofWorkflowRun(lookup, run)), ...thatRun, defaultBranch };
  }
  if (group) return { ...(await ofQueue(lookup, group.head_sha, group.head_ref, group.base_sha)), ...thisRun };
  if (pull) return { ...ofPullRequest(toPullRequest(pull), pull.head.sha), ...thisRun };
  if (job.eventName === 'push') {
    const branch = /^refs\/heads\/(.+)/.exec(payload.ref ?? '')?.[1];
    return { ...(await ofPush(lookup, job.sha, branch, payload.before)), ...thisRun };
  }
  // A schedule always runs on the default branch, which its payload need not name.
  const scheduled = job.eventName === 'schedule' ? (defaultBranch ?? job.refName) : undefined;
  return { subject: 'change', head: job.sha, branch: scheduled, ...thisRun };
}

const ofPullRequest = (pullRequest: PullRequest, head: string): Tested => ({
  subject: 'pull request',
  head,
  base: pullRequest.base,
  pullRequest,
});

const noPullRequest = ({ note }: Lookup) =>
  onGitHubError((error) => void note(error.explain(say.github.pullRequestNotFound, 'pull-requests: read')));

/** Everything here comes from GitHub. A fork controls its run's artifacts, so no number is ever taken from those. */
async function ofWorkflowRun(lookup: Lookup, run: WorkflowRun): Promise<Tested> {
  const { client, note } = lookup;
  const { head_sha: head, head_branch: branch } = run;
  if (run.event === 'merge_group') return ofQueue(lookup, head, branch ?? '');
  const ownBranch = branch && run.head_repository?.id === lookup.repositoryId ? branch : undefined;
  if (run.event === 'push') return ofPush(lookup, head, ownBranch, await commitBeforePush(lookup, run));
  if (run.event === 'schedule') return { subject: 'change', head, branch: ownBranch };
  if (!run.event.startsWith('pull_request')) return { subject: 'change', head };

  const owner = run.head_repository?.owner.login;
  const pulls = owner && branch ? await pullRequestsFrom(client, owner, branch).catch(noPullRequest(lookup)) : [];
  const atHead = pulls?.filter((pull) => pull.head === head) ?? [];
  // One that has moved on still gives the base. The comment checks the head again before it writes.
  const pull = atHead.find(({ open }) => open) ?? atHead[0] ?? pulls?.find(({ open }) => open);
  if (pull) return ofPullRequest(pull, head);
  if (pulls) note(say.github.noPullRequest);
  return { subject: 'change', head };
}

/** A `workflow_run` payload lacks the `before` of a push, but the run's check suite has it. */
async function commitBeforePush({ client, note }: Lookup, run: WorkflowRun): Promise<string | undefined> {
  if (run.check_suite_id === undefined) return undefined;
  return client.octokit.rest.checks.getSuite({ ...client.repo, check_suite_id: run.check_suite_id }).then(
    ({ data }) => data.before ?? undefined,
    onGitHubError((error) => void note(error.explain(say.github.pushStartUnknown, 'checks: read'))),
  );
}

async function ofQueue(lookup: Lookup, head: string, branch: string, base?: string): Promise<Tested> {
  const [, number, baseInName] = QUEUE_BRANCH.exec(branch) ?? [];
  const pullRequest = number
    ? await getPullRequest(lookup.client, Number(number)).catch(noPullRequest(lookup))
    : undefined;
  return {
    subject: pullRequest ? 'pull request' : 'change',
    head,
    base: base ?? baseInName,
    pullRequest,
    queued: true,
  };
}

async function ofPush(lookup: Lookup, head: string, branch?: string, before?: string): Promise<Tested> {
  const isSideBranch = branch !== undefined && branch !== lookup.defaultBranch;
  if (isSideBranch) {
    const pulls = await pullRequestsWith(lookup.client, head).catch(noPullRequest(lookup));
    const pull = pulls?.find((candidate) => candidate.open && candidate.branch === branch);
    if (pull) return ofPullRequest(pull, head);
  }
  // The first push to a branch has forty zeros for `before`.
  const base = before && /[^0]/.test(before) ? before : isSideBranch ? lookup.defaultBranch : undefined;
  return { subject: 'push', head, base, branch };
}
