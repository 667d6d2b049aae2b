import type { Place } from '../domain/run.ts';
import { BLANKS } from './blanks.ts';
import { HOLE, type Literal, type StatementLines, type Use } from './literals/literal.ts';
import type { Swap } from './observed.ts';
import { holds } from './page.ts';
import type { Rename } from './renames.ts';
import { differenceOf, rewrite, rewriteText } from './rewrite.ts';

export type Splice = Readonly<{ start: number; end: number; text: string }>;

/** A literal's new value, or the code that goes in or out beside it. */
export type Edit = Readonly<{ literal: Literal; text: string; beside?: Splice }>;

export type Words = readonly string[];

/** The test code as one failed test meets it. */
export type Scene = Readonly<{
  /** Whether a line that the test runs has the words of one of these phrases, in their order. It parses nothing. */
  says(phrases: readonly Words[]): boolean;
  /** The literals that the test runs, from the files where it `says` so. */
  literalsAbout(phrases: readonly Words[]): readonly Literal[];
  textOf(file: string): string;
  runs(place: Place): boolean;
  /** Whether the statement is on the failure's stack (2), is named by one that is (1), or neither (0). */
  nearness(span: StatementLines): number;
  /** How many places of the app have this text or name at head. */
  placesInApp(text: string, kind: Rename['kind']): number;
}>;

const PATTERN_SYNTAX = /[.*+?^${}()|[\]\\]/g;

export const wordsIn = (text: string): string[] => text.replace(BLANKS, ' ').match(/[\p{L}\p{N}]{2,}/gu) ?? [];

/** A literal that has to change holds all of these. */
function telltalesOf(from: string, to: string): Words {
  const kept = wordsIn(to);
  return wordsIn(from).filter((word) => !kept.includes(word));
}

export const isRun = (use: Use, scene: Scene) => use.path.slice(1).every(scene.runs);
export const nearnessOf = ({ path }: Use, scene: Scene) => path.reduce((sum, span) => sum + scene.nearness(span), 0);

/** What a test types is its own data, whatever it reads like. Text that is compiled must not gain any syntax. */
function isSafe({ literal, text }: Edit): boolean {
  const syntaxOf = (value: string) => value.match(PATTERN_SYNTAX)?.join('');
  if (!literal.delimiter && !/^\d+(\.\d+)?$/.test(text)) return false;
  return literal
    .uses()
    .every(
      ({ as, compiled }) =>
        as !== 'typed' && as !== 'secret' && !(compiled && syntaxOf(text) !== syntaxOf(literal.text)),
    );
}

/** The literal's part in the swap, if it has one. */
function swapped({ text }: Literal, { value, after, purpose, rename }: Swap): string | undefined {
  if (text === value) return after;
  if (!text.replaceAll(HOLE, '').trim() || !(holds(value, text) || text.includes(value))) return undefined;
  return (
    (rename && rewrite(text, purpose, rename, 'within')) ?? rewriteText(text, differenceOf(value, after), 'within')
  );
}

function serves(use: Use, literal: Literal, { value, purpose }: Swap): boolean {
  // An address is compared with its origin, and a long text line by line.
  const isComparison = /^(url|expected|aria)$/.test(purpose.as);
  const isValue = use.partial || literal.text === value || literal.text.includes(HOLE) || isComparison;
  const isHref = purpose.as === 'expected' && literal.text === value;
  const isPurpose = use.as === purpose.as || (isComparison && (use.as === 'expected' || (use.as === 'url' && isHref)));
  return isValue && isPurpose && use.role === purpose.role;
}

/** Where the app still has the old text, only the one place that the stack points at is known to be stale. */
export function nearest<T extends { nearness: number }>(found: readonly T[]): T[] {
  const [best, next] = found.toSorted((a, b) => b.nearness - a.nearness);
  return best && best.nearness !== next?.nearness ? [best] : [];
}

/** The edits for a value that a failure showed to be stale. */
export function editsFor(swap: Swap, scene: Scene): Edit[] {
  const { value, after, role, rename } = swap;
  const found = scene.literalsAbout([telltalesOf(value, after)]).flatMap((literal) => {
    const text = swapped(literal, swap);
    const uses =
      text === undefined ? [] : literal.uses().filter((use) => serves(use, literal, swap) && isRun(use, scene));
    const nearness = Math.max(...uses.map((use) => nearnessOf(use, scene)));
    return text !== undefined && uses.length > 0 ? [{ literal, text, uses, nearness }] : [];
  });
  const isNowhere = rename ? scene.placesInApp(rename.from, rename.kind) === 0 : scene.placesInApp(value, 'text') <= 1;
  // A number stands for many things, so only the one that failed is known to be stale.
  const isNumber = !/\p{L}/u.test(value);
  const isGone = isNowhere && !isNumber;
  const chosen = isGone ? found : nearest(found.filter(({ nearness }) => !isNumber || nearness > 0));

  const calls = new Set(chosen.flatMap(({ uses }) => uses.map(({ call }) => call)));
  const isAlike = (a: Use, b: Use | undefined) => a.as === b?.as && a.role === b.role;
  const names = after === value ? [] : chosen;
  // A constant may also name an element that kept its text.
  if (!isGone && names.some(({ literal, uses }) => !literal.uses().every((use) => isAlike(use, uses[0])))) return [];
  if (!names.every(isSafe)) return [];
  if (role === undefined) return names;

  // A helper that takes the name as a parameter has the role for other elements too.
  const ownsCall = chosen.every(({ uses }) => uses.every(({ passed }) => !passed));
  const roles = scene
    .literalsAbout([[swap.purpose.role ?? '']])
    .filter(
      (literal) =>
        literal.text === swap.purpose.role &&
        literal.uses().length > 0 &&
        literal.uses().every(({ as, call }) => as === 'role' && calls.has(call)),
    );
  return ownsCall && roles.length > 0 ? [...names, ...roles.map((literal) => ({ literal, text: role }))] : [];
}

/** The edits for a rename that the test has yet to trip over. They need the old text to be gone from the app. */
export function editsAhead(renames: readonly Rename[], scene: Scene): Edit[] {
  const literals = scene.literalsAbout(renames.map(({ from, to }) => telltalesOf(from, to)));
  const typed = (text: string) =>
    literals.some((other) => other.text === text && other.uses().some(({ as }) => as === 'typed'));
  return literals.flatMap((literal): Edit[] => {
    const mentioned = renames.filter((rename) => mentions(literal, rename));
    const texts = mentioned.flatMap((rename) =>
      literal
        .uses()
        .filter((use) => isRun(use, scene) && (!use.partial || rename.kind === 'path' || use.as === 'selector'))
        .flatMap(
          (use) => rewrite(literal.text, use, rename, rename.kind === 'path' && use.partial ? 'within' : 'whole') ?? [],
        ),
    );
    const [text] = texts;
    const edit = text !== undefined && texts.every((other) => other === text) ? { literal, text } : undefined;
    return edit && isSafe(edit) && !typed(literal.text) ? [edit] : [];
  });
}

/** A quick test that spares following most literals. */
const mentions = ({ text }: Literal, { from }: Rename): boolean =>
  wordsIn(from).some((word) => text.toLowerCase().includes(word.toLowerCase()));

export const isAtFailure = ({ literal }: Edit, scene: Scene): boolean =>
  literal.uses().some((use) => nearnessOf(use, scene) > 0);
