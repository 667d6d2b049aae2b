import { containsWords, normalise } from '../text/words.ts';
import { BLANKS, isBlank, withoutBlanks } from './blanks.ts';
import { HOLE, type Purpose } from './literals/literal.ts';
import type { Rename } from './renames.ts';

type Words = Pick<Rename, 'from' | 'to'>;

/** `whole`: the value must be the old text and no more. `within`: it may hold it. `any`: it may also be a part of it. */
export type Fit = 'whole' | 'within' | 'any';

const SHORTEST_FIXED = 3;
const TEXT_IN_SELECTOR =
  /(?<=text(?:=|\(|-is\()["']?|(?:label|placeholder|title|alt)=["']|(?:\(\)|\(\.\)?) ?[=,] ?["'])[^"')>]+/g;

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const holesIn = (text: string) => text.split(HOLE).length;
const changed = (before: string, after: string | undefined) =>
  after !== undefined && after !== before && holesIn(after) === holesIn(before) ? after : undefined;

/** `to`, with the values that stand in the blanks of `from`. A blank under a new name takes the value in its position. */
function filled({ from, to }: Words, values: readonly string[]): string | undefined {
  const [had, has]: [string[], string[]] = [from.match(BLANKS) ?? [], to.match(BLANKS) ?? []];
  if (had.length !== has.length) return undefined;
  const isByName = has.every((blank) => had.includes(blank));
  let position = 0;
  return to.replace(BLANKS, (blank) => values[isByName ? had.indexOf(blank) : position++] ?? '');
}

/** The words that differ between two texts, without those that both start and end with. */
export function differenceOf(before: string, after: string): Words {
  const [a, b] = [before, after].map((text) => text.split(/(?=[\s/\0?&=]|[,:;.!](?:\s|$))|(?<=[\s/\0?&=])/)) as [
    string[],
    string[],
  ];
  while (a.length > 1 && b.length > 1 && a[0] === b[0]) [a, b].map((words) => words.shift());
  while (a.length > 1 && b.length > 1 && a.at(-1) === b.at(-1)) [a, b].map((words) => words.pop());
  return { from: a.join(''), to: b.join('') };
}

/** The test relies on a part of the old text. It keeps to that part if the change lies in it, and else takes the whole. */
function rewritePart(value: string, words: Words): string | undefined {
  const isIn = (text: string, piece: string) => containsWords(normalise(text), normalise(piece));
  const [longest = ''] = value.split(HOLE).sort((a, b) => b.length - a.length);
  const piece = longest.trim();
  if (piece.length < SHORTEST_FIXED || !isIn(words.from, piece) || isIn(words.to, piece)) return undefined;
  const inner = rewriteText(piece, differenceOf(words.from, words.to), 'within');
  const [fixed = ''] = words.to.split(BLANKS).sort((a, b) => b.length - a.length);
  const whole = inner ?? (fixed.trim().length < SHORTEST_FIXED ? undefined : fixed.trim());
  return whole && value.replace(piece, () => whole);
}

export function rewriteText(value: string, words: Words, fit: Fit): string | undefined {
  const parts = words.from.split(BLANKS);
  if (withoutBlanks(words.from).length < (parts.length > 1 ? SHORTEST_FIXED : 1)) return undefined;
  const source = parts.map((part) => escaped(part).replace(/ +/g, '\\s+')).join('(.{1,80}?)');
  const isWhole = fit === 'whole' || parts.length > 1;
  const [open, close] = isWhole
    ? ['(?<=^\\0?\\s*)', '(?=\\s*\\0?$)']
    : [/^\w/.test(words.from) ? '(?<!\\w)' : '', /\w$/.test(words.from) ? '(?!\\w)' : ''];
  const match = new RegExp(open + source + close, fit === 'any' ? 'i' : '').exec(value);
  if (!match) return fit === 'any' ? changed(value, rewritePart(value, words)) : undefined;
  // A test that ignores case, and writes in small letters, goes on doing so.
  const isLowered = !/\p{Lu}/u.test(match[0]) && /\p{Lu}/u.test(withoutBlanks(words.from));
  const to = isLowered
    ? words.to.replace(/./gu, (letter) => (isBlank(letter) ? letter : letter.toLowerCase()))
    : words.to;
  const text = filled({ ...words, to }, match.slice(1));
  return changed(value, text && value.slice(0, match.index) + text + value.slice(match.index + match[0].length));
}

/** A test id, class or id. One that the app completes keeps its ending. */
function rewriteName(value: string, words: Words, before: string): string | undefined {
  const source = words.from.split(BLANKS).map(escaped).join('([\\w\\0-]+)');
  const pattern = new RegExp(`(?<=${before})${source}(?![\\w-])`, 'g');
  const count = words.from.split(BLANKS).length - 1;
  return changed(
    value,
    value.replace(pattern, (old, ...groups: string[]) => filled(words, groups.slice(0, count)) ?? old),
  );
}

/** An address, with or without its origin and query. `within` also moves the addresses below it. */
function rewritePath(value: string, words: Words, fit: Fit): string | undefined {
  if (!words.from.split('/').some((segment) => segment && !isBlank(segment))) return undefined;
  const source = words.from.split(BLANKS).map(escaped).join('([^/?#]+)');
  const end = fit === 'whole' ? '(?=/?\\0?$|[?#])' : '(?=$|[/?#\\0])';
  const match = new RegExp(`(?<=^(?:\\0|\\*\\*|\\w+://[^/]+)?|=|(?=#))${source}${end}`).exec(value);
  const text = match && filled(words, match.slice(1));
  if (!match || !text) return undefined;
  const rest = value.slice(match.index + match[0].length);
  return changed(value, value.slice(0, match.index) + (rest.startsWith('/') ? text.replace(/\/$/, '') : text) + rest);
}

function rewriteSelector(value: string, rename: Rename, fit: Fit): string | undefined {
  if (rename.kind === 'text')
    return changed(
      value,
      value.replace(TEXT_IN_SELECTOR, (text) =>
        /["']/.test(rename.to) ? text : (rewriteText(text, rename, fit) ?? text),
      ),
    );
  if (rename.kind === 'path') return rewriteName(value, rename, `href[$*^]?=["']`);
  return rewriteName(value, rename, rename.kind === 'name' ? `[#.]|=["']?` : `=["']?`);
}

/** A value of a test, as the rename would leave it. Undefined when the rename is not about it. */
export function rewrite(value: string, { as }: Purpose, rename: Rename, fit: Fit): string | undefined {
  const { kind } = rename;
  if (rename.received && as === 'url') return rewriteText(value, rename, fit);
  if (rename.compound) return as === 'selector' ? rewriteName(value, rename, '\\.') : undefined;
  if (as === 'selector') return rewriteSelector(value, rename, fit);
  if (kind === 'path') {
    if (as !== 'url' && as !== 'expected') return undefined;
    return rewritePath(value, rename, fit) ?? (fit === 'any' ? changed(value, rewritePart(value, rename)) : undefined);
  }
  if (as === 'test-id') return kind === 'text' ? undefined : rewriteName(value, rename, '^\\0?');
  // A class or an id may be what an assertion compares.
  if (kind !== 'text') return as === 'expected' ? rewriteName(value, rename, '^|[\\s\\0]') : undefined;
  if (as === 'aria')
    return changed(
      value,
      value.replace(/(?<=^\s*- \w+ ")[^"\n]+(?=")|(?<=^\s*- [^:\n]+: ).+/gm, (text) =>
        /["\\:#]/.test(rename.to) ? text : (rewriteText(text, rename, 'whole') ?? text),
      ),
    );
  return as === 'text' || as === 'expected' ? rewriteText(value, rename, fit) : undefined;
}
