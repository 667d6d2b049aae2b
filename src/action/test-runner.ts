import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { LocalLab } from '../adapters/playwright/test-runner.ts';
import { ownCredentials } from './log.ts';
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

function refusalOf(step: Step): string | undefined {
  if (isUntrusted(step)) {
    return `No experiments were run: under \`${step.job.eventName}\` a fork's code would run with this repository's secrets. Use \`prove\` under \`pull_request\`.`;
  }
  return existsSync(join(step.job.workspace, '.git'))
    ? undefined
    : 'No experiments were run: `prove` needs a checkout with its dependencies installed.';
}

/** The lab that the `prove` input asks for. A refusal is a note, and the rules still give their answer. */
export async function openLab(step: Step): Promise<LocalLab | undefined> {
  const { job, inputs } = step;
  if (!inputs.prove) return undefined;
  const refusal = refusalOf(step);
  if (refusal) return void step.note(refusal);
  const { LocalLab } = await import('../adapters/playwright/test-runner.ts');
  const credentials = Buffer.from(`x-access-token:${inputs.token}`).toString('base64');
  return new LocalLab({
    ...inputs.prove,
    checkout: job.workspace,
    workingDirectory: resolve(job.workspace, inputs.prove.workingDirectory),
    remote: { url: job.repositoryUrl, header: `Authorization: Basic ${credentials}` },
    // Not the job's secrets: without them a test would fail on the base too, and that would clear the change.
    withheld: ownCredentials(),
  });
}
