// The reports of a test command that Faultline ran itself, held against its output and its exit code.

import type { ReportFile } from '../domain/report-file.ts';
import type { Run } from '../domain/run.ts';
import type { EndedCommand, ServerLog, ServerOutput } from '../domain/server-output.ts';
import { UserError } from '../domain/user-error.ts';
import { say } from '../messages/message.ts';
import { baseName } from '../text/paths.ts';
import { stripAnsi } from '../text/text.ts';
import { type Reading, readFiles, runOf } from './read-run.ts';
import type { LoadedReport } from './report.ts';
import { failureIn, standIn, withServerLogs } from './server-output.ts';

/** From here on a shell's exit code says that a program was missing or was killed, which no failing test explains. */
const FIRST_ABNORMAL_CODE = 126;
const NAME = 'test-command';

/** What servers that the command itself started printed. The runner prints the rest, and the reports have it already. */
function withoutRunnerOutput(log: ServerLog, reports: readonly LoadedReport[]): ServerLog {
  if (log.errors.length === 0) return log;
  const known = new Set(reports.flatMap(({ serverErrors = [] }) => serverErrors.map(({ id }) => id)));
  const attempts = reports.flatMap(({ tests }) => tests.flatMap((test) => test.attempts));
  const texts = [
    ...[...reports, ...attempts].flatMap(({ errors }) => errors.map(({ message }) => message)),
    ...attempts.map(({ output }) => output),
  ].map((text) => stripAnsi(text));
  const errors = log.errors.filter(({ id, message, frames: [top] }) => {
    const isIn = (text: string) => text.includes(message) && (!top || text.includes(baseName(top.file)));
    return !known.has(id) && !texts.some(isIn);
  });
  return { ...log, errors };
}

const isRed = (run: Run) =>
  run.errors.length > 0 || run.failedOnFlaky || run.tests.some(({ outcome }) => outcome === 'failed');

/** On the last report, so that a re-run of the job replaces it. */
function withFailure(reading: Reading, { code, log, goesOn }: EndedCommand): LoadedReport[] {
  const { reports } = reading;
  const last = reports.at(-1);
  if (!last || code === 0) return reports;
  const isExplained = isRed(runOf(reading));
  if (isExplained && code < FIRST_ABNORMAL_CODE)
    return goesOn ? reports.with(-1, { ...last, gaps: [...(last.gaps ?? []), say.run.restSkipped] }) : reports;
  const testsEnd = Math.max(...reports.map(({ time }) => time?.end ?? 0));
  const errors = log.errors.filter(({ times }) => times.some(({ start }) => start >= testsEnd));
  const error = isExplained ? undefined : failureIn({ ...log, errors, hasFailed: true });
  const gaps = [...(last.gaps ?? []), say.run.exitUnexplained(code)];
  return reports.with(-1, { ...last, errors: [...last.errors, ...(error ? [error] : [])], gaps });
}

/** Never green when the command failed. Throws a UserError when it passed and left no usable report. */
export async function readCommand(
  files: readonly ReportFile[],
  ended: EndedCommand,
  { logs, warnings }: ServerOutput,
): Promise<Reading> {
  const { code } = ended;
  const log = { ...ended.log, name: `Exit code ${code}` };
  const read = await readFiles(files).catch((error) => (error instanceof UserError ? error : Promise.reject(error)));
  if (read instanceof UserError) {
    if (code === 0) throw files.length > 0 ? read : new UserError(say.run.passedUnreported, say.run.nameTheReport);
    const all = [{ ...log, hasFailed: true }, ...logs];
    const report = standIn(
      NAME,
      all.flatMap((one) => failureIn(one) ?? []),
      [say.run.failedUnreported(code)],
    );
    const unread = files.length > 0 ? [read.messages.problem] : [];
    return { reports: withServerLogs([report], all), gaps: [], warnings: [...unread, ...warnings] };
  }
  const own = withoutRunnerOutput(log, read.reports);
  const reports = withServerLogs(withFailure(read, { ...ended, log: own }), [own, ...logs]);
  return { ...read, reports, warnings: [...read.warnings, ...warnings] };
}

/** A shard answers for its own tests. Whether the others came is for the job that reads them all. */
export const runOfJob = (reading: Reading): Run =>
  runOf({ ...reading, reports: reading.reports.map((report) => ({ ...report, shard: undefined })) });

export const hasNoReport = ({ reports }: Reading): boolean => reports.every(({ name }) => name === NAME);

export const isShard = ({ reports }: Reading): boolean => reports.some(({ shard }) => shard && shard.total > 1);
