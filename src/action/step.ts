import { type Client, createClient } from '../adapters/github/client.ts';
import type { RunContext } from '../core/outputs/context.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { type Job, readJob } from './job.ts';
import { log, withoutSecrets } from './log.ts';
import { findTarget, type Target } from './target.ts';

/** What every part of the action works from. */
export type Step = Readonly<{
  job: Job;
  inputs: Inputs;
  client: Client;
  target: Target;
  /** What GitHub withheld from the triage, a sentence each. */
  notes: ReadonlySet<string>;
  note(sentence: string): void;
}>;

export async function startStep(): Promise<Step> {
  const inputs = readInputs();
  const job = readJob();
  const client = createClient({ ...job, token: inputs.token, log: log.info });
  const notes = new Set<string>();
  const note = (sentence: string) => void notes.add(withoutSecrets(sentence));
  return { job, inputs, client, notes, note, target: await findTarget(job, client, note) };
}

export const runUrlOf = ({ job, target }: Step): string => `${job.repositoryUrl}/actions/runs/${target.runId}`;

export const contextOf = (step: Step): RunContext => ({
  repositoryUrl: step.job.repositoryUrl,
  headSha: step.target.head,
  attempt: step.target.attempt,
  runUrl: runUrlOf(step),
  subject: step.target.subject,
  takesCorrections: step.target.pullRequest !== undefined,
});
