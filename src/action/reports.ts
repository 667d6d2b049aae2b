import { findReports } from '../adapters/files/find-reports.ts';
import { type Attempts, FIRST_ATTEMPT } from '../adapters/github/artifact-attempts.ts';
import { reportsInArtifacts } from '../adapters/github/artifact-reports.ts';
import { currentRunArtifacts, otherRunArtifacts } from '../adapters/github/artifacts.ts';
import { attemptStarts, jobRunsOf } from '../adapters/github/attempts.ts';
import { onGitHubError } from '../adapters/github/github-error.ts';
import type { ReportFile } from '../domain/report-file.ts';
import { say } from '../messages/message.ts';
import { log } from './log.ts';
import { runUrlOf, type Step } from './step.ts';

/** The run's reports, oldest first, and where a reader can download them. */
export async function getReports(step: Step): Promise<{ reports: ReportFile[]; reportUrl?: string }> {
  const { job, inputs, client, target } = step;
  if (inputs.reportPaths.length > 0) {
    const files = await findReports(inputs.reportPaths, { cwd: job.workspace });
    return { reports: files.map((file) => ({ ...file, job: { path: file.name } })) };
  }

  const store = target.runId === job.runId ? currentRunArtifacts() : otherRunArtifacts(client, target.runId);
  const attempts = await attemptsOf(step);
  const artifacts = await reportsInArtifacts(store, {
    patterns: inputs.artifacts,
    attempts,
    tempFolder: job.tempFolder,
    note: step.note,
    log: log.info,
  });
  return {
    reports: artifacts.flatMap(({ files }) => files),
    reportUrl: `${runUrlOf(step)}${artifacts.length === 1 ? `/artifacts/${artifacts[0]?.id}` : '#artifacts'}`,
  };
}

async function attemptsOf({ client, target: { runId, attempt: latest }, note }: Step): Promise<Attempts> {
  if (latest === 1) return FIRST_ATTEMPT;
  const unknown = onGitHubError((error) => {
    note(error.explain(say.github.rerunJobsUnknown, 'actions: read'));
    return [];
  });
  const [starts, jobs] = await Promise.all([
    attemptStarts(client, runId, latest).catch(unknown),
    jobRunsOf(client, runId).catch(unknown),
  ]);
  return { latest, starts, jobs };
}
