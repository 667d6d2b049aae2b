// Finds the same test in several reports, and tells a second format of one execution from a second execution.
import type { Attempt, Test } from '../model/run.ts';
import type { LoadedReport } from './report.ts';

/** A test as one report shows it. */
export type Sighting = Readonly<{ test: Test; start: string | undefined; report: LoadedReport }>;
/** One time that a job ran a test, retries included, as every report shows it. The richest comes first. */
export type Execution = [Sighting, ...Sighting[]];
/** The executions of one test by a job and its re-runs, oldest first. */
export type Lineage = [Execution, ...Execution[]];

// Repeats and data-driven tests can share a name by the thousand. They come in order, so a match is never far.
const MAX_LOOKAHEAD = 1000;

/** `reports` are oldest first. */
export function lineagesOf(reports: readonly LoadedReport[]): Lineage[] {
  const byName = new Map<string, Lineage[]>();
  const keyOf = keyFunction(reports);
  // The richest reports go first: they tell executions apart best, and the poorer ones only have to find theirs.
  for (const report of reports.toSorted((a, b) => b.richness - a.richness)) {
    // A report never continues its own tests: two of one name in it are two tests.
    const unclaimed = new Map<string, Lineage[]>();
    report.tests.forEach((test, index) => {
      const sighting = { test, start: report.testStarts?.[index], report };
      const key = keyOf(test);
      const known = byName.get(key) ?? [];
      const open = unclaimed.get(key) ?? known.filter((lineage) => isSameJob(lineage[0][0].report, report));
      byName.set(key, known);
      unclaimed.set(key, open);
      if (!join(sighting, open)) known.push([[sighting]]);
    });
  }
  const age = ([{ report }]: Execution) => reports.indexOf(report);
  return [...byName.values()].flat().map((lineage) => lineage.sort((a, b) => age(a) - age(b)));
}

/** Adds the sighting to the lineage that it belongs to, if any, and takes that lineage out of `open`. */
function join(sighting: Sighting, open: Lineage[]): boolean {
  let rerunOf: Lineage | undefined;
  for (const [index, lineage] of open.entries()) {
    if (index >= MAX_LOOKAHEAD) break;
    if (!isSameTest(lineage[0][0], sighting)) continue;
    const execution = lineage.find(([richest]) => isSameExecution(richest, sighting));
    if (execution) {
      execution.push(sighting);
      open.splice(index, 1);
      return true;
    }
    if (!rerunOf && !lineage.some(([{ report }]) => ranSideBySide(report, sighting.report))) rerunOf = lineage;
  }
  if (!rerunOf) return false;
  rerunOf.push([sighting]);
  open.splice(open.indexOf(rerunOf), 1);
  return true;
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

function isSameTest(a: Sighting, b: Sighting): boolean {
  const [x, y] = [a.test.file, b.test.file];
  if (a.report.richness === b.report.richness) return x === y && a.test.title === b.test.title;
  return x === y || x.endsWith(`/${y}`) || y.endsWith(`/${x}`) || !isSourceFile(x) || !isSourceFile(y);
}

/** False for two shards, two packages of a monorepo, or two operating systems. */
export function isSameJob(a: LoadedReport, b: LoadedReport): boolean {
  if (a.shard && b.shard && a.shard.total === b.shard.total && a.shard.current !== b.shard.current) return false;
  // A re-run can land on a self-hosted runner that is installed in another folder.
  const inWorkspace = (rootDir: string) => rootDir.slice(rootDir.indexOf('/_work/') + 1);
  return !a.rootDir || !b.rootDir || inWorkspace(a.rootDir) === inWorkspace(b.rootDir);
}

function isSameExecution(a: Sighting, b: Sighting): boolean {
  const isRough = a.report.roughOutcomes || b.report.roughOutcomes;
  const shown = ({ test }: Sighting) => (isRough && test.outcome !== 'failed' ? 'passed' : test.outcome);
  if (shown(a) !== shown(b)) return false;
  if (a.start && b.start) return a.start === b.start;
  return a.report.richness !== b.report.richness || a.report.time?.start === b.report.time?.start;
}

/** Jobs of a matrix overlap in time and a re-run does not. A pass in one job must not excuse a failure in another. */
export function ranSideBySide({ time: a }: LoadedReport, { time: b }: LoadedReport): boolean {
  return a !== undefined && b !== undefined && a.start !== b.start && a.start < b.end && b.start < a.end;
}

const PASS: Attempt = { status: 'passed', errors: [], output: '', steps: [], attachments: [] };

/** The newest outcome counts, and a failure before a pass makes the test flaky. */
export function testOf(lineage: Lineage): Test {
  const all = lineage.map(richestView);
  const ran = all.filter((test) => test.outcome !== 'skipped');
  const newest = ran.at(-1) ?? (all.at(-1) as Test);
  const attempts = ran.flatMap((test) => (test.outcome === 'passed' ? [] : test.attempts));
  if (ran.length < 2 || attempts.length === 0) return newest;
  if (newest.outcome !== 'passed') return { ...newest, attempts };
  return { ...newest, outcome: 'flaky', attempts: [...attempts, PASS] };
}

const fullest = (copies: readonly (Attempt | undefined)[]) =>
  copies.flatMap((copy) => copy?.capture ?? []).sort((a, b) => a.unreadable.length - b.unreadable.length)[0];

/** The richest report may have been uploaded without its attachments, so the others' copies stand in. */
function richestView([{ test }, ...others]: Execution): Test {
  if (others.length === 0 || test.attempts.length === 0) return test;
  const attempts = test.attempts.map((attempt, retry) => ({
    ...attempt,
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
