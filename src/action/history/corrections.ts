import { OwnComment } from '../../adapters/github/comment.ts';
import { commentsByPeople, hasWriteAccess } from '../../adapters/github/commenters.ts';
import { onGitHubError } from '../../adapters/github/github-error.ts';
import { pullRequestsWith } from '../../adapters/github/pull-requests.ts';
import { VERDICTS } from '../../domain/verdict.ts';
import type { Correction, KeptCorrection } from '../../history/history.ts';
import { readCommentState } from '../../history/stored.ts';
import { quote } from '../../text/text.ts';
import { log } from '../log.ts';
import { hasMarker } from '../../publish/marker.ts';
import type { Step } from '../step.ts';

/** At the start of a line, so not in a quotation. Words after the verdict are the author's reasons. */
const COMMAND = /^`?\/faultline[ \t]+([\da-f]{8})[ \t]+([\w-]{1,40})/gim;
/** Each costs an API call. */
const MOST_AUTHORS = 5;

type Command = Readonly<{ cluster: string; word: string; author: string; isAssociated: boolean }>;

async function commandsOn({ client }: Step, pullNumber: number): Promise<Command[]> {
  return (await commentsByPeople(client, pullNumber)).flatMap(({ body, author, isAssociated }) =>
    // With a personal token our own comment is a person's, and it quotes whatever a test printed.
    body.startsWith('<!-- faultline:')
      ? []
      : [...body.toLowerCase().matchAll(COMMAND)].map(([, cluster = '', word = '']) => ({
          cluster,
          word,
          author,
          isAssociated,
        })),
  );
}

async function byWriters(step: Step, commands: readonly Command[]): Promise<Correction[]> {
  // The likely ones first, so that a crowd of strangers cannot use up the calls.
  const likelyFirst = commands.toReversed().sort((a, b) => Number(b.isAssociated) - Number(a.isAssociated));
  const writers = new Set<string>();
  for (const author of [...new Set(likelyFirst.map((command) => command.author))].slice(0, MOST_AUTHORS))
    if (await hasWriteAccess(step.client, author)) writers.add(author);

  const entitled = commands.filter(({ author }) => writers.has(author));
  return entitled.flatMap((command) => {
    const { cluster, word, author } = command;
    const verdict = VERDICTS.find((known) => known === word);
    if (!verdict && command === entitled.findLast((later) => later.cluster === cluster))
      step.note(
        `The correction ${quote(`/faultline ${cluster} ${word}`)} names no verdict. Use one of: ${VERDICTS.join(', ')}.`,
      );
    return verdict ? { cluster, verdict, author } : [];
  });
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
        step.note(`Corrections could not be read: ${error.explain('pull-requests: read')}`);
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
  return causes.flatMap((cause) => {
    const verdict = corrections.findLast(({ cluster }) => cluster === cause.id)?.verdict;
    return verdict && verdict !== 'unknown'
      ? { ...cause, label: { verdict, by: 'person' as const }, at, pullRequest }
      : [];
  });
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
        log.info(`The merged pull request's corrections could not be read: ${error.explain('pull-requests: read')}`);
        return [];
      }),
    );
}
