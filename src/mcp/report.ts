import type { CauseJson } from '../document/schema.ts';
import type { Item, Snapshot } from '../document/snapshot.ts';
import { ToolError } from '../domain/tool-error.ts';

const isFailure = ({ status }: Item): boolean => status === 'failed' || status === 'flaky';

export const noSuch = (what: string, id: string): ToolError =>
  new ToolError('ITEM_NOT_FOUND', `This report has no ${what} "${id}".`, 'Use an id from a list of the same report.');

export const fullTitle = ({ suite, title }: Item): string => [...suite, title].join(' › ');

const byId = <T extends { id: string }>(all: readonly T[]) => new Map(all.map((one) => [one.id, one]));

/** An open snapshot. */
export class Report {
  readonly id: string;
  readonly snapshot: Snapshot;
  readonly items: ReadonlyMap<string, Item>;
  readonly clusters: ReadonlyMap<string, CauseJson>;
  /** Errors outside the tests, then failed tests, then flaky ones; in each, the most urgent cause's first. */
  readonly failures: readonly Item[];

  constructor(snapshot: Snapshot) {
    const urgency = new Map(snapshot.document.clusters.map(({ id }, index) => [id, index]));
    const rankOf = ({ clusterId = '' }: Item) => urgency.get(clusterId) ?? urgency.size;
    const tierOf = ({ kind, status }: Item) => (kind === 'file-error' ? 0 : status === 'failed' ? 1 : 2);
    this.id = snapshot.reportId;
    this.snapshot = snapshot;
    this.items = byId(snapshot.items);
    this.clusters = byId(snapshot.document.clusters);
    this.failures = snapshot.items.filter(isFailure).sort((a, b) => tierOf(a) - tierOf(b) || rankOf(a) - rankOf(b));
  }

  hasFailure(id: string): boolean {
    const item = this.items.get(id);
    return item !== undefined && isFailure(item);
  }
}
