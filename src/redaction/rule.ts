// What every rule is made of. An expression starts at a fixed word or a word boundary, and either bounds a repeat or
// consumes what it scanned, which keeps the time linear on a line of megabytes.

export const MASK = '[redacted]';

export type Rule = (text: string) => string;

/** A quoted string. */
export const LITERAL = [
  // Clipped, inside one of our own backtick quotes, before or after it is masked.
  String.raw`["'](?:[^"'\n\x60]{0,4096}…|\[redacted\])(?=\x60)`,
  // Inside a JSON string, where its quotes are escaped.
  String.raw`\\"[^"\n\x60]{0,4096}?(?:\\"|(?=[\n\x60]|$))`,
  String.raw`"(?:[^"\\\n]|\\.){0,4096}"|'(?:[^'\\\n]|\\.){0,4096}'`,
  // Very long, or cut off at the end of its line.
  String.raw`"[^"\n\x60]*"?|'[^'\n\x60]*'?`,
].join('|');

/** Values that hide nothing. `Bearer undefined` is often the whole diagnosis. */
const isPlaceholder = (value: string): boolean =>
  /^(?:undefined|null|nil|none|true|false|include|omit|same-origin|\*+|•+|\$[A-Z_]+|<[\w -]+>|%s)?$/i.test(value) ||
  /^(?:(?:Bearer|Basic|Token) ?(?:undefined|null)?$|(?:\w+ )?(?:\$\{|\{\{))/.test(value) ||
  value.endsWith(MASK) ||
  // Text is clipped between the first redaction and the last.
  (value.endsWith('…') && MASK.startsWith(value.slice(0, -1).replace(/^\w+ /, '')));

export const mask = (value: string): string => (isPlaceholder(value) ? value : MASK);

export function maskLiteral(literal: string, keep: (value: string) => boolean = () => false): string {
  const mark = literal.startsWith('\\') ? '\\"' : literal.charAt(0);
  const end = literal.length > mark.length && literal.endsWith(mark) ? mark : '';
  const value = literal.slice(mark.length, literal.length - end.length);
  return keep(value) ? literal : mark + mask(value) + end;
}

export const rule =
  (pattern: RegExp, replace: (...groups: string[]) => string): Rule =>
  (text) =>
    text.replace(pattern, replace);
