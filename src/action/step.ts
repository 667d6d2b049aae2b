import { type Client, createClient } from '../adapters/github/client.ts';
import { word } from '../messages/message.ts';
import type { RunContext } from '../outputs/context.ts';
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
  /** Into the workflow's language, for the action's own sentences, which the engine never sees. */
  translate(prose: string): string;
}>;

export async function startStep(): Promise<Step> {
  const inputs = readInputs();
  const job = readJob();
  const client = createClient({ ...job, token: inputs.token, log: log.info });
  const translate = (prose: string) => word(prose, inputs.language);
  const notes = new Set<string>();
  const note = (sentence: string) => void notes.add(translate(withoutSecrets(sentence)));
  return { job, inputs, client, notes, note, translate, target: await findTarget(job, client, note) };
}

export const runUrlOf = ({ job, target }: Step): string => `${job.repositoryUrl}/actions/runs/${target.runId}`;

export const contextOf = (step: Step): RunContext => ({
  repositoryUrl: step.job.repositoryUrl,
  headSha: step.target.head,
  attempt: step.target.attempt,
  runUrl: runUrlOf(step),
  subject: step.target.subject,
  language: step.inputs.language,
  translate: step.translate,
  takesCorrections: step.target.pullRequest !== undefined,
});
