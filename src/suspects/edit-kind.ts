// What kind of edit a hunk is, from its tokens.
import { type Hunk, startOfLine } from '../domain/change.ts';
import type { EditKind } from '../domain/suspect.ts';
import { groupBy, surplus } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';
import { type Token, tokensOfFile, tokensOfText } from './tokens.ts';

/** A line of a hunk that has tokens. `number` is head's, and for a removed line that of the hunk's start. */
export type Line = Readonly<{ number: number; text: string; tokens: readonly Token[] }>;
export type Sides = Readonly<{ removed: readonly Line[]; added: readonly Line[] }>;

export type Difference = Readonly<{
  kind: EditKind;
  /** It changes more than wording, looks, logging, imports and the names of variables. */
  logic: boolean;
  /** The tokens that only one side has, moved lines aside. */
  lostTokens: readonly Token[];
  gainedTokens: readonly Token[];
  /** The added lines that say something new. */
  newLines: readonly Line[];
}>;

const LAYOUT = /^([;,{}`]|\$\{)$/;
const OPERATOR = /^(!|&&|\|\||\?\??|\??\.|[*+%-]|[=!]==?|await|not|and|or|AND|OR)$/;
const KEYWORD = /^(return|yield|case|in|of|default)$/;
const INDENTED = /\.(py|ya?ml|pug|sass|styl)$/;
const DECLARATION = /^(export|function|async|class|def|func|const|import|from|@)\b/;
const QUIET = /^\s*(import\b(?!\(| ?["'])|from \S+ import|\} from |(console|logger|log|logging)\.\w+\(|print\()/;
const LOOKS = /\b(?:class|className|style)=(?:"[^"]*"|'[^']*')/g;
const QUERY = /\b(SELECT|FROM|WHERE|ORDER BY|INSERT|UPDATE|DELETE|JOIN|AND|LIMIT)\b/;
/** In tokens. A shorter line is written in many places, so finding it elsewhere shows no move. */
const SHORTEST_MOVED = 3;

/** A formatter adds and drops brackets and separators. Those of a call, and those that group a sum, have meaning. */
function withoutLayout(tokens: readonly Token[]): Token[] {
  return tokens.filter((token, at) => {
    const [previous = '', next = ''] = [tokens[at - 1], tokens[at + 1]];
    if (token === '(') return /[\w$)\]!*/%-]$/.test(previous) && !KEYWORD.test(previous);
    return token === ')' ? /^([*/%]|&&)$/.test(next) : !LAYOUT.test(token);
  });
}

/** Both sides of each hunk of one file. The file's old text is head's with the hunks undone. */
export function sidesOf(hunks: readonly Hunk[], file: string, head: readonly string[]): Map<Hunk, Sides> {
  const parts: (readonly string[])[] = [];
  let [copied, shift] = [0, 0];
  const oldStarts = hunks.map(({ start, added, removed }) => {
    parts.push(head.slice(copied, start - 1), removed);
    copied = start - 1 + added.length;
    shift += removed.length - added.length;
    return start + shift - removed.length + added.length;
  });
  const isWhole = hunks.every(
    ({ start, added }) => added.length === 0 || head[start - 1] === startOfLine(added[0] ?? ''),
  );
  const after = isWhole && head.length > 0 ? tokensOfFile(file, head) : undefined;
  const before = after && tokensOfFile(file, [...parts.flat(), ...head.slice(copied)]);

  return new Map(
    hunks.map((hunk, index) => {
      const keepsLines = INDENTED.test(file) && hunk.added.length === hunk.removed.length;
      const side = (texts: readonly string[], start: number, all: Token[][] | undefined, step: number) =>
        (all?.slice(start - 1, start - 1 + texts.length) ?? tokensOfText(file, texts)).flatMap((tokens, offset) => {
          const text = startOfLine(texts[offset] ?? '');
          const indent = keepsLines ? [`\t${text.length - text.trimStart().length}`] : [];
          const line = { number: hunk.start + offset * step, text, tokens: [...indent, ...withoutLayout(tokens)] };
          return tokens.length > 0 ? [line] : [];
        });
      const removed = side(hunk.removed, oldStarts[index] ?? 1, before, 0);
      return [hunk, { removed, added: side(hunk.added, hunk.start, before && after, 1) }];
    }),
  );
}

const tokensOn = (lines: readonly Line[]) => lines.flatMap(({ tokens }) => tokens);
const keyOf = ({ tokens }: Line) => tokens.filter((token) => token !== 'export' && token[0] !== '\t').join(' ');

/** Whether the old tokens all remain, in their order, and nothing was joined to an old expression. */
function onlyAdds(before: readonly Token[], after: readonly Token[]): boolean {
  let kept = 0;
  const isNew = after.map((token) => {
    if (token !== before[kept]) return true;
    kept++;
    return false;
  });
  const joins = (token: Token, at: number) => isNew[at] && !(isNew[at - 1] && isNew[at + 1]) && OPERATOR.test(token);
  return kept === before.length && !after.some(joins);
}

/** The tokens of a line that are not there only to be read or looked at. */
function logicOn({ text, tokens }: Line): Token[] {
  if (QUIET.test(text)) return [];
  const prose = phrasesOf(text).filter(
    (phrase) => /^[\p{Lu}\p{Lo}]\P{Lu}|\p{L} \p{L}/u.test(phrase) && !QUERY.test(phrase),
  );
  const wording = [...prose, ...(text.match(LOOKS) ?? [])].join('\n');
  return tokens.filter((token) => !wording.includes(token.replace(/^"\s*|\s*"$/g, '') || token));
}

/** Each variable has one new name throughout. A field, a key or a callee is not a variable. */
function onlyRenames(before: readonly Token[], after: readonly Token[], isGone: (name: string) => boolean): boolean {
  const isVariable = (at: number) => !/\.$/.test(before[at - 1] ?? '') && !/^[:=]$/.test(before[at + 1] ?? '');
  const isDeclared = (at: number) => /^(const|let|var)$/.test(before[at - 1] ?? '');
  return (
    before.length === after.length &&
    before.every(
      (token, at) =>
        token === after[at] ||
        (/^[a-z]\w*$/i.test(token) &&
          !/^(true|false)$/i.test(token) &&
          (isVariable(at) || isDeclared(at)) &&
          isGone(token)),
    )
  );
}

/** Compares the sides of a hunk. Lines that another of `all` takes over or gives up have only moved. */
export function comparer(all: readonly Sides[]): (sides: Sides, isGone: (name: string) => boolean) => Difference {
  const holders = (side: keyof Sides) =>
    groupBy(
      all.flatMap((sides) => sides[side].map((line) => ({ sides, line }))),
      ({ line }) => keyOf(line),
    );
  const [adding, removing] = [holders('added'), holders('removed')];

  return (sides, isGone) => {
    const staying = (lines: readonly Line[], own: readonly Line[], elsewhere: typeof adding) => {
      const here = new Set(own.map(keyOf));
      return lines.filter(
        (line) => line.tokens.length < SHORTEST_MOVED || here.has(keyOf(line)) || !elsewhere.has(keyOf(line)),
      );
    };
    const [removed, added] = [
      staying(sides.removed, sides.added, adding),
      staying(sides.added, sides.removed, removing),
    ];
    const [before, after] = [tokensOn(removed), tokensOn(added)];
    const [lostTokens, gainedTokens] = [surplus(before, after), surplus(after, before)];
    const [old, gained] = [new Set(removed.map(keyOf)), new Set(gainedTokens)];
    const newLines = added.filter(
      (line) => !old.has(keyOf(line)) && (gained.size === 0 || line.tokens.some((token) => gained.has(token))),
    );
    const difference = (kind: EditKind, logic: boolean) => ({ kind, logic, lostTokens, gainedTokens, newLines });

    const [whole, wholeAfter] = [tokensOn(sides.removed), tokensOn(sides.added)];
    if (whole.join(' ') === wholeAfter.join(' ')) return difference('inert', false);
    if (before.join(' ') === after.join(' ')) {
      // A declaration means the same anywhere. A statement that moves runs at another time.
      const moved = [sides.removed, sides.added].flatMap((lines) => lines.slice(0, 1));
      if (moved.every(({ text }) => DECLARATION.test(text))) return difference('inert', false);
      return difference(whole.length > 0 ? 'alters' : 'adds', true);
    }
    const [had, has] = [removed.flatMap(logicOn), added.flatMap(logicOn)];
    const logic = had.join(' ') !== has.join(' ') && !onlyRenames(had, has, isGone);
    return difference(onlyAdds(before, after) ? 'adds' : 'alters', logic);
  };
}
