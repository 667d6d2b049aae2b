// Finds the same test in several reports, and tells a second format of one execution from a second execution.
import type { Attempt, Test } from '../domain/run.ts';
import { couldBeSameJob, isRerunOf } from './jobs.ts';
import type { LoadedReport } from './report.ts';

/** A test as one report shows it. */
export type ReportedTest = Readonly<{ test: Test; start: string | undefined; report: LoadedReport }>;
/** One time that a job ran a test, retries included, as every report shows it. The richest comes first. */
export type Execution = [ReportedTest, ...ReportedTest[]];

// Repeats and data-driven tests can share a name by the thousand. They come in order, so a match is never far.
const MAX_LOOKAHEAD = 1000;

/** The executions in these reports, in groups that share a test's name. */
export function executionsByName(reports: readonly LoadedReport[]): Execution[][] {
  const byName = new Map<string, Execution[]>();
  const keyOf = keyFunction(reports);
  // The richest reports go first: they tell executions apart best, and the poorer ones only have to find theirs.
  for (const report of reports.toSorted((a, b) => b.richness - a.richness)) {
    // A report shows an execution only once: two tests of one name in it are two executions.
    const unclaimed = new Map<string, Execution[]>();
    report.tests.forEach((test, index) => {
      const reported = { test, start: report.testStarts?.[index], report };
      const key = keyOf(test);
      const known = byName.get(key) ?? [];
      const open = unclaimed.get(key) ?? known.filter(([richest]) => couldBeSameJob(richest.report, report));
      byName.set(key, known);
      unclaimed.set(key, open);
      const execution = takeFirst(open, ([richest]) => isSameExecution(richest, reported));
      if (execution) execution.push(reported);
      else known.push([reported]);
    });
  }
  return [...byName.values()];
}

/** Takes the first match out of `items`, if it is near their start. */
export function takeFirst<T>(items: T[], matches: (item: T) => boolean): T | undefined {
  for (let index = 0; index < Math.min(items.length, MAX_LOOKAHEAD); index++)
    if (matches(items[index] as T)) return items.splice(index, 1)[0];
  return undefined;
}

/** JUnit joins titles with "›", ">" or a space, and can give a shorter path or no file at all. */
function keyFunction(reports: readonly LoadedReport[]): (test: Test) => string {
  const titlesOf = (test: Test) =>
    `${[...test.suite, test.title]
      .join(' ')
      .replace(/ [›>] /g, ' ')
      .trim()}\0${test.project}`;
  const withoutFiles = reports.some((report) => report.tests.some((test) => !isSourceFile(test.file)));
  return withoutFiles ? titlesOf : (test) => `${test.file.slice(test.file.lastIndexOf('/') + 1)}\0${titlesOf(test)}`;
}

export const isSourceFile = (name: string): boolean => /\.(?:[cm]?[jt]sx?|vue|svelte|feature)$/i.test(name);

/** Of two reported tests that share a name. */
export function isSameTest(a: ReportedTest, b: ReportedTest): boolean {
  const [x, y] = [a.test.file, b.test.file];
  if (a.report.richness === b.report.richness) return x === y && a.test.title === b.test.title;
  return x === y || x.endsWith(`/${y}`) || y.endsWith(`/${x}`) || !isSourceFile(x) || !isSourceFile(y);
}

/** In a rough format, which also misses the failure of a test that then skipped itself. */
const mayLookPassed = ({ outcome, attempts }: Test): boolean =>
  outcome !== 'failed' || attempts.at(-1)?.status === 'skipped';

function isSameExecution(a: ReportedTest, b: ReportedTest): boolean {
  if (!isSameTest(a, b)) return false;
  const [x, y] = [a.report, b.report];
  if (a.test.outcome !== b.test.outcome) {
    if (!(x.roughOutcomes || y.roughOutcomes) || !mayLookPassed(a.test) || !mayLookPassed(b.test)) return false;
  }
  if (a.start && b.start) return a.start === b.start;
  if (isRerunOf(x, y) || isRerunOf(y, x)) return false;
  if (x.richness !== y.richness) return true;
  if (x.time || y.time) return x.time?.start === y.time?.start;
  // With no time at all, only the workflow can tell a second job from a copy.
  return !x.job.inWorkflow || x.source === y.source;
}

const fullest = (copies: readonly (Attempt | undefined)[]) =>
  copies.flatMap((copy) => copy?.capture ?? []).sort((a, b) => a.unreadable.length - b.unreadable.length)[0];

/** The richest report may have been uploaded without its attachments, so the others' copies stand in. */
export function richestView([{ test }, ...others]: Execution): Test {
  if (others.length === 0 || test.attempts.length === 0) return test;
  const attempts = test.attempts.map((attempt, retry) => ({
    ...attempt,
    sightings: [attempt, ...others.map((other) => other.test.attempts[retry])].find((copy) => copy?.sightings)
      ?.sightings,
    capture: attempt.capture && fullest([attempt, ...others.map((other) => other.test.attempts[retry])]),
    attachments: attempt.attachments.map((attachment) => {
      const namesakes = (of?: Attempt) => of?.attachments.filter(({ name }) => name === attachment.name) ?? [];
      const read = async () => {
        const position = namesakes(attempt).indexOf(attachment);
        let bytes = await attachment.read();
        for (const other of others) bytes ??= await namesakes(other.test.attempts[retry])[position]?.read();
        return bytes;
      };
      return { ...attachment, read };
    }),
  }));
  return { ...test, attempts };
}
