import { codeInMarkup } from './markup.ts';

const LONGEST_LINE = 600;
const COMMENT = /^\s*(\/\/|\/\*|\*|#(\s|$)|<!--|\{\/\*|\{#|""")/;
const IMPORT =
  /^\s*(import\b(?!\()|from [\w.]+ import|export (type|interface)\b|(type|interface) [A-Z]|\} from |(const|let) .* = require\()/;
const TAG = /<\/?[a-z][\w-]*(?=[\s>/]|$)|(?<![\w>])<\/?[A-Z][\w.]*|^\s*\/?>|\{%|\{[#:/](if|each|else)/;
const LONE_ATTRIBUTE = /^\s*[\w:@.-]+=["{]/;
const BARE_TEXT = /^\s*(\{\{?[^{}]*\}\}?\s*)*(\p{Lu}[\p{L}\p{N}\s,.!?'’…:-]*(?<![,:]))?$/u;

/** Comments, imports and types do nothing by themselves: what uses them does. */
export const isInert = (line: string): boolean => !line.trim() || COMMENT.test(line) || IMPORT.test(line);

export const isMarkup = (line: string): boolean => TAG.test(line) || LONE_ATTRIBUTE.test(line) || BARE_TEXT.test(line);

/** A line without its trailing comment and, in markup, without what is only there to be read. */
export function codeOf(source: string): string {
  const line = source.slice(0, LONGEST_LINE).replace(/\s(\/\/|#) .*/, '');
  return isMarkup(line) ? codeInMarkup(line) : line;
}

/** What `items` has more often than `others`. */
export function surplus(items: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const other of others) spare.set(other, (spare.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const left = spare.get(item) ?? 0;
    spare.set(item, left - 1);
    return left <= 0;
  });
}
