import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { findReports } from '../adapters/files/find-reports.ts';
import { GitHubRepository } from '../adapters/github/repository.ts';
import type { PlaywrightRunner } from '../adapters/playwright/test-runner.ts';
import { hasFailures } from '../domain/run.ts';
import { UserError } from '../domain/user-error.ts';
import { say } from '../messages/message.ts';
import { once } from '../text/collections.ts';
import { dayOf } from '../text/days.ts';
import { quote } from '../text/text.ts';
import type { TriageInputs } from '../triage/inputs.ts';
import { type Triage, triage } from '../triage/triage.ts';
import { openHistory, type StepHistory } from './history/open.ts';
import { openConsultant } from './llm.ts';
import { logGroups, secrets } from './log.ts';
import type { StepRun } from './read-run.ts';
import type { Step } from './step.ts';
import { openTestRunner } from './test-runner.ts';

/** Hands the engine the step's run, repository, history and inputs. */
export async function triageStep(
  step: Step,
  { run, reports }: StepRun,
  { skipsProof, beforeExperiments }: Pick<TriageInputs, 'beforeExperiments'> & Readonly<{ skipsProof: boolean }>,
): Promise<Triage & Readonly<{ history: StepHistory }>> {
  const { job, inputs, client, target } = step;
  const { pullRequest } = target;
  const repository = new GitHubRepository(client, {
    base: target.base,
    head: target.head,
    pullNumber: target.queued ? undefined : pullRequest?.number,
    workspace: job.workspace,
    testedCommit: job.eventName === 'pull_request' ? job.sha : target.head,
    tempFolder: job.tempFolder,
    note: step.note,
  });
  const history = await logGroups.stage('Reading the history', () => openHistory(step, repository));
  const consultant = await openConsultant(step);
  let opened: PlaywrightRunner | undefined;
  const openRunner = once(async () => {
    opened = await openTestRunner(step, reports);
    return opened;
  });
  const isPull = pullRequest !== undefined && !target.queued;
  const triaged = await triage(run, {
    testRunner: hasFailures(run) && !inputs.noTriage && !skipsProof ? await openRunner() : undefined,
    runnerForNewTests: inputs.run && inputs.prove && isPull && !inputs.noTriage ? openRunner : undefined,
    // In a merge queue, a fork's entries have been approved.
    quarantine: { today: dayOf(new Date().toISOString()), fromFork: isPull && pullRequest.fromFork },
    beforeExperiments,
    consultant,
    language: inputs.language,
    noTriage: inputs.noTriage,
    allowEmpty: inputs.allowEmpty,
    baseline:
      inputs.baselinePaths.length > 0 ? await findReports(inputs.baselinePaths, { cwd: job.workspace }) : undefined,
    repository,
    pullRequest: pullRequest && { title: pullRequest.title, body: pullRequest.body },
    configFile: inputs.configPath ? await readConfigFile(inputs.configPath, job.workspace) : undefined,
    history: history.store,
    secrets: secrets(),
    progress: logGroups,
  }).finally(() => opened?.close());
  const { document } = triaged;
  return { ...triaged, document: { ...document, notes: [...step.notes, ...document.notes] }, history };
}

async function readConfigFile(name: string, workspace: string): Promise<{ name: string; bytes: Uint8Array }> {
  try {
    return { name, bytes: await readFile(resolve(workspace, name)) };
  } catch (error) {
    throw new UserError(
      say.github.configUnreadable(quote(name), String((error as NodeJS.ErrnoException).code)),
      say.github.checkOutConfig,
    );
  }
}
