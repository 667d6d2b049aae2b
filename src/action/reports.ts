import { findReports } from '../adapters/files/find-reports.ts';
import { currentRunArtifacts, otherRunArtifacts } from '../adapters/github/artifacts.ts';
import type { ReportFile } from '../core/model/report-file.ts';
import { reportsInArtifacts } from './artifact-reports.ts';
import { runUrlOf, type Step } from './step.ts';

/** The run's reports, oldest first, and where a reader can download them. */
export async function getReports(step: Step): Promise<{ reports: ReportFile[]; reportUrl?: string }> {
  const { job, inputs, client, target } = step;
  if (inputs.reportPaths.length > 0) return { reports: await findReports(inputs.reportPaths, { cwd: job.workspace }) };

  const store = target.runId === job.runId ? currentRunArtifacts() : otherRunArtifacts(client, target.runId);
  const artifacts = await reportsInArtifacts(store, inputs.artifacts, job.tempFolder);
  return {
    reports: artifacts.flatMap(({ files }) => files),
    reportUrl: `${runUrlOf(step)}${artifacts.length === 1 ? `/artifacts/${artifacts[0]?.id}` : '#artifacts'}`,
  };
}
