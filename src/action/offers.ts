import { onGitHubError } from '../adapters/github/github-error.ts';
import { ownLogin } from '../adapters/github/own-login.ts';
import { createPullRequest, pullRequestsInto, readText } from '../adapters/github/proposals.ts';
import { getPullRequest } from '../adapters/github/pull-requests.ts';
import { createReview, listPatches, listReviews } from '../adapters/github/reviews.ts';
import type { CauseJson, TriageDocument } from '../document/schema.ts';
import type { RunContext } from '../outputs/context.ts';
import { fitsInFence } from '../outputs/markup.ts';
import { offeredIn, offerText, suggestionOf } from '../outputs/offer.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { isShownIn, type LineEdit, lineEditsOf, withEdits } from '../stale-tests/line-edits.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { log } from './log.ts';
import { explainRefusal, type Step } from './step.ts';

/** Each is a notification for the author. The next run offers the rest. */
const MOST_OFFERS = 5;
const MOST_SUGGESTIONS = 20;

type Pull = Readonly<{ number: number; branch: string; fromFork: boolean }>;

const SETBACK = 'A fix could not be offered';

const warn = (reason: string) => void log.warning(`${SETBACK}: ${reason}`);

const refused = (step: Step, permission: string) =>
  onGitHubError((error) =>
    /not permitted to create/i.test(error.message)
      ? warn('workflows may not open pull requests here. Allow it under Settings, Actions, General.')
      : void log.warning(`${explainRefusal(step, error, SETBACK, permission)}`),
  );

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
  return createPullRequest(client, { parent: target.head, base: pull.branch, branch, files, title, body });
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
  const canSuggest = ({ path, line, after }: LineEdit) => isShownIn(diffs.get(path) ?? '', line) && fitsInFence(after);
  if (edits.length > MOST_SUGGESTIONS || !edits.every(canSuggest))
    return asPullRequest(step, pull, edits, text.title, text.pullRequest).catch(
      refused(step, 'contents: write` or `pull-requests: write'),
    );
  const comments = edits.map((edit) => ({ path: edit.path, line: edit.line, body: suggestionOf(edit) }));
  return createReview(client, pull.number, { commit: target.head, body: text.review, comments }).catch(
    refused(step, 'pull-requests: write'),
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

/** Offers the patches for stale tests on the pull request, if the workflow asks for that. A refusal is a warning. */
export async function offerFixes(step: Step, { clusters }: Redacted<TriageDocument>): Promise<RunContext['fixUrls']> {
  const { pullRequest, queued, head } = step.target;
  const stale = clusters.filter(({ fix, verdict }) => fix && verdict === 'drift');
  if (!step.inputs.suggestFixes || !pullRequest || queued || stale.length === 0) return undefined;
  return getPullRequest(step.client, pullRequest.number)
    .then((now) => {
      if (!now.open) return warn('the pull request is closed.');
      if (now.head !== head) return warn('the pull request has moved on since this run.');
      return offerEach(step, { ...pullRequest, branch: now.branch }, stale);
    })
    .catch(refused(step, 'pull-requests: write'));
}
