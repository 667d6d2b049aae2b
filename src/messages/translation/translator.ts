// The engine writes English, which is what history stores and compares. This reads it back by its templates.
import type { Catalogue, Phrases } from './catalogue.ts';

const VALUES: Readonly<Record<string, RegExp>> = {
  quote: /`[^`]*`/y,
  n: /-?\d+(?:\.\d+)?/y,
  name: /"[^"]*"/y,
  word: /[\w-]+/y,
};

export const SLOT = /\{([a-z]+\d?)\}/i;
export const kindOf = (slot: string): string => slot.replace(/\d$/, '');
export const isValue = (kind: string): boolean => kind in VALUES;

/** Up to a full stop that is not quoted. */
const SENTENCE = /(?:`[^`]*`|.)*?(?:\.(?=\s)|$)/sy;
const SPACE = /\s*/y;
/** A list is a phrase inside a phrase, and a report can make one long enough to overflow the stack. */
const DEEPEST = 200;

/** Fixed words at the even places, slots at the odd ones. */
type Template = Readonly<{ from: readonly string[]; to: readonly string[] }>;
/** One way to read a text up to `end`. */
type Reading = Readonly<{ end: number; translation: string }>;

const compile = (phrases: Phrases): Template[] =>
  Object.entries(phrases).flatMap(([english, translation]) =>
    [...new Set([english.replaceAll('(s)', 's'), english.replaceAll('(s)', '')])].map((form) => ({
      from: form.split(SLOT),
      to: translation.split(SLOT),
    })),
  );

function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

/** Chinese is set with a space between its characters and code, figures or Latin letters. */
const joined = (left: string, right: string): string =>
  /\p{Script=Han}[!-~]|[!-~]\p{Script=Han}/u.test(left.slice(-1) + right.slice(0, 1))
    ? `${left} ${right}`
    : left + right;

/** Translates a sentence whole or not at all, so text that it does not know comes back unchanged. */
export class Translator {
  readonly #sentences: readonly Template[];
  readonly #groups: ReadonlyMap<string, readonly Template[]>;

  constructor({ sentences, groups }: Catalogue) {
    this.#sentences = compile(sentences);
    this.#groups = new Map(Object.entries(groups).map(([kind, phrases]) => [kind, compile(phrases)]));
  }

  readonly title = (text: string): string =>
    this.#fill('title', text, 0).find(({ end }) => end === text.length)?.translation ?? text;

  readonly prose = (text: string): string => {
    let translated = '';
    for (let start = 0; start < text.length; ) {
      const [known] = this.#sentences
        .flatMap((template) => this.#read(template, text, start))
        .filter(({ end }) => end === text.length || text[end] === ' ')
        .sort((a, b) => b.end - a.end);
      const end = known?.end ?? start + (matchAt(SENTENCE, text, start) ?? '').length;
      const space = matchAt(SPACE, text, end) ?? '';
      translated += known?.translation ?? text.slice(start, end) + space;
      start = end + space.length;
    }
    return translated;
  };

  #fill(kind: string, text: string, start: number, depth = 0): Reading[] {
    const pattern = VALUES[kind];
    if (!pattern)
      return this.#groups.get(kind)?.flatMap((template) => this.#read(template, text, start, depth + 1)) ?? [];
    const value = matchAt(pattern, text, start);
    return value ? [{ end: start + value.length, translation: value }] : [];
  }

  #read({ from, to }: Template, text: string, start: number, depth = 0): Reading[] {
    if (depth > DEEPEST || !text.startsWith(from[0] ?? '', start)) return [];
    let ways = [{ end: start, slots: {} as Phrases }];
    for (const [place, part] of from.entries()) {
      ways = ways.flatMap(({ end, slots }) => {
        if (place % 2 === 0) return text.startsWith(part, end) ? [{ end: end + part.length, slots }] : [];
        return this.#fill(kindOf(part), text, end, depth).map((filled) => ({
          end: filled.end,
          slots: { ...slots, [part]: filled.translation },
        }));
      });
    }
    return ways.map(({ end, slots }) => ({
      end,
      translation: to.map((part, place) => (place % 2 ? (slots[part] ?? '') : part)).reduce(joined),
    }));
  }
}
