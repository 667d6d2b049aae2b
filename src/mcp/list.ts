import { suspectsOrLeads } from '../document/places.ts';
import type { CauseJson } from '../document/schema.ts';
import type { Item } from '../document/snapshot.ts';
import type { ListQuery, Page, Row } from '../outputs/tool-results.ts';
import { groupBy } from '../text/collections.ts';
import { fullTitle, noSuch, type Report } from './report.ts';
import { largestWithin } from './result.ts';
import { causeOf, clusterRow, itemRow } from './rows.ts';

function holds(texts: readonly (string | undefined)[], { text }: ListQuery): boolean {
  const sought = text?.toLowerCase();
  return !sought || texts.some((one) => one?.toLowerCase().includes(sought));
}

function narrowed(items: readonly Item[], { status, failureIds, clusterId }: ListQuery): Item[] {
  const ids = failureIds && new Set(failureIds);
  return items.filter(
    (item) =>
      (!status || item.status === status) && (!ids || ids.has(item.id)) && (!clusterId || item.clusterId === clusterId),
  );
}

const itemHolds = (item: Item, query: ListQuery) =>
  holds([fullTitle(item), item.file, item.project, item.message, item.diagnostics], query);

function matchingItems(report: Report, query: ListQuery): Item[] {
  const { collection, groupBy: grouping = 'none' } = query;
  const all =
    collection === 'assertions'
      ? report.snapshot.items.filter(({ kind }) => kind === 'test')
      : report.failures.filter(({ kind }) => collection === 'failures' || kind === 'file-error');
  const items = narrowed(all, query).filter((item) => itemHolds(item, query));
  if (grouping === 'none') return items;
  if (grouping !== 'cause') return [...groupBy(items, (item) => item[grouping]).values()].flat();
  const byCause = groupBy(items, ({ clusterId }) => clusterId);
  return [...report.clusters.keys(), undefined].flatMap((id) => byCause.get(id) ?? []);
}

/** A cluster matches by its own words, or by one of its failures. */
function matchingClusters(report: Report, query: ListQuery): CauseJson[] {
  const members = groupBy(narrowed(report.failures, query), ({ clusterId }) => clusterId);
  return [...report.clusters.values()].filter((cluster) => {
    const { id, title, verdict, diagnosis, error, evidence } = cluster;
    const files = suspectsOrLeads(cluster).map(({ file }) => file);
    const own = members.get(id) ?? [];
    if ((query.status || query.failureIds) && own.length === 0) return false;
    if (query.clusterId && query.clusterId !== id) return false;
    const words = [title, verdict, diagnosis.summary, diagnosis.rootCause, error.message];
    return (
      holds([...words, ...evidence.map(({ summary }) => summary), ...files], query) ||
      own.some((item) => itemHolds(item, query))
    );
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
