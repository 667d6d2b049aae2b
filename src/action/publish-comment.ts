import type { Client } from '../adapters/github/client.ts';
import { MAX_COMMENT_BYTES, OwnComment } from '../adapters/github/comment.ts';
import { getPullRequest } from '../adapters/github/pull-requests.ts';
import type { PastCause } from '../core/model/history.ts';
import type { Language } from '../core/model/language.ts';
import { quote } from '../core/model/text.ts';
import { phrasebookOf } from '../core/outputs/phrasebook.ts';
import { readCommentState, writeCommentState } from '../triage/history/stored.ts';
import { hasMarker, markerFor, runIdIn } from './marker.ts';
import type { Target } from './target.ts';

type Options = Readonly<{
  target: Target;
  tag: string;
  language: Language;
  causes: readonly PastCause[];
  /** Whether to add a comment where there is none to rewrite. */
  mayCreate: boolean;
  render(maxBytes: number): string;
}>;

export type CommentResult = Readonly<{ url?: string; superseded?: boolean }>;

/** Writes the suite's one comment, unless it would replace a newer result. */
export async function publishComment(client: Client, options: Options): Promise<CommentResult> {
  const { target, tag, mayCreate } = options;
  if (!target.pullRequest) return {};
  const pullNumber = target.pullRequest.number;
  const comment = new OwnComment(client, pullNumber, (body) => hasMarker(body, tag));
  const existing = await comment.find();
  if (!existing && !mayCreate) return {};

  const header = `${markerFor(tag, target.runId)}\n`;
  const suite = tag ? `\n\n<sub>${phrasebookOf(options).run.suite(quote(tag, Infinity))}</sub>` : '';
  const footer = suite + writeCommentState(options.causes, readCommentState(existing?.body ?? ''));
  const body = header + options.render(MAX_COMMENT_BYTES - Buffer.byteLength(header + footer)).trimEnd() + footer;

  // Last of all before the write. A queue's commit has no head to compare with, but run ids only rise.
  const superseded = target.queued
    ? runIdIn(existing?.body ?? '') > target.runId
    : (await getPullRequest(client, pullNumber)).head !== target.head;
  if (superseded) return { superseded };

  const updated = existing && (await comment.update(existing, body));
  return { url: updated ?? (mayCreate ? await comment.create(body) : undefined) };
}
