import { readServerLogs } from '../adapters/files/server-logs.ts';
import { type JobRun, jobRunsOf } from '../adapters/github/attempts.ts';
import { onGitHubError } from '../adapters/github/github-error.ts';
import { failedStepLogOf, webServerLogOf } from '../adapters/github/job-logs.ts';
import type { WatchedRun } from '../adapters/playwright/watched-run.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { Run } from '../domain/run.ts';
import type { ServerLog, ServerOutput } from '../domain/server-output.ts';
import { UserError } from '../domain/user-error.ts';
import { say, sentences } from '../messages/message.ts';
import { hasNoReport, isShard, readCommand, runOfJob } from '../reports/command.ts';
import { type Reading, readReports, readRun, runOf } from '../reports/read-run.ts';
import type { LoadedReport } from '../reports/report.ts';
import { reportOfFailure, withServerLogs } from '../reports/server-output.ts';
import { quote } from '../text/text.ts';
import { log, logGroups } from './log.ts';
import { getReports } from './reports.ts';
import type { Step } from './step.ts';

/** Each is an API call. */
const MOST_JOB_LOGS = 3;

export type StepRun = Readonly<{
  run: Run;
  reports: readonly LoadedReport[];
  /** Those that came from artifacts. */
  files: readonly ReportFile[];
  reportUrl?: string;
  hasNoReport?: boolean;
  /** When `run` ran one shard: what its digest is made of. */
  shard?: Reading;
}>;

/** The last run of each job. A refusal is only logged, since most runs have no finished job to read. */
async function latestJobs({ client, target }: Step): Promise<JobRun[]> {
  const all = await jobRunsOf(client, target.runId).catch(
    onGitHubError((error): JobRun[] => {
      log.info(String(error.explain(say.serverOutput.jobLogUnread, 'actions: read')));
      return [];
    }),
  );
  return all.filter((job) => !all.some(({ name, start }) => name === job.name && start > job.start));
}

async function logsOfFailed(step: Step, jobs: readonly JobRun[], read: typeof failedStepLogOf): Promise<ServerLog[]> {
  const unread = onGitHubError(
    (error) => void step.note(error.explain(say.serverOutput.jobLogUnread, 'actions: read')),
  );
  const failed = jobs.filter(({ hasFailed }) => hasFailed).slice(0, MOST_JOB_LOGS);
  const logs = await Promise.all(failed.map((job) => read(step.client, job).catch(unread)));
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
    const logs =
      lacking.length > 0 ? await logsOfFailed(step, (await latestJobs(step)).filter(ranOne), webServerLogOf) : [];
    const run = runOf({ ...reading, reports: withServerLogs(reading.reports, logs) });
    return { run, reports: reading.reports, files: step.inputs.reportPaths.length > 0 ? [] : files, reportUrl };
  });
}

/** The log of a job that is still running, as this one is, cannot be read. Its steps' results can. */
function withFailedStep(error: UserError, jobs: readonly JobRun[]): UserError {
  const failed = jobs.flatMap(({ steps }) => steps).find(({ hasFailed }) => hasFailed);
  if (!failed) return error;
  const { problem, remedy } = error.messages;
  const { stepFailed, passItsOutput } = say.serverOutput;
  return new UserError(sentences(problem, stepFailed(quote(failed.name))), sentences(remedy, passItsOutput));
}

async function fromCommand({ job, inputs }: Step, ended: WatchedRun, output: ServerOutput): Promise<StepRun> {
  const reading = await readCommand(await ended.reports(inputs.reportPaths, job.workspace), ended, output);
  const isUnreported = hasNoReport(reading);
  const isPart = isShard(reading) || (isUnreported && /--shard\b/.test(inputs.run?.command ?? ''));
  return {
    run: runOfJob(reading),
    reports: reading.reports,
    files: [],
    hasNoReport: isUnreported,
    shard: isPart ? reading : undefined,
  };
}

/** The run, from its reports and the output of its servers. With no report, from the log of what failed before the tests. */
export async function getRun(step: Step, ended?: WatchedRun): Promise<StepRun> {
  const output = await readServerLogs(step.inputs.serverLogPaths, step.job.workspace);
  if (ended) return logGroups.stage('Reading the reports', () => fromCommand(step, ended, output));
  try {
    return await fromReports(step, output);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const jobs = reportOfFailure(output.logs) ? undefined : await latestJobs(step);
    const logs = jobs ? await logsOfFailed(step, jobs, failedStepLogOf) : output.logs;
    if (!reportOfFailure(logs)) throw withFailedStep(error, jobs ?? []);
    const run = await readRun([], { logs, warnings: [...output.warnings, error.messages.problem] });
    return { run, reports: [], files: [], hasNoReport: true };
  }
}
