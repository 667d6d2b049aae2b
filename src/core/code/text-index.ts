import type { CodeGraph } from '../model/code.ts';
import { groupBy, memoize } from '../model/group.ts';
import { phrasesOf } from '../model/phrases.ts';
import type { Place } from '../model/run.ts';
import { containsWords, normalise } from '../model/words.ts';

const MOST_WORDS = 14;
const MOST_PLACES = 200;

/** Finds text and names in the app's files. */
export function textIndex(
  files: ReadonlyMap<string, readonly string[]>,
): Pick<CodeGraph, 'placesOf' | 'occurrencesOf'> {
  const wholeTexts = [...files].map(([file, lines]) => ({ file, lines, lower: lines.join('\n').toLowerCase() }));
  const lowerLinesOf = memoize(({ lower }: (typeof wholeTexts)[number]) => lower.split('\n'));

  function linesHolding(part: string): (Place & { text: string })[] {
    const found: (Place & { text: string })[] = [];
    for (const whole of wholeTexts) {
      if (!whole.lower.includes(part)) continue;
      const [{ file, lines }, lower] = [whole, lowerLinesOf(whole)];
      for (let index = 0; index < lines.length; index++) {
        if (!containsWords(lower[index] ?? '', part)) continue;
        if (found.push({ file, line: index + 1, text: lines[index] ?? '' }) >= MOST_PLACES) return found;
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
