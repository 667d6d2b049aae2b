import { setOutput, summary } from '@actions/core';
import { createCheckRun } from '../adapters/github/check-run.ts';
import { GitHubError } from '../adapters/github/github-error.ts';
import type { Check } from '../core/model/check.ts';
import type { PastCause } from '../core/model/history.ts';
import type { RunContext } from '../core/outputs/context.ts';
import { log, withoutSecrets } from './log.ts';
import { publishComment } from './publish-comment.ts';
import type { Step } from './step.ts';

/** The runner drops a summary of over 1 MiB whole. */
const MAX_SUMMARY_BYTES = 1_000_000;

/** A triage, or the reason why there is none. */
export type Result = Readonly<{
  markdown(context: RunContext, maxBytes: number): string;
  check(context: RunContext): Check;
  causes: readonly PastCause[];
  /** Otherwise only an earlier comment is rewritten. */
  deservesComment: boolean;
}>;

/** Writes the check run, the comment and the job summary. One that fails is reported in those that follow it. */
export async function publish(step: Step, result: Result, runContext: RunContext): Promise<void> {
  const { client, inputs, target } = step;
  const notices: string[] = [];
  const context = () => ({ ...runContext, notices: [...notices] });
  const warn = (output: string, permission: string, error: unknown) => {
    const notice = `The ${output} could not be written: ${explain(step, error, permission)}`;
    notices.push(withoutSecrets(notice));
    log.warning(notice);
  };

  let check: Check | undefined;
  try {
    check = result.check(context());
    await createCheckRun(
      client,
      inputs.commentTag ? `Faultline (${inputs.commentTag})` : 'Faultline',
      target.head,
      check,
    );
    log.info(`Created the check run on ${target.head}.`);
  } catch (error) {
    warn('check run', 'checks: write', error);
    log.annotate(check?.annotations ?? []);
  }

  try {
    const { url, superseded } = await publishComment(client, {
      target,
      tag: inputs.commentTag,
      language: inputs.language,
      causes: result.causes,
      mayCreate: result.deservesComment,
      render: (maxBytes) => result.markdown(context(), maxBytes),
    });
    if (superseded) notices.push('The pull request has moved on since this run, so its comment was left alone.');
    log.info(
      url ? `Wrote the comment: ${url}` : `Wrote no comment${superseded ? ': the pull request has moved on' : ''}.`,
    );
    setOutput('comment-url', url ?? '');
  } catch (error) {
    warn('comment', 'pull-requests: write', error);
    setOutput('comment-url', '');
  }

  await writeSummary((maxBytes) => result.markdown(context(), maxBytes));
}

export async function writeSummary(render: (maxBytes: number) => string): Promise<void> {
  try {
    await summary.addRaw(render(MAX_SUMMARY_BYTES), true).write();
  } catch (error) {
    log.warning(`The job summary could not be written: ${error instanceof Error ? error.message : error}`);
  }
}

function explain({ job, target }: Step, error: unknown, permission: string): string {
  if (!(error instanceof GitHubError)) {
    log.info(error instanceof Error ? (error.stack ?? error.message) : String(error));
    return 'Faultline has a bug. Please report it with the stack trace in the log.';
  }
  // No `permissions` block can raise a fork's token.
  if (error.denied && job.eventName === 'pull_request' && target.pullRequest?.fromFork) {
    return `a fork's token lacks \`${permission}\`. Run Faultline from a \`workflow_run\` workflow instead.`;
  }
  return error.explain(permission);
}
