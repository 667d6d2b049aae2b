import type { Run } from '../domain/run.ts';
import { type Message, say } from '../messages/message.ts';
import { groupBy } from '../text/collections.ts';
import { compareText, quote } from '../text/text.ts';
import { packageOf, roughPackageOf, wordsOf } from './jobs.ts';
import type { LoadedReport, Shard } from './report.ts';

const MAX_LISTED = 10;

/** A job that ran one shard. */
type Part = Readonly<{ shard: Shard; report: LoadedReport; projects: readonly string[] }>;
/** The jobs that split their tests in one way. `label` tells them from the run's other series. */
type Series = Readonly<{ total: number; parts: readonly Part[]; label?: string }>;

/**
 * `reports` hold no job twice, but may hold it in two formats. Playwright spreads projects over shards, so no project
 * has to be in every shard. But if three jobs ran shard 1, three must have run each other shard.
 */
export function countShards(reports: readonly LoadedReport[]): Pick<Run, 'shards' | 'gaps'> {
  const parts = partsOf(reports);
  if (parts.length === 0) return { gaps: [] };
  const shards = { found: 0, total: 0 };
  const gaps: Message[] = [];
  for (const { total, parts: members, label } of seriesOf(parts)) {
    const byNumber = groupBy(members, ({ shard }) => shard.current);
    // An empty report can also be a `--last-failed` with nothing to do, so it is no sign of a further job.
    const [fullest = []] = [...byNumber.values()]
      .map((jobs) => jobs.filter(({ projects }) => projects.length > 0))
      .sort((a, b) => b.length - a.length);
    const expected = Math.max(1, fullest.length);
    const short: { number: number; name?: string; inPart: boolean }[] = [];
    for (let number = 1; number <= total; number++) {
      const jobs = byNumber.get(number) ?? [];
      shards.found += Math.min(jobs.length, expected);
      shards.total += expected;
      if (jobs.length >= expected) continue;
      const name = (jobs.length > 0 && lackedProject(members, jobs, fullest)) || label;
      short.push({ number, name: name ? quote(name) : undefined, inPart: !name && jobs.length > 0 });
    }
    for (const missing of groupBy(short, ({ name, inPart }) => name ?? inPart).values()) {
      const [{ name, inPart }] = missing;
      const numbers = missing.map(({ number }) => number);
      gaps.push(
        numbers.length > MAX_LISTED
          ? say.reports.manyShardsMissing(numbers.length, total, name, inPart)
          : say.reports.shardsMissing(numbers, total, name, inPart),
      );
    }
  }
  return { shards, gaps };
}

function partsOf(reports: readonly LoadedReport[]): Part[] {
  const parts = new Map<string, Part>();
  for (const report of reports) {
    const { shard, time, tests } = report;
    if (!shard) continue;
    const projects = [...new Set(tests.map(({ project }) => project))].sort(compareText);
    // Equal for two formats or copies of one job's report.
    const key = JSON.stringify([shard.current, shard.total, packageOf(report), time?.start, projects]);
    if (report.richness > (parts.get(key)?.report.richness ?? 0)) parts.set(key, { shard, report, projects });
  }
  return [...parts.values()];
}

/** Apart by number of shards, by package, and by project where every job's name has one, as `report-webkit-2` does. */
function seriesOf(parts: readonly Part[]): Series[] {
  const projects = [...new Set(parts.flatMap((part) => part.projects))].filter((name) => /\p{L}/u.test(name));
  const namedProjects = ({ report }: Part) =>
    projects.filter((name) => ` ${report.job.name} `.includes(` ${wordsOf(name)} `)).join(', ');
  const folderOf = ({ report }: Part) => roughPackageOf(report);
  const packages = [...groupBy(parts, folderOf).values()].map(([{ report }]) => report.rootDir?.split('/') ?? []);
  const firstDifference =
    packages[0]?.findIndex((folder, depth) => packages.some((other) => other[depth] !== folder)) ?? 0;
  return [...groupBy(parts, (part) => `${part.shard.total}\0${folderOf(part)}`).values()]
    .flatMap((suite) => {
      const [{ shard, report }] = suite;
      const byProject = groupBy(suite, namedProjects);
      const folder = packages.length > 1 ? report.rootDir?.split('/').slice(firstDifference).join('/') : undefined;
      if (byProject.has('') || byProject.size === 1) return [{ total: shard.total, parts: suite, label: folder }];
      return [...byProject].map(([label, members]) => ({ total: shard.total, parts: members, label }));
    })
    .sort((a, b) => a.total - b.total || compareText(a.label ?? '', b.label ?? ''));
}

/** Only where every job ran one project does an absent project show which job is missing. */
function lackedProject(all: readonly Part[], present: readonly Part[], fullest: readonly Part[]): string {
  if (all.some(({ projects }) => projects.length > 1)) return '';
  const found = new Set(present.flatMap(({ projects }) => projects));
  const lacked = new Set(fullest.flatMap(({ projects }) => projects).filter((project) => !found.has(project)));
  return lacked.size === fullest.length - present.length ? [...lacked].sort(compareText).join(', ') : '';
}
