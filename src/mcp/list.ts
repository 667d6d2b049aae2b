import type { CauseJson } from '../document/schema.ts';
import type { Item } from '../document/snapshot.ts';
import { ENGLISH } from '../outputs/phrasebook.ts';
import { hasAll, searchable, textOfCause, wordsIn } from '../outputs/search.ts';
import type { ListQuery, Page, Row } from '../outputs/tool-results.ts';
import { placeOf, verdictName } from '../outputs/wording.ts';
import { groupBy } from '../text/collections.ts';
import { fullTitle, noSuch, type Report } from './report.ts';
import { largestWithin } from './result.ts';
import { causeOf, clusterRow, itemRow } from './rows.ts';

function narrowed(items: readonly Item[], { status, failureIds, clusterId }: ListQuery): Item[] {
  const ids = failureIds && new Set(failureIds);
  return items.filter(
    (item) =>
      (!status || item.status === status) && (!ids || ids.has(item.id)) && (!clusterId || item.clusterId === clusterId),
  );
}

/** With what its card says of its cause. */
function textOfItem(item: Item, { clusters }: Report): string {
  const cause = clusters.get(item.clusterId ?? '');
  const place = placeOf({ file: item.file, lines: [item.line] });
  const names = [item.id, fullTitle(item), place, item.project, cause?.title, cause && verdictName(cause)];
  return searchable(...names, item.message, item.diagnostics);
}

function matchingItems(report: Report, query: ListQuery): Item[] {
  const { collection, groupBy: grouping = 'none' } = query;
  const all =
    collection === 'assertions'
      ? report.snapshot.items.filter(({ kind }) => kind === 'test')
      : report.failures.filter(({ kind }) => collection === 'failures' || kind === 'file-error');
  const words = wordsIn(query.text ?? '');
  const items = narrowed(all, query).filter((item) => words.length === 0 || hasAll(words, textOfItem(item, report)));
  if (grouping === 'none') return items;
  if (grouping !== 'cause') return [...groupBy(items, (item) => item[grouping]).values()].flat();
  const byCause = groupBy(items, ({ clusterId }) => clusterId);
  return [...report.clusters.keys(), undefined].flatMap((id) => byCause.get(id) ?? []);
}

/** A cluster matches by its own words, or by one of its failures. */
function matchingClusters(report: Report, query: ListQuery): CauseJson[] {
  const members = groupBy(narrowed(report.failures, query), ({ clusterId }) => clusterId);
  const words = wordsIn(query.text ?? '');
  return [...report.clusters.values()].filter((cluster) => {
    const { id } = cluster;
    const own = members.get(id) ?? [];
    if ((query.status || query.failureIds) && own.length === 0) return false;
    if (query.clusterId && query.clusterId !== id) return false;
    const text = textOfCause(cluster, ENGLISH);
    return hasAll(words, text) || own.some((item) => hasAll(words, text, textOfItem(item, report)));
  });
}

function matching(report: Report, query: ListQuery): Readonly<{ total: number; rows: Row[] }> {
  const pageOf = <T>(all: readonly T[], rowOf: (one: T) => Row) => ({
    total: all.length,
    rows: all.slice(query.offset, query.offset + query.limit).map(rowOf),
  });
  return query.collection === 'clusters'
    ? pageOf(matchingClusters(report, query), clusterRow)
    : pageOf(matchingItems(report, query), itemRow);
}

function causesOf(report: Report, rows: readonly Row[]): Page['causes'] {
  const ids = new Set(rows.map((row) => (row.kind === 'cluster' ? row.id : row.clusterId)));
  const clusters = [...ids].flatMap((id) => report.clusters.get(id ?? '') ?? []);
  return Object.fromEntries(clusters.map((cluster) => [cluster.id, causeOf(cluster)]));
}

/** As many rows as fit the room, and at least `least`, so that paging always moves on. */
export function pageOf(report: Report, query: ListQuery, room: number, least = 1): Page {
  const { collection, failureIds, clusterId, offset } = query;
  const stranger = failureIds?.find((id) => !report.hasFailure(id));
  if (stranger !== undefined) throw noSuch('failure', stranger);
  if (clusterId !== undefined && !report.clusters.has(clusterId)) throw noSuch('cluster', clusterId);

  const { total, rows } = matching(report, query);
  return largestWithin(room, [least, rows.length], (count) => {
    const items = rows.slice(0, count);
    const nextOffset = offset + count < total ? offset + count : null;
    const truncated = count < rows.length;
    return { collection, total, offset, nextOffset, truncated, items, causes: causesOf(report, items) };
  });
}
