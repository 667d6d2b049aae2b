import { readServerLogs } from '../adapters/files/server-logs.ts';
import { type JobRun, jobRunsOf } from '../adapters/github/attempts.ts';
import { onGitHubError } from '../adapters/github/github-error.ts';
import { failedStepLogOf, webServerLogOf } from '../adapters/github/job-logs.ts';
import type { Run } from '../domain/run.ts';
import type { ServerLog, ServerOutput } from '../domain/server-output.ts';
import { UserError } from '../domain/user-error.ts';
import { say } from '../messages/message.ts';
import { readReports, readRun, runOf } from '../reports/read-run.ts';
import type { LoadedReport } from '../reports/report.ts';
import { reportOfFailure, withServerLogs } from '../reports/server-output.ts';
import { log, logGroups } from './log.ts';
import { getReports } from './reports.ts';
import type { Step } from './step.ts';

/** Each is an API call. */
const MOST_JOB_LOGS = 3;

/** `files` counts the files that came from artifacts. */
export type StepRun = Readonly<{ run: Run; files: number; reportUrl?: string }>;

async function logsOfFailedJobs(
  { client, target, note }: Step,
  isWanted: (job: JobRun) => boolean,
  read: typeof failedStepLogOf,
): Promise<ServerLog[]> {
  const { jobLogUnread } = say.serverOutput;
  // Only logged, since in most workflows the tests ran in this very job, whose log cannot be read yet.
  const all = await jobRunsOf(client, target.runId).catch(
    onGitHubError((error): JobRun[] => {
      log.info(String(error.explain(jobLogUnread, 'actions: read')));
      return [];
    }),
  );
  const ranAgain = (job: JobRun) => all.some(({ name, start }) => name === job.name && start > job.start);
  const jobs = all.filter((job) => job.hasFailed && !ranAgain(job) && isWanted(job)).slice(0, MOST_JOB_LOGS);
  const unread = onGitHubError((error) => void note(error.explain(jobLogUnread, 'actions: read')));
  const logs = await Promise.all(jobs.map((job) => read(client, job).catch(unread)));
  return logs.filter((one) => one !== undefined);
}

/** A red report that says when it ran, and is of a format with no output of the servers. */
const lacksOutput = ({ runner, serverErrors, time, tests, errors }: LoadedReport) =>
  runner === 'playwright' &&
  time !== undefined &&
  !serverErrors &&
  (errors.length > 0 || tests.some(({ outcome }) => outcome === 'failed'));

async function fromReports(step: Step, output: ServerOutput): Promise<StepRun> {
  const { reports: files, reportUrl } = await logGroups.stage('Finding the reports', () => getReports(step));
  return logGroups.stage('Reading the reports', async () => {
    const reading = await readReports(files, output);
    const lacking = output.logs.length > 0 || step.inputs.noTriage ? [] : reading.reports.filter(lacksOutput);
    const ranOne = ({ start, end }: JobRun) =>
      lacking.some(({ time }) => time && start <= time.start && time.start <= end);
    const logs = lacking.length > 0 ? await logsOfFailedJobs(step, ranOne, webServerLogOf) : [];
    const run = runOf({ ...reading, reports: withServerLogs(reading.reports, logs) });
    return { run, files: step.inputs.reportPaths.length > 0 ? 0 : files.length, reportUrl };
  });
}

/** The run, from its reports and the output of its servers. With no report, from the log of what failed before the tests. */
export async function getRun(step: Step): Promise<StepRun> {
  const output = await readServerLogs(step.inputs.serverLogPaths, step.job.workspace);
  try {
    return await fromReports(step, output);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const logs = reportOfFailure(output.logs) ? output.logs : await logsOfFailedJobs(step, () => true, failedStepLogOf);
    if (!reportOfFailure(logs)) throw error;
    return { run: await readRun([], { logs, warnings: [...output.warnings, error.messages.problem] }), files: 0 };
  }
}
