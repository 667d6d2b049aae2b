import { phrasesOf } from '../model/phrases.ts';

const LONGEST_LINE = 600;
const COMMENT = /^\s*(\/\/|\/\*|\*|#(\s|$)|<!--|\{\/\*|\{#|""")/;
const IMPORT =
  /^\s*(import\b(?!\()|from [\w.]+ import|export (type|interface)\b|(type|interface) [A-Z]|\} from |(const|let) .* = require\()/;
const TAG = /<\/?[a-z][\w-]*(?=[\s>/]|$)|(?<![\w>])<\/?[A-Z][\w.]*|^\s*\/?>|\{%|\{[#:/](if|each|else)/;
const LONE_ATTRIBUTE = /^\s*[\w:@.-]+=["{]/;
const BARE_TEXT = /^\s*(\{\{?[^{}]*\}\}?\s*)*(\p{Lu}[\p{L}\p{N}\s,.!?'’…:-]*(?<![,:]))?$/u;
const STATIC_ATTRIBUTE = /(?<=\s)(?!v-|x-|ng)[a-z][\w-]*="[^"{}]*"/gi;

/** Comments, imports and types do nothing by themselves: what uses them does. */
export const isInert = (line: string): boolean => !line.trim() || COMMENT.test(line) || IMPORT.test(line);

export const isMarkup = (line: string): boolean => TAG.test(line) || LONE_ATTRIBUTE.test(line) || BARE_TEXT.test(line);

/** What is left of a markup line once tags, fixed attributes and text are gone. */
function codeInMarkup(line: string): string {
  let code = ` ${line}`
    .replace(STATIC_ATTRIBUTE, ' ')
    .replace(
      /(?<=\s)(v-[\w-]+|[:@][\w.-]+)="([^"]*)"/g,
      (_, name: string, value: string) => ` ${/^v-(if|show|else)/.test(name) ? 'if' : ''} ${value} `,
    );
  // A string in an expression is code: `status === 'open'`, `t('key')`.
  for (const phrase of phrasesOf(code)) if (!code.includes(`'${phrase}'`)) code = code.replace(phrase, ' ');
  return code.replace(/<\/?[a-z][\w-]*|(?<![=\s])\/?>|\s\/>|[\w-]+=(?=["{])|["`%]|\bhtml(?=`)/g, ' ');
}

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
