// A list's rows. Each is short enough that a page always has room for one.
import type { CauseJson, Suspect } from '../document/schema.ts';
import type { Item } from '../document/snapshot.ts';
import type { Causes, ClusterRow, ItemRow } from '../outputs/tool-results.ts';
import { toneOf, verdictName } from '../outputs/wording.ts';
import { brief } from './result.ts';

const LONGEST = { title: 160, suite: 100, file: 140, project: 40, message: 180, summary: 280, cause: 100 };

function shortenedOf(cut: Readonly<{ title: boolean; path: boolean }>): ItemRow['shortened'] {
  const fields = (['title', 'path'] as const).filter((field) => cut[field]);
  return fields.length > 0 ? fields : undefined;
}

/** A cut can fall between the backticks that mark a quote. */
function briefProse(text: string, limit: number): string {
  const short = brief(text, limit);
  return short !== text && short.split('`').length % 2 === 0 ? `${short}\`` : short;
}

export function itemRow(item: Item): ItemRow {
  const { id, kind, status, line, clusterId } = item;
  const wholeSuite = item.suite.join(' › ');
  const [title, suite] = [brief(item.title, LONGEST.title), brief(wholeSuite, LONGEST.suite)];
  const file = brief(item.file, LONGEST.file);
  return {
    id,
    kind,
    status,
    title,
    suite: suite || undefined,
    file,
    line,
    project: brief(item.project, LONGEST.project) || undefined,
    message: item.message && brief(item.message, LONGEST.message),
    clusterId,
    shortened: shortenedOf({ title: title !== item.title || suite !== wholeSuite, path: file !== item.file }),
  };
}

const placeOf = ({ commit, file, lines, grade }: Suspect) => ({
  commit,
  file: brief(file, LONGEST.file),
  lines,
  grade,
});

export function clusterRow(cluster: CauseJson): ClusterRow {
  const { id, verdict, category, fromChange, decidedBy, confidence, onBase, tests, diagnosis } = cluster;
  const [[suspect], [lead]] = [cluster.suspects, cluster.leads];
  const title = briefProse(cluster.title, LONGEST.title);
  const file = (suspect ?? lead)?.file ?? '';
  return {
    id,
    kind: 'cluster',
    title,
    verdict,
    category,
    fromChange,
    decidedBy,
    confidence,
    onBase,
    tests: tests.length,
    summary: briefProse(diagnosis.summary, LONGEST.summary),
    suspect: suspect && placeOf(suspect),
    lead: lead && placeOf(lead),
    shortened: shortenedOf({ title: title !== cluster.title, path: brief(file, LONGEST.file) !== file }),
  };
}

export const causeOf = (cluster: CauseJson): Causes[string] => ({
  title: briefProse(cluster.title, LONGEST.cause),
  verdict: verdictName(cluster),
  tone: toneOf(cluster),
});
