// The units in which a commit's words are compared with code and with a page, in any language.
import { wordsOf } from '../../text/words.ts';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;
const FIGURE = /(?<![A-Za-z_\d.])-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?/g;

/** Stemmed words. A script that has no spaces gives each pair of neighbouring characters. */
export function termsOf(text: string): Set<string> {
  const pairs = (text.match(UNSPACED) ?? []).flatMap((run) => [...run.slice(1)].map((next, at) => run[at] + next));
  return new Set([...wordsOf(text.replace(UNSPACED, ' ')), ...pairs]);
}

/** The numbers of a text, as they are written. */
export const figuresIn = (text: string): string[] => text.match(FIGURE) ?? [];

export const amountOf = (figure: string): number => Number(figure.replaceAll(',', ''));

export const withFigures = (text: string, replace: (figure: string) => string): string => text.replace(FIGURE, replace);

/** The items of `these` that are left when each of `those` has taken one equal to it. */
export function beyond<T>(these: Iterable<T>, those: Iterable<T>): T[] {
  const left = new Map<T, number>();
  for (const item of those) left.set(item, (left.get(item) ?? 0) + 1);
  return [...these].filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}
