import { randomBytes } from 'node:crypto';
import { setOutput, summary } from '@actions/core';
import { createCheckRun, listCheckRuns, rewriteSummary } from '../adapters/github/check-run.ts';
import { OwnComment } from '../adapters/github/comment.ts';
import { GitHubError, onGitHubError } from '../adapters/github/github-error.ts';
import { getPullRequest } from '../adapters/github/pull-requests.ts';
import type { Test } from '../domain/run.ts';
import type { PastCause } from '../history/history.ts';
import { type Message, say, sentences, word } from '../messages/message.ts';
import type { Check } from '../outputs/check-run.ts';
import type { RunContext } from '../outputs/context.ts';
import { phrasebookOf } from '../outputs/phrasebook.ts';
import { CheckOutput, type Checks } from '../publish/check-output.ts';
import { CommentOutput } from '../publish/comment-output.ts';
import { hasMarker, markerFor, runIdIn } from '../publish/marker.ts';
import type { PageOptions } from '../publish/page.ts';
import { type SharedOutput, share } from '../publish/share.ts';
import { addResult, join, type Origin, type Standing, type Successions, shownOf } from '../publish/standing.ts';
import { shortHash } from '../text/hash.ts';
import { clip, quote } from '../text/text.ts';
import { log, withoutSecrets } from './log.ts';
import { optional } from './optional.ts';
import { explainRefusal, type Step } from './step.ts';

/** The runner drops a summary of over 1 MiB whole, and the suite's health may follow the triage. */
const MAX_SUMMARY_BYTES = 980_000;
const LONGEST_JOB_NAME = 80;

/** A triage, or the reason why there is none. */
export type Publication = Readonly<{
  markdown(context: RunContext, maxBytes: number): string;
  check(context: RunContext): Check;
  causes: readonly PastCause[];
  tests: readonly Test[];
  artifactFiles: Origin['artifactFiles'];
  /** Otherwise only an earlier comment is rewritten. */
  deservesComment: boolean;
  /** By default a random one. */
  id?: string;
  succeeds?: Successions;
}>;

type Page = Omit<PageOptions, 'maxBytes'>;

/** Writes the check run, the comment and the job summary. One that fails is reported in those that follow it. */
export async function publish(step: Step, result: Publication, runContext: RunContext): Promise<void> {
  const notices: string[] = [];
  const render = (maxBytes: number) => result.markdown({ ...runContext, notices: [...notices] }, maxBytes);
  const notify = (notice: Message) => notices.push(withoutSecrets(word(notice, step.inputs.language)));
  const warn = (setback: Message, permission: string, error: unknown) => {
    const notice = explain(step, error, setback, permission);
    notify(notice);
    log.warning(`${notice}`);
  };

  const check = result.check(runContext);
  const { conclusion, annotations } = check;
  const id = result.id ?? newId();
  const page = { commit: step.target.head, own: { id, render }, language: step.inputs.language };
  const comment = commentOf(step, result, page);
  const outputs = [
    untilFailure(new CheckOutput(checksOf(step, conclusion), page, annotations), (error) => {
      warn(say.github.checkNotWritten, 'checks: write', error);
      log.annotate(annotations);
    }),
    ...(comment
      ? [untilFailure(comment, (error) => warn(say.github.commentNotWritten, 'pull-requests: write', error))]
      : []),
  ];
  const standing = await share(outputs, adding(step, result, check, id));

  if (conclusion !== shownOf(standing)[0]?.conclusion) notify(say.github.otherJobHasFindings);
  const { url, superseded } = comment ?? {};
  if (superseded) notify(say.github.movedOn);
  log.info(
    url ? `Wrote the comment: ${url}` : `Wrote no comment${superseded ? ': the pull request has moved on' : ''}.`,
  );
  await optional('The output `comment-url` could not be set', () => setOutput('comment-url', url ?? ''));
  await writeSummary(render);
}

/** Only the comment, since a check run's conclusion cannot be changed. Returns the result's id. */
export async function publishFirstComment(step: Step, result: Publication, context: RunContext): Promise<string> {
  const id = newId();
  const own = { id, render: (maxBytes: number) => result.markdown(context, maxBytes) };
  const comment = commentOf(step, result, { commit: step.target.head, own, language: step.inputs.language });
  // What goes wrong here will again at the end, and is explained there.
  if (comment) await share([untilFailure(comment, () => {})], adding(step, result, result.check(context), id));
  if (comment?.url) log.info(`Wrote a first comment: ${comment.url}`);
  return id;
}

const newId = () => randomBytes(6).toString('base64url');

function adding(step: Step, result: Publication, { title, conclusion }: Check, id: string) {
  const name = clip(withoutSecrets(step.job.name), LONGEST_JOB_NAME);
  const found = { ...originOf(step, result), name, title, conclusion };
  return (before: Standing) => addResult(before, found, result.tests, id, result.succeeds);
}

const originOf = ({ job, inputs, target }: Step, { artifactFiles }: Publication): Origin => ({
  run: job.runId,
  attempt: job.attempt,
  push: target.event === 'push',
  // Under `workflow_run`, one job can triage several workflows.
  job: shortHash(JSON.stringify([job.stepKey, target.workflow.path]), 8),
  source: shortHash(JSON.stringify([inputs.artifacts, inputs.reportPaths]), 8),
  artifactFiles,
});

/** After its first failure, an output is left alone. */
function untilFailure(output: SharedOutput, onFailure: (error: unknown) => void): SharedOutput {
  let failed = false;
  const fail = (error: unknown): undefined => {
    failed = true;
    onFailure(error);
  };
  return {
    read: async () => (failed ? undefined : await output.read().catch(fail)) ?? join(),
    update: async (standing) => !failed && ((await output.update(standing).catch(fail)) ?? false),
  };
}

function checksOf({ client, inputs, target }: Step, conclusion: Check['conclusion']): Checks {
  const name = inputs.commentTag ? `Faultline (${inputs.commentTag})` : 'Faultline';
  // Written unseen, only a failure is sure to hide no worse result. A 404 says that there is none.
  const unseen = onGitHubError((error) =>
    conclusion === 'failure' || error.status === 404 ? [] : Promise.reject(error),
  );
  return {
    list: () => listCheckRuns(client, name, target.head).catch(unseen),
    rewrite: (check, text) => rewriteSummary(client, check, text),
    async create(check) {
      await createCheckRun(client, name, target.head, check);
      log.info(`Created the check run on ${target.head}.`);
    },
  };
}

function commentOf({ client, inputs, target }: Step, result: Publication, page: Page): CommentOutput | undefined {
  const { pullRequest } = target;
  if (!pullRequest) return undefined;
  const tag = inputs.commentTag;
  return new CommentOutput(new OwnComment(client, pullRequest.number, (body) => hasMarker(body, tag)), {
    ...page,
    marker: markerFor(tag, target.runId),
    footer: tag && `<sub>${phrasebookOf(inputs).run.suite(quote(tag, Infinity))}</sub>`,
    causes: result.causes,
    mayCreate: result.deservesComment,
    // A queue's commit has no head to compare with, but run ids only rise.
    isSuperseded: async (existing) =>
      target.queued
        ? runIdIn(existing?.body ?? '') > target.runId
        : (await getPullRequest(client, pullRequest.number)).head !== target.head,
  });
}

export async function writeSummary(render: (maxBytes: number) => string): Promise<void> {
  try {
    await summary.addRaw(render(MAX_SUMMARY_BYTES), true).write();
  } catch (error) {
    log.warning(`The job summary could not be written: ${error instanceof Error ? error.message : error}`);
  }
}

function explain(step: Step, error: unknown, setback: Message, permission: string): Message {
  if (error instanceof GitHubError) return explainRefusal(step, error, setback, permission);
  log.info(error instanceof Error ? (error.stack ?? error.message) : String(error));
  return sentences(say.github.refused(setback, say.github.ownBug), say.github.reportWithStack);
}
