import type { CodeGraph } from '../domain/code.ts';
import type { Place } from '../domain/run.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';
import { containsWords, indexOfWords, normalise } from '../text/words.ts';

const MOST_WORDS = 14;
const MOST_PLACES = 200;

type Line = Place & Readonly<{ text: string }>;

/** Finds text and names in the app's files. */
export function textIndex(
  filesHolding: CodeGraph['filesHolding'],
  linesOf: CodeGraph['linesOf'],
): Pick<CodeGraph, 'placesOf' | 'occurrencesOf'> {
  const lowerOf = memoize((file: string) => `${linesOf(file).join('\n').toLowerCase()}\n`);

  function linesHolding(part: string): Line[] {
    const found: Line[] = [];
    if (part.includes('\n')) return found;
    for (const file of filesHolding(part)) {
      const [lines, lower] = [linesOf(file), lowerOf(file)];
      let [index, start] = [0, 0];
      for (let at = indexOfWords(lower, part); at >= 0; at = indexOfWords(lower, part, start)) {
        for (; start <= at; index++) start = lower.indexOf('\n', start) + 1;
        if (found.push({ file, line: index, text: lines[index - 1] ?? '' }) >= MOST_PLACES) return found;
      }
    }
    return found;
  }

  const phrasesIn = memoize((source: string) => phrasesOf(source).map(normalise));
  const holding = memoize(linesHolding);

  return {
    occurrencesOf: (name) => holding(name.toLowerCase()).filter(({ text }) => containsWords(text, name)),

    placesOf(text) {
      const wanted = normalise(text);
      const words = new Set(wanted.match(/[\p{L}_-]{3,}|[^\p{ASCII}]+/gu)?.slice(0, MOST_WORDS));
      const lines = groupBy(
        [...words].flatMap((word) => holding(word)),
        ({ file, line }) => `${file}:${line}`,
      );
      return [...lines.values()].flatMap(([{ file, line, text: source }]) => {
        const shares = phrasesIn(source).map((phrase) => {
          if (containsWords(wanted, phrase)) return phrase.length / wanted.length;
          // Playwright matches part of an element's text, and a class is one word of its attribute.
          return containsWords(phrase, wanted) ? Math.max(0.4, wanted.length / phrase.length) : 0;
        });
        const share = Math.max(0, ...shares);
        return share >= 0.25 ? [{ file, line, share }] : [];
      });
    },
  };
}
