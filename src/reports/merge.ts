import type { Run, Runner, Test, TestError } from '../domain/run.ts';
import { type Message, word } from '../messages/message.ts';
import { cleanMessage } from '../redaction/error-message.ts';
import { mergeServerErrors } from '../server-output/timeline.ts';
import { compareText } from '../text/text.ts';
import { compareAttempts, couldBeSameJob, isRerunOf } from './jobs.ts';
import type { LoadedReport } from './report.ts';
import { type Lineage, lineagesOf, newestReportOf, testOf } from './reruns.ts';
import { failedOnFlaky, unfinishedGaps } from './runner-result.ts';
import { countShards } from './shards.ts';

const RUNNERS: readonly Runner[] = ['playwright', 'vitest', 'jest'];

/** One run from its reports, which are in the order of their files. */
export function mergeReports(given: readonly LoadedReport[]): Run {
  const reports = oldestFirst(given).sort((a, b) => compareAttempts(a.job, b.job));
  const { lineages, ofFailures } = reports.length > 1 ? lineagesOf(reports) : {};
  const tests = (lineages?.map(testOf) ?? reports.flatMap((report) => report.tests)).sort(compareTests);
  const current = lineages ? currentReports(reports, lineages) : reports;
  const firstRuns = reports.filter((report) => report.shard && !ofFailures?.has(report));
  const { shards, gaps: shardGaps } = countShards(
    firstRuns.filter((report) => !firstRuns.some((earlier) => isRerunOf(report, earlier))),
  );
  const serverErrors = mergeServerErrors(reports.flatMap((report) => report.serverErrors ?? []));
  return {
    runner: RUNNERS.find((runner) => reports.some((report) => report.runner === runner)) ?? 'unknown',
    tests,
    errors: mergeErrors(current),
    rootDirs: [...new Set(reports.flatMap((report) => report.rootDir ?? []))].sort(compareText),
    ...(serverErrors.length > 0 && { serverErrors }),
    ...(shards && { shards }),
    times: reports.flatMap(({ time }) => time ?? []),
    ...(failedOnFlaky(reports, current) && { failedOnFlaky: true }),
    ...(current.some(({ repeated }) => repeated?.length) && {
      repeated: current.flatMap(({ repeated = [] }) => repeated),
    }),
    ...(reports.some(({ passedOverIn }) => passedOverIn?.length) && {
      passedOverIn: reports.flatMap(({ passedOverIn = [] }) => passedOverIn),
    }),
    gaps: [...shardGaps, ...inOrder(current.flatMap((report) => report.gaps ?? [])), ...unfinishedGaps(current)],
    warnings: inOrder(reports.flatMap((report) => report.warnings ?? [])),
  };
}

/** Each once, in an order that does not depend on the files'. By the English, which is all that a digest may have. */
export function inOrder(messages: readonly Message[]): Message[] {
  const byEnglish = new Map(messages.map((message) => [word(message, 'en'), message]));
  return [...byEnglish].sort(([a], [b]) => compareText(a, b)).map(([, message]) => message);
}

/** The user orders the paths. Inside one folder, glob or zip nobody did, so there the clock decides if it can. */
function oldestFirst(reports: readonly LoadedReport[]): LoadedReport[] {
  return [...new Set(reports.map(({ source }) => source))].flatMap((source) => {
    const group = reports.filter((report) => report.source === source);
    return group.every(({ time }) => time) ? group.sort((a, b) => (a.time?.start ?? 0) - (b.time?.start ?? 0)) : group;
  });
}

/** The reports whose run errors and gaps still count: neither a poorer copy of another nor replaced by a re-run. */
function currentReports(reports: readonly LoadedReport[], lineages: readonly Lineage[]): LoadedReport[] {
  const hasLastWord = new Set(lineages.map(newestReportOf));
  return reports.filter((report) => {
    if (report.tests.length > 0) return hasLastWord.has(report);
    const isCopiedBy = (other: LoadedReport) =>
      report.time && report.time.start === other.time?.start && other.richness > report.richness;
    return !reports.some((other) => isRerunOf(other, report) || (couldBeSameJob(report, other) && isCopiedBy(other)));
  });
}

/** Every shard repeats a load error, so each error counts as often as the report that has it most often. */
function mergeErrors(reports: readonly LoadedReport[]): TestError[] {
  const errors = new Map<string, TestError>();
  for (const report of reports) {
    const counts = new Map<string, number>();
    for (const error of report.errors) {
      // Cleaned, so that a digest's copy equals a report's.
      const key = `${error.location?.file ?? ''}\0${error.running ?? ''}\0${cleanMessage(error.message)}`;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      errors.set(`${key}\0${count}`, error);
    }
  }
  return [...errors].sort(([a], [b]) => compareText(a, b)).map(([, error]) => error);
}

const firstMessage = (test: Test): string => test.attempts[0]?.errors[0]?.message ?? '';

const compareTests = (a: Test, b: Test): number =>
  compareText(a.file, b.file) ||
  (a.line ?? 0) - (b.line ?? 0) ||
  (a.suite === b.suite ? 0 : compareText(a.suite.join('\0'), b.suite.join('\0'))) ||
  compareText(a.title, b.title) ||
  compareText(a.project, b.project) ||
  compareText(a.outcome, b.outcome) ||
  compareText(firstMessage(a), firstMessage(b));
