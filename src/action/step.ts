import { type Client, createClient } from '../adapters/github/client.ts';
import type { GitHubError } from '../adapters/github/github-error.ts';
import { type Message, say, sentences, word } from '../messages/message.ts';
import type { RunContext } from '../outputs/context.ts';
import type { Inputs } from './inputs.ts';
import { type Job, readJob } from './job.ts';
import { log, withoutSecrets } from './log.ts';
import { findTarget, type Target } from './target.ts';

/** What every part of the action works from. */
export type Step = Readonly<{
  job: Job;
  inputs: Inputs;
  client: Client;
  target: Target;
  /** What GitHub withheld from the triage, in the workflow's language. */
  notes: ReadonlySet<string>;
  note(note: Message): void;
}>;

export async function startStep(inputs: Inputs): Promise<Step> {
  const job = readJob();
  const client = createClient({ ...job, token: inputs.token, log: log.info });
  const notes = new Set<string>();
  const note = (message: Message) => void notes.add(withoutSecrets(word(message, inputs.language)));
  return { job, inputs, client, notes, note, target: await findTarget(job, client, note) };
}

/** Why GitHub refused a write, and the remedy. No `permissions` block can raise a fork's token. */
export const explainRefusal = (
  { job, target }: Step,
  error: GitHubError,
  setback: Message | string,
  permission: string,
): Message =>
  error.denied && job.eventName === 'pull_request' && target.pullRequest?.fromFork
    ? sentences(say.github.refused(setback, say.github.forkTokenLacks(permission)), say.github.useWorkflowRun)
    : error.explain(setback, permission);

export const runUrlOf = ({ job, target }: Step): string => `${job.repositoryUrl}/actions/runs/${target.runId}`;

export const contextOf = (step: Step): RunContext => ({
  repositoryUrl: step.job.repositoryUrl,
  headSha: step.target.head,
  attempt: step.target.attempt,
  runUrl: runUrlOf(step),
  reportUrl: step.inputs.reportUrl,
  hostedReportUrl: step.inputs.reportUrl,
  subject: step.target.subject,
  language: step.inputs.language,
  takesCorrections: step.target.pullRequest !== undefined,
});
