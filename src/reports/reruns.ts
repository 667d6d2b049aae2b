// Decides which executions of a test are retries of an earlier one. Any other is a test of its own, whose pass excuses nothing.

import type { Attempt, Test } from '../domain/run.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { type Execution, executionsByName, isSameTest, richestView, takeFirst } from './executions.ts';
import { areOtherShards, couldBeSameJob, isRerunOf } from './jobs.ts';
import type { LoadedReport } from './report.ts';

/** The executions of one test by a job and its re-runs, oldest first. */
export type Lineage = [Execution, ...Execution[]];

/** An execution, and the lineages so far of the tests with its name. */
type Entry = Readonly<{ execution: Execution; namesakes: Lineage[] }>;
/** The lineage that each execution of a report continues. */
type Links = Map<Entry, Lineage>;

const newestOf = (lineage: Lineage): Execution => lineage.at(-1) as Execution;
export const newestReportOf = (lineage: Lineage): LoadedReport => newestOf(lineage)[0].report;
const hasFailed = (lineage: Lineage): boolean => newestOf(lineage)[0].test.outcome === 'failed';
const projectOf = ({ execution }: Entry): string => execution[0].test.project;

/** `reports` are oldest first. `ofFailures` are those of them that only ran earlier failures again. */
export function lineagesOf(reports: readonly LoadedReport[]): { lineages: Lineage[]; ofFailures: Set<LoadedReport> } {
  const entries = executionsByName(reports).flatMap((executions) => {
    const namesakes: Lineage[] = [];
    return executions.map((execution): Entry => ({ execution, namesakes }));
  });
  const byReport = groupBy(entries, ({ execution }) => execution[0].report);
  const lineages: Lineage[] = [];
  const ofFailures = new Set<LoadedReport>();
  for (const report of reports) {
    const own = byReport.get(report) ?? [];
    const inShard = (namesakes: Lineage[]) => namesakes.filter((one) => !areOtherShards(one[0][0].report, report));
    const ofSameJob = link(own, inShard, isSameJobAgain);
    const links = ofSameJob.size > 0 ? ofSameJob : (linksToFailures(report, own) ?? ofSameJob);
    for (const entry of own) {
      const continued = links.get(entry);
      if (continued) continued.push(entry.execution);
      else {
        const lineage: Lineage = [entry.execution];
        entry.namesakes.push(lineage);
        lineages.push(lineage);
      }
      if (links !== ofSameJob) for (const reported of entry.execution) ofFailures.add(reported.report);
    }
  }
  // A merged report shows the first run too.
  for (const [first] of ofFailures.size > 0 ? lineages : []) for (const { report } of first) ofFailures.delete(report);
  return { lineages, ofFailures };
}

/** Gives each entry the first of its `candidates` that `fits`, and no lineage to two entries. */
function link(
  entries: readonly Entry[],
  candidates: (namesakes: Lineage[]) => readonly Lineage[],
  fits: (execution: Execution, lineage: Lineage) => boolean = () => true,
): Links {
  const links: Links = new Map();
  const open = memoize((namesakes: Lineage[]) => [...candidates(namesakes)]);
  for (const entry of entries) {
    const { execution, namesakes } = entry;
    if (namesakes.length === 0) continue;
    const lineage = takeFirst(open(namesakes), (one) => isSameTest(one[0][0], execution[0]) && fits(execution, one));
    if (lineage) links.set(entry, lineage);
  }
  return links;
}

const isSameJobAgain = (execution: Execution, lineage: Lineage): boolean =>
  lineage.some((earlier) => earlier.some((a) => execution.some((b) => isRerunOf(b.report, a.report))));

/** Undefined unless the report holds just tests that had failed, and the projects they depend on, as `--last-failed` gives. */
function linksToFailures(report: LoadedReport, entries: readonly Entry[]): Links | undefined {
  if (entries.length < report.tests.length || entries.some(({ namesakes }) => namesakes.length === 0)) return undefined;
  const canFollow = memoize((earlier: LoadedReport) => couldBeSameJob(earlier, report) && !overlap(earlier, report));
  const before = (namesakes: Lineage[]) => namesakes.filter((lineage) => canFollow(newestReportOf(lineage)));
  const links = link(entries, (namesakes) => closestTo(report, before(namesakes).filter(hasFailed)));

  const retriedProjects = new Set([...links.keys()].map(projectOf));
  const others = entries.filter((entry) => !links.has(entry));
  if (links.size === 0 || others.some((entry) => retriedProjects.has(projectOf(entry)))) return undefined;
  const firstReportOf = (lineage: Lineage) => lineage[0][0].report;
  const retriedReports = new Set([...links.values()].map(firstReportOf));
  const dependencies = link(others, (namesakes) => namesakes.filter((one) => retriedReports.has(firstReportOf(one))));
  if (dependencies.size < others.length) return undefined;

  const all = new Map([...links, ...dependencies]);
  // A report with every test of the earlier one is what another job of a matrix gives, where all tests failed.
  const leavesTestsOut = [...groupBy(all.values(), firstReportOf)].some(
    ([first, again]) => again.length < first.tests.length,
  );
  // A run of one test has none to leave out. In a workflow its re-run would have had the job's name.
  return leavesTestsOut || (entries.length === 1 && !report.job.inWorkflow) ? all : undefined;
}

const overlap = ({ time: a }: LoadedReport, { time: b }: LoadedReport): boolean =>
  a !== undefined && b !== undefined && a.start < b.end && b.start < a.end;

/** When a test failed in several jobs, a retry is of the one whose name begins most like its own, or else of none. */
function closestTo({ job: { name } }: LoadedReport, failed: readonly Lineage[]): readonly Lineage[] {
  const [best, second] = [...groupBy(failed, (lineage) => lineage[0][0].report)]
    .map(([{ job }, lineages]) => ({ lineages, shared: sharedStart(job.name, name) }))
    .sort((a, b) => b.shared - a.shared);
  return best && best.shared !== second?.shared ? best.lineages : [];
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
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
