// When a push breaks a branch, finds the pull request that it merged, and tells it.
import { OwnComment } from '../adapters/github/comment.ts';
import { onGitHubError } from '../adapters/github/github-error.ts';
import { pullRequestsWith } from '../adapters/github/pull-requests.ts';
import type { CauseJson, TriageDocument } from '../document/schema.ts';
import { say } from '../messages/message.ts';
import type { RunContext } from '../outputs/context.ts';
import { renderBaseBreak } from '../outputs/markdown.ts';
import { isAside, isShownOurs } from '../outputs/wording.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { groupBy } from '../text/collections.ts';
import { log } from './log.ts';
import type { Step } from './step.ts';

/** Each costs an API call. */
const MOST_COMMITS = 3;
const MOST_BYTES = 60_000;

const warn = onGitHubError(
  (error) => void log.warning(`${error.explain(say.github.mergedPullNotTold, 'pull-requests: write')}`),
);

/** An undecided failure has only the push to go by, and only if the commit before it passed. */
function commitOf(cause: CauseJson, { change, sinceLastPush }: TriageDocument): string | undefined {
  if (cause.fromChange) return cause.suspects[0]?.commit ?? change?.head;
  const isNew = cause.onBase === 'passes' && sinceLastPush?.commit === change?.base;
  return cause.fromChange === null && isNew ? change?.head : undefined;
}

/** By cluster id. */
export async function mergedPullsOf({ client, target }: Step, document: TriageDocument): Promise<Map<string, number>> {
  const pulls = new Map<string, number>();
  if (target.event !== 'push' || target.branch === undefined) return pulls;
  const byCommit = groupBy(
    document.clusters.filter((cause) => !isAside(cause) && commitOf(cause, document)),
    (cause) => commitOf(cause, document) as string,
  );
  for (const [commit, causes] of [...byCommit].slice(0, MOST_COMMITS)) {
    const found = await pullRequestsWith(client, commit).catch(onGitHubError(() => []));
    const pull = found.find(({ merged, baseBranch }) => merged && baseBranch === target.branch);
    if (pull) for (const { id } of causes) pulls.set(id, pull.number);
  }
  return pulls;
}

/** Once for each pull request, whatever job or attempt finds it, and only for a cause that is shown to be its own. */
export async function tellMergedPulls(step: Step, document: Redacted<TriageDocument>, context: RunContext) {
  const marker = '<!-- faultline-base-break:v1 -->';
  const byPull = groupBy(document.clusters.filter(isShownOurs), ({ id }) => context.mergedPulls?.get(id));
  for (const [number, clusters] of byPull) {
    if (number === undefined) continue;
    const comments = new OwnComment(step.client, number, (body) => body.startsWith(marker));
    const tell = async () => {
      if ((await comments.findAll()).length > 0) return;
      const text = renderBaseBreak({ ...document, clusters }, step.target.branch ?? '', context, MOST_BYTES);
      log.info(`Told the pull request: ${await comments.create(`${marker}\n${text}`)}`);
      // Another job may have found the same break at the same time.
      for (const copy of (await comments.findAll()).slice(1)) await comments.delete(copy);
    };
    await tell().catch(warn);
  }
}
