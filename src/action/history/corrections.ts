import { OwnComment } from '../../adapters/github/comment.ts';
import { commentsByPeople, hasWriteAccess } from '../../adapters/github/commenters.ts';
import { onGitHubError } from '../../adapters/github/github-error.ts';
import { pullRequestsWith } from '../../adapters/github/pull-requests.ts';
import { readCommentState } from '../../history/comment-state.ts';
import { type Command, commandsIn, correctionsOf, keptCorrections } from '../../history/corrections.ts';
import type { Correction, KeptCorrection } from '../../history/history.ts';
import { say } from '../../messages/message.ts';
import { hasMarker } from '../../publish/marker.ts';
import { log } from '../log.ts';
import type { Step } from '../step.ts';

/** Each costs an API call. */
const MOST_AUTHORS = 5;

type Posted = Command & Readonly<{ isAssociated: boolean }>;

async function commandsOn({ client }: Step, pullNumber: number): Promise<Posted[]> {
  return (await commentsByPeople(client, pullNumber)).flatMap(({ body, ...person }) =>
    commandsIn(body).map((command) => ({ ...command, ...person })),
  );
}

async function byWriters(step: Step, commands: readonly Posted[]): Promise<Correction[]> {
  // The likely ones first, so that a crowd of strangers cannot use up the calls.
  const likelyFirst = commands.toReversed().sort((a, b) => Number(b.isAssociated) - Number(a.isAssociated));
  const writers = new Set<string>();
  for (const author of [...new Set(likelyFirst.map((command) => command.author))].slice(0, MOST_AUTHORS))
    if (await hasWriteAccess(step.client, author)) writers.add(author);

  const { corrections, notes } = correctionsOf(commands.filter(({ author }) => writers.has(author)));
  for (const note of notes) step.note(note);
  return corrections;
}

/** What people with write access have said about these clusters on the pull request, oldest first. */
export async function correctionsFor(step: Step, clusters: readonly string[]): Promise<Correction[]> {
  const { pullRequest } = step.target;
  if (!pullRequest) return [];
  return commandsOn(step, pullRequest.number)
    .then((commands) =>
      byWriters(
        step,
        commands.filter(({ cluster }) => clusters.includes(cluster)),
      ),
    )
    .catch(
      onGitHubError((error) => {
        step.note(error.explain(say.github.correctionsNotRead, 'pull-requests: read'));
        return [];
      }),
    );
}

async function keptFrom(step: Step, pullRequest: number, at: string): Promise<KeptCorrection[]> {
  const commands = await commandsOn(step, pullRequest);
  if (commands.length === 0) return [];
  const isOurs = (body: string) => hasMarker(body, step.inputs.commentTag);
  const [comment] = await new OwnComment(step.client, pullRequest, isOurs).findAll();
  const causes = readCommentState(comment?.body ?? '');
  const corrections = await byWriters(
    step,
    commands.filter(({ cluster }) => causes.some(({ id }) => id === cluster)),
  );
  return keptCorrections(causes, corrections, { at, pullRequest });
}

/** A pull request's artifacts never count as history, so the push that merges it reads its corrections afresh. */
export async function correctionsMergedBy(step: Step, at: string): Promise<KeptCorrection[]> {
  const { event, branch, head } = step.target;
  if (event !== 'push' || branch === undefined) return [];
  return pullRequestsWith(step.client, head)
    .then((pulls) => pulls.find((pull) => pull.merged && pull.baseBranch === branch))
    .then((pull) => (pull ? keptFrom(step, pull.number, at) : []))
    .catch(
      onGitHubError((error) => {
        log.info(`${error.explain("The merged pull request's corrections could not be read", 'pull-requests: read')}`);
        return [];
      }),
    );
}
