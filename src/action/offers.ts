import { type GitHubError, onGitHubError } from '../adapters/github/github-error.ts';
import { ownLogin } from '../adapters/github/own-login.ts';
import { propose, pullRequestsInto, readText } from '../adapters/github/proposals.ts';
import { createReview, listPatches, listReviews } from '../adapters/github/reviews.ts';
import type { CauseJson } from '../document/schema.ts';
import { fitsInFence } from '../outputs/markup.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { log } from './log.ts';
import type { Step } from './step.ts';
import { isShownIn, type LineEdit, lineEditsOf, withEdits } from '../stale-tests/line-edits.ts';
import { offeredIn, offerText, suggestionOf } from '../outputs/offer.ts';

/** Each is a notification for the author. The next run offers the rest. */
const MOST_OFFERS = 5;
const MOST_SUGGESTIONS = 20;

type Pull = Readonly<{ number: number; branch: string; fromFork: boolean }>;

const warn = (reason: string) => void log.warning(`A fix could not be offered: ${reason}`);

function explain(error: GitHubError, permission: string, { job }: Step, { fromFork }: Omit<Pull, 'branch'>): string {
  if (error.denied && fromFork && job.eventName === 'pull_request')
    return `a fork's token lacks \`${permission}\`. Run Faultline from a \`workflow_run\` workflow instead.`;
  return /not permitted to create/i.test(error.message)
    ? 'workflows may not open pull requests here. Allow it under Settings, Actions, General.'
    : error.explain(permission);
}

/** By an edit's id, the review or pull request that has offered it, whatever became of that. */
async function earlierOffers({ client }: Step, { number, branch, fromFork }: Pull): Promise<Map<string, string>> {
  const posts = [...(await listReviews(client, number)), ...(fromFork ? [] : await pullRequestsInto(client, branch))];
  const marked = posts.filter(({ body }) => offeredIn(body, number).length > 0);
  if (marked.length === 0) return new Map();
  // Anyone can paste the marker.
  const isOwn = await ownLogin(client);
  const own = marked.filter(({ author }) => isOwn(author));
  return new Map(own.flatMap(({ body, url }) => offeredIn(body, number).map((id) => [id, url] as const)));
}

async function asPullRequest(step: Step, pull: Pull, edits: readonly LineEdit[], title: string, body: string) {
  const { client, target } = step;
  if (pull.fromFork) return warn('its lines are outside the diff, and Faultline cannot open a pull request in a fork.');
  const files = new Map<string, string>();
  for (const [path, own] of groupBy(edits, (edit) => edit.path)) {
    const text = withEdits(await readText(client, path, target.head), own);
    if (text === undefined) return warn('the file on GitHub is not the one that was read.');
    files.set(path, text);
  }
  const branch = `faultline/fix-${pull.number}-${shortHash([target.head, ...edits.map(({ id }) => id)].join(), 8)}`;
  return propose(client, { parent: target.head, base: pull.branch, branch, files, title, body });
}

/** Returns the offer's address. */
function offer(
  step: Step,
  pull: Pull,
  cluster: CauseJson,
  edits: readonly LineEdit[],
  diffs: ReadonlyMap<string, string>,
) {
  const { client, target, inputs } = step;
  const text = offerText(cluster, edits, pull.number, inputs.language);
  const refused = (permission: string) => onGitHubError((error) => warn(explain(error, permission, step, pull)));
  const canSuggest = ({ path, line, after }: LineEdit) => isShownIn(diffs.get(path) ?? '', line) && fitsInFence(after);
  if (edits.length > MOST_SUGGESTIONS || !edits.every(canSuggest))
    return asPullRequest(step, pull, edits, text.title, text.pullRequest).catch(
      refused('contents: write` or `pull-requests: write'),
    );
  const comments = edits.map((edit) => ({ path: edit.path, line: edit.line, body: suggestionOf(edit) }));
  return createReview(client, pull.number, { commit: target.head, body: text.review, comments }).catch(
    refused('pull-requests: write'),
  );
}

async function offerEach(step: Step, pull: Pull, clusters: readonly CauseJson[]): Promise<Map<string, string>> {
  const offered = await earlierOffers(step, pull);
  const urls = new Map<string, string>();
  let diffs: ReadonlyMap<string, string> | undefined;
  let offers = 0;
  for (const cluster of clusters) {
    const edits = lineEditsOf(cluster.fix?.diff ?? '');
    const fresh = edits.filter(({ id }) => !offered.has(id));
    if (fresh.length > 0 && offers++ < MOST_OFFERS) {
      diffs ??= await listPatches(step.client, pull.number);
      // What was verified is the whole patch.
      const fix = cluster.fix && { ...cluster.fix, verified: cluster.fix.verified && fresh.length === edits.length };
      const url = await offer(step, pull, { ...cluster, fix }, fresh, diffs);
      if (url) log.info(`Offered a fix: ${url}`);
      if (url) for (const { id } of fresh) offered.set(id, url);
    }
    const url = offered.get((fresh[0] ?? edits[0])?.id ?? '');
    if (url) urls.set(cluster.id, url);
  }
  return urls;
}

/** By cluster id, where each patch is offered. Whatever GitHub refuses is a warning. */
export function makeOffers(step: Step, pull: Omit<Pull, 'branch'>, clusters: readonly CauseJson[]) {
  const { octokit, repo } = step.client;
  return octokit.rest.pulls
    .get({ ...repo, pull_number: pull.number })
    .then(({ data: { state, head } }) => {
      if (state === 'closed') return warn('the pull request is closed.');
      if (head.sha !== step.target.head) return warn('the pull request has moved on since this run.');
      return offerEach(step, { ...pull, branch: head.ref }, clusters);
    })
    .catch(onGitHubError((error) => warn(explain(error, 'pull-requests: write', step, pull))));
}
