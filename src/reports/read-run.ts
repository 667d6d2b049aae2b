import { noReportIn, type ReportFile } from '../domain/report-file.ts';
import type { Run } from '../domain/run.ts';
import { UserError } from '../domain/user-error.ts';
import { jobIdOf, replacesUnread } from './jobs.ts';
import { distinct, mergeReports } from './merge.ts';
import { readReport } from './read-report.ts';
import { withRepeats } from './repeats.ts';
import type { JobId, LoadedReport } from './report.ts';

const MAX_NAMED = 5;

type Reading = Readonly<{ reports: LoadedReport[]; gaps: string[]; warnings: string[] }>;

/** One run from all of its files; later files are newer. */
export const readRun = async (files: readonly ReportFile[]): Promise<Run> => runOf(await readReports(files));

export function runOf({ reports, gaps, warnings }: Reading): Run {
  const run = mergeReports(reports.map(withRepeats));
  return { ...run, gaps: [...gaps, ...run.gaps], warnings: distinct([...run.warnings, ...warnings].map(String)) };
}

/** A bad file is a gap, unless a re-run of its job replaces it or no file is usable. */
export async function readReports(files: readonly ReportFile[]): Promise<Reading> {
  const reports: LoadedReport[] = [];
  const unread: { job: JobId; error: UserError }[] = [];
  const fruitless = new Set(files.map((file) => file.source));
  // One at a time, so that only one file's text is in memory.
  for (const file of files.filter(({ origin }) => origin !== 'nothing')) {
    try {
      const inFile = await readReport(file);
      if (!inFile) continue;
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
  const withoutReport = [...fruitless].map(noReportIn);
  if (reports.length === 0) throw nothingUsable([...failures, ...withoutReport]);
  return {
    reports,
    gaps: distinct(failures.map(({ message }) => message)),
    warnings: withoutReport.map(({ problem }) => problem),
  };
}

function nothingUsable(errors: readonly UserError[]): UserError {
  if (errors.length === 0) return new UserError('No report was given.', 'Pass a report file, folder, zip or glob.');
  const named = errors.slice(0, MAX_NAMED);
  const problems = named.map(({ problem }) => problem);
  if (errors.length > named.length) problems.push(`${errors.length - named.length} more cannot be used either.`);
  return new UserError(problems.join(' '), [...new Set(named.map(({ remedy }) => remedy))].join(' '));
}
