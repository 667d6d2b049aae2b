import { printable } from '../text/printable.ts';

/** Of a model's diffs for one cause. */
export const MOST_PROPOSALS = 3;

/**
 * A patch's lines, untouched, or nothing: one that was cut or cleaned would not apply.
 * A carriage return does not survive a page or a terminal, and other controls must not reach one.
 */
export function intactLines(diff: string, maxBytes: number): string[] | undefined {
  if (Buffer.byteLength(diff) > maxBytes) return undefined;
  const withoutTabs = diff.replaceAll('\t', ' ');
  return printable(withoutTabs) === withoutTabs ? diff.replace(/\n$/, '').split('\n') : undefined;
}
