import { NoReportError, type ReportFile } from '../domain/report-file.ts';
import { hasFailure, type Run } from '../domain/run.ts';
import type { ServerOutput } from '../domain/server-output.ts';
import { UserError } from '../domain/user-error.ts';
import { distinctMessages, type Message, say, sentences } from '../messages/message.ts';
import { BYTES_PER_TEST } from './heap-size.ts';
import { jobIdOf, replacesUnread } from './jobs.ts';
import { inOrder, mergeReports } from './merge.ts';
import { readReport } from './read-report.ts';
import { withRepeats } from './repeats.ts';
import type { JobId, LoadedReport } from './report.ts';
import { reportOfFailure, withServerLogs } from './server-output.ts';

const MAX_NAMED = 5;

export type Reading = Readonly<{ reports: LoadedReport[]; gaps: Message[]; warnings: Message[] }>;

/** One run from all of its files; later files are newer. */
export const readRun = async (files: readonly ReportFile[], output?: ServerOutput): Promise<Run> =>
  runOf(await readReports(files, output));

export function runOf({ reports, gaps, warnings }: Reading): Run {
  const run = mergeReports(reports.map(withRepeats));
  return { ...run, gaps: [...gaps, ...run.gaps], warnings: inOrder([...run.warnings, ...warnings]) };
}

const failuresIn = (reports: readonly LoadedReport[]): number =>
  reports.reduce((sum, { tests }) => sum + tests.filter(hasFailure).length, 0);

/** With no usable report, a log that shows a failed build or command stands in for one. */
export async function readReports(files: readonly ReportFile[], output?: ServerOutput): Promise<Reading> {
  const { logs = [], warnings = [] } = output ?? {};
  const reading = await readFiles(files).catch((error): Reading => {
    const standIn = error instanceof UserError && reportOfFailure(logs);
    if (!standIn) throw error;
    return { reports: [standIn], gaps: [], warnings: files.length > 0 ? [error.messages.problem] : [] };
  });
  return { ...reading, reports: withServerLogs(reading.reports, logs), warnings: [...reading.warnings, ...warnings] };
}

/** A bad file is a gap, unless a re-run of its job replaces it or no file is usable. */
export async function readFiles(files: readonly ReportFile[]): Promise<Reading> {
  const reports: LoadedReport[] = [];
  const unread: { job: JobId; error: UserError }[] = [];
  const fruitless = new Set(files.map((file) => file.source));
  let failed = 0;
  // One at a time, so that only one file's text is in memory.
  for (const file of files.filter(({ origin }) => origin !== 'nothing')) {
    try {
      const inFile = await readReport(file);
      if (!inFile) continue;
      // The triage will need room for every failure so far.
      file.checkRoom?.(BYTES_PER_TEST * (failed + failuresIn(inFile)));
      failed += failuresIn(inFile);
      for (const report of inFile) reports.push(report);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      unread.push({ job: jobIdOf(file), error });
    }
    fruitless.delete(file.source);
  }

  const failures = unread
    .filter(({ job }) => !reports.some((report) => replacesUnread(report.job, job)))
    .map(({ error }) => error);
  const withoutReport = [...fruitless].map((source) => new NoReportError(source));
  if (reports.length === 0) throw nothingUsable([...failures, ...withoutReport]);
  return {
    reports,
    gaps: inOrder(failures.map(({ messages }) => messages.both)),
    warnings: withoutReport.map(({ messages }) => messages.problem),
  };
}

function nothingUsable(errors: readonly UserError[]): UserError {
  if (errors.length <= 1) return errors[0] ?? new UserError(say.reports.noneGiven, say.reports.passAReport);
  const named = errors.slice(0, MAX_NAMED).map(({ messages }) => messages);
  const more = errors.length - named.length;
  return new UserError(
    sentences(...named.map(({ problem }) => problem), more > 0 && say.reports.moreUnusable(more)),
    sentences(...distinctMessages(named.map(({ remedy }) => remedy))),
  );
}
