import { suspectsOrLeads } from '../document/places.ts';
import type { CauseJson } from '../document/schema.ts';
import type { Item } from '../document/snapshot.ts';
import { ToolError } from '../domain/tool-error.ts';
import { type Detail, type DetailQuery, type Field, TOOL_LIMITS } from '../outputs/tool-results.ts';
import { fullTitle, noSuch, type Report } from './report.ts';
import { largestWithin } from './result.ts';

/** Only a patch can hold these, and JSON would leave them as they are. */
const UNESCAPED_CONTROLS = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

function textOfCluster(cluster: CauseJson, field: Field): string {
  if (field === 'title') return cluster.title;
  if (field === 'path') return suspectsOrLeads(cluster)[0]?.file ?? cluster.error.file ?? cluster.tests[0]?.file ?? '';
  // The other tests can be thousands, and a list has them.
  return JSON.stringify({ ...cluster, tests: cluster.tests.slice(0, 1) }).replace(
    UNESCAPED_CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const textOfItem = (item: Item, field: Field): string =>
  field === 'title' ? fullTitle(item) : field === 'path' ? item.file : (item.diagnostics ?? '');

function textOf(report: Report, { itemId, field }: DetailQuery): string {
  const [item, cluster] = [report.items.get(itemId), report.clusters.get(itemId)];
  if (item) return textOfItem(item, field);
  if (cluster) return textOfCluster(cluster, field);
  throw noSuch('item', itemId);
}

/** The nearest place at or before `index` that is not inside a surrogate pair. */
const boundaryAt = (text: string, index: number) => (/[\udc00-\udfff]/.test(text.charAt(index)) ? index - 1 : index);

export function detailOf(report: Report, query: DetailQuery, room: number): Detail {
  const { itemId, field } = query;
  const whole = textOf(report, query);
  if (query.offset > whole.length) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `offset ${query.offset} is past the end of this text, which has ${whole.length} characters.`,
      'Start at 0, and go on from each nextOffset.',
    );
  }
  const offset = boundaryAt(whole, query.offset);
  return largestWithin(room, [2, TOOL_LIMITS.detail], (length) => {
    const end = Math.min(boundaryAt(whole, offset + length), whole.length);
    const truncated = end < whole.length;
    const text = whole.slice(offset, end);
    return {
      itemId,
      field,
      offset,
      nextOffset: truncated ? end : null,
      totalCharacters: whole.length,
      truncated,
      text,
    };
  });
}
