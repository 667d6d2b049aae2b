import { type Hunk, startOfLine } from '../../domain/change.ts';
import { memoizeWeakly } from '../../text/collections.ts';
import { phrasesOf } from '../../text/phrases.ts';
import { amountOf, beyond, figuresIn, termsOf, withFigures } from './terms.ts';

type Side = Readonly<{
  code: string;
  /** What only this side has. */
  terms: readonly string[];
  phrases: readonly string[];
  amounts: readonly number[];
}>;

/** What a hunk takes away and what it brings. */
export type Edit = Readonly<{
  old: Side;
  now: Side;
  /** It changes a condition. Words can say what a condition is for, but not that it is right. */
  decides: boolean;
  /** Nothing but numbers differs. */
  onlyFigures: boolean;
}>;

const MOST_LINES = 400;
const COMMENT = /^\s*(\/\/|\/?\*|# |<!--)/;
const CONDITION =
  /[=!]==?|&&|\|\||\s[<>]=?\s|\s\?\s|!(?=[\w(])|\b(?:if|else|elif|unless|switch|while|await)\b|\.(?:filter|find|some|every|sort|toSorted|slice)\(/g;

function read(lines: readonly string[]) {
  const kept = lines
    .slice(0, MOST_LINES)
    .map(startOfLine)
    .filter((line) => !COMMENT.test(line));
  const code = kept.join('\n');
  const phrases = kept.flatMap(phrasesOf);
  const conditions = beyond(code.match(CONDITION) ?? [], phrases.filter(isProse).join('\n').match(CONDITION) ?? []);
  const amounts = figuresIn(code.replace(/(?<=\d)_(?=\d)/g, '').replaceAll(',', ', ')).map(amountOf);
  return { code, phrases, conditions, amounts, terms: termsOf(code) };
}

const isProse = (phrase: string) => !/[=&|(]/.test(phrase);

export const editOf = memoizeWeakly(({ removed, added }: Hunk): Edit => {
  const [before, after] = [read(removed), read(added)];
  const side = (own: typeof before, other: typeof before): Side => ({
    code: own.code,
    terms: beyond(own.terms, other.terms),
    phrases: beyond(new Set(own.phrases), other.phrases),
    amounts: beyond(own.amounts, other.amounts),
  });
  const frame = (code: string) => withFigures(code.replace(/(?<=\d)_(?=\d)/g, ''), () => '0').replace(/\s+/g, '');
  return {
    old: side(before, after),
    now: side(after, before),
    decides: before.conditions.sort().join() !== after.conditions.sort().join(),
    onlyFigures: frame(before.code) === frame(after.code),
  };
});
