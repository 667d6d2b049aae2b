const FILLER = new Set(
  (
    'the and for with that this from into not are was has its you your our all can when then than const let var ' +
    'function return await async import export default new true false null undefined else def self none req res ' +
    'div span class name html get page test spec expect locator role text should show src api http index value'
  ).split(' '),
);

const stem = (word: string) => word.replace(/ies$/, 'y').replace(/(?<=\p{L}{3})(ing|ed|es|s|e)$/u, '');

/** The meaningful words of prose or code, stemmed: `applyDiscounts` gives `apply` and `discount`. */
export function wordsOf(text: string): Set<string> {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/\p{L}{3,40}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map(stem));
}

export const normalise = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();

const isWordCharacter = (character: string | undefined) => character !== undefined && /[a-z\d_]/i.test(character);

/** Where `part` occurs in `text` as whole words, or -1. Both are already normalised. */
export function indexOfWords(text: string, part: string, from = 0): number {
  if (!part) return -1;
  for (let at = text.indexOf(part, from); at >= 0; at = text.indexOf(part, at + 1)) {
    const joinsBefore = isWordCharacter(part[0]) && isWordCharacter(text[at - 1]);
    const joinsAfter = isWordCharacter(part.at(-1)) && isWordCharacter(text[at + part.length]);
    if (!joinsBefore && !joinsAfter) return at;
  }
  return -1;
}

export const containsWords = (text: string, part: string): boolean => indexOfWords(text, part) >= 0;
