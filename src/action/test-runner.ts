import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { openRunner } from '../adapters/playwright/open-runner.ts';
import type { PlaywrightRunner } from '../adapters/playwright/test-runner.ts';
import { type Message, say } from '../messages/message.ts';
import type { Report } from '../reports/report.ts';
import { quote } from '../text/text.ts';
import { log, ownCredentials } from './log.ts';
import type { Step } from './step.ts';

type WithRun = { workflow_run?: { head_repository?: { full_name?: string } | null } };

/** These two events hold a write token and secrets, whoever wrote the code. Unless GitHub says it is ours, it is a fork's. */
export function isUntrusted({ job, target }: Step): boolean {
  if (job.eventName === 'pull_request_target') return target.pullRequest?.fromFork !== false;
  return (
    job.eventName === 'workflow_run' &&
    (job.payload as WithRun).workflow_run?.head_repository?.full_name !== job.repository
  );
}

function refusalOf(step: Step): Message | undefined {
  if (isUntrusted(step)) return say.experiments.refusedForFork(quote(step.job.eventName));
  return existsSync(join(step.job.workspace, '.git')) ? undefined : say.experiments.needCheckout;
}

/** The runner that the `prove` input asks for. A refusal is a note, and the rules still give their answer. */
export async function openTestRunner(step: Step, reports: readonly Report[]): Promise<PlaywrightRunner | undefined> {
  const { job, inputs } = step;
  if (!inputs.prove) return undefined;
  const refusal = refusalOf(step);
  if (refusal) return void step.note(refusal);
  const credentials = Buffer.from(`x-access-token:${inputs.token}`).toString('base64');
  const opened = await openRunner({
    ...inputs.prove,
    ran: inputs.run?.command,
    reports,
    checkout: job.workspace,
    workingDirectory: resolve(job.workspace, inputs.prove.workingDirectory),
    remote: { url: job.repositoryUrl, header: `Authorization: Basic ${credentials}` },
    // Not the job's secrets: without them a test would fail on the base too, and that would clear the change.
    withheld: ownCredentials(),
  });
  if (opened.refusal) step.note(opened.refusal);
  for (const choice of opened.choices ?? []) log.info(`${choice}`);
  return opened.runner;
}
