// Whether the very value that a test received is the one that the author meant.
import { normalise } from '../../text/words.ts';
import type { Comparison, Lists } from './comparison.ts';
import { type Context, has, type Intent, isUpdatedAlike, ofReplacement } from './replacement.ts';
import { isTypo, showsCode } from './slips.ts';
import { amountOf, beyond, figuresIn, termsOf, withFigures } from './terms.ts';

const piecesOf = (text: string): string[] =>
  withFigures(text.toLowerCase(), (figure) => String(amountOf(figure))).match(
    /\p{Lo}|\p{L}+|-?\d+(?:\.\d+)?|\p{Sc}|%/gu,
  ) ?? [];

const amountsIn = (text: string) => figuresIn(text).map(amountOf);
const hasSameWords = ({ expected, received }: Comparison) =>
  withFigures(expected, () => '0') === withFigures(received, () => '0');

/** The author gives a number that the hunk sets, and each new number that the test met. */
function statesFigures({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const fresh = beyond(amountsIn(received), amountsIn(expected));
  const isSet = edit.now.amounts.some((amount) => said.gives(amount, true));
  return isSet && fresh.length > 0 && fresh.every((amount) => said.gives(amount));
}

/** The author gives the setting that a number is worked out from. Nothing shows that the result is right, so no patch takes it. */
export function statesSetting(comparison: Comparison, { edit, said }: Context): boolean {
  const [wanted, got] = [amountsIn(comparison.expected), amountsIn(comparison.received)];
  const [gone, fresh] = [beyond(wanted, got), beyond(got, wanted)];
  // The test met the setting itself, or nothing at all, where the author promised another number.
  const contradicts = gone.some((amount) => edit.old.amounts.includes(amount)) || fresh.includes(0);
  const isSet = edit.now.amounts.length > 0 && edit.now.amounts.every((amount) => said.gives(amount, true));
  return edit.onlyFigures && isSet && hasSameWords(comparison) && fresh.length > 0 && !contradicts;
}

/** The new words that the test met are written in the hunk, and the author names them. */
function statesWords({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const written = edit.now.phrases.filter((phrase) => has(received, phrase) && !has(expected, phrase));
  const rest = written.reduce((text, phrase) => text.replaceAll(normalise(phrase), ' '), normalise(received));
  const isAll = beyond(termsOf(rest), termsOf(expected)).length === 0;
  const lost = beyond(termsOf(expected), termsOf(received));
  // Around the same numbers, other words tell the same fact, wherever the old ones came from.
  const isSameFact = /\d/.test(expected) && figuresIn(expected).join() === figuresIn(received).join();
  const isReplaced = isSameFact || lost.every((term) => edit.old.terms.includes(term));
  return isAll && isReplaced && written.some((phrase) => /\p{L}/u.test(phrase) && said.names(phrase, expected));
}

/** On the page, the item or its parent is one of so many like it. A new link in a menu does not explain one more row. */
function isOneOf(count: number, item: string, page: string): boolean {
  const lines = page.split('\n');
  const kinds = lines.map((line) => /^ *- '?\w*/.exec(line)?.[0] ?? '');
  const depthAt = (at: number) => kinds[at]?.indexOf('-') ?? 0;
  return lines.some((line, at) => {
    if (!has(line, item)) return false;
    const parent = kinds.findLast((_, above) => above < at && depthAt(above) < depthAt(at));
    return [kinds[at], parent].some((kind) => kinds.filter((other) => other === kind).length === count);
  });
}

/** A list has as many items more, or fewer, as the hunk adds or removes and the author names. */
function statesItems({ expected, received }: Comparison, { edit, said, page = '' }: Context): boolean {
  const growth = /^\d+$/.test(expected) && /^\d+$/.test(received) ? Number(received) - Number(expected) : 0;
  const [own, other] = growth > 0 ? [edit.now, edit.old] : [edit.old, edit.now];
  const named = own.phrases.filter((phrase) => /^[\p{Lu}\p{Lo}]/u.test(phrase) && said.quotes(phrase));
  const isOnPage = named.every((item) => (growth > 0 ? isOneOf(Number(received), item, page) : !has(page, item)));
  const isAll = other.phrases.length === 0 && named.length === Math.abs(growth);
  return growth !== 0 && isAll && isOnPage && growth < 0 === said.removes;
}

/** The same value in another form: other capitals, punctuation or separators, or a word spelled out. */
function isRestyled({ expected, received }: Comparison, { edit, said }: Context): boolean {
  const [was, is] = [piecesOf(expected), piecesOf(received)];
  const isSpelledOut = (short: string, long: string) =>
    /^\p{L}{3}/u.test(short) && long.startsWith(short) && long.length > short.length + 1;
  const isSame = (a: string, b = '') => a === b || isSpelledOut(a, b) || isSpelledOut(b, a);
  const isRespelled = was.length > 0 && was.length === is.length && was.every((piece, at) => isSame(piece, is[at]));
  return isRespelled && said.presents && !said.disclaims && said.mentions(termsOf(edit.now.code));
}

/** The hunk's own texts account for every word that went or came, so no value that the app works out has changed. */
function isReworded({ expected, received }: Comparison, { edit: { old, now } }: Context): boolean {
  const [was, is] = [piecesOf(expected), piecesOf(received)];
  const isIn = (pieces: readonly string[], phrases: readonly string[]) =>
    beyond(new Set(pieces), phrases.flatMap(piecesOf)).length === 0;
  const [lost, gained] = [beyond(was, is), beyond(is, was)];
  const figures = (pieces: readonly string[]) => pieces.filter((piece) => /\d/.test(piece)).join();
  const isWritten = now.phrases.some((phrase) => received.includes(phrase) && !expected.includes(phrase));
  return (
    (isWritten || (lost.length > 0 && gained.length === 0)) &&
    isIn(lost, old.phrases) &&
    isIn(gained, now.phrases) &&
    figures(was) === figures(is)
  );
}

/** The author names each item that the list gains, loses or has in another place. */
export function statesLists({ expected, received }: Lists, { edit, said }: Context): boolean {
  const [gone, fresh] = [beyond(expected, received), beyond(received, expected)];
  if (edit.decides || new Set(received).size < received.length || received.length === 0) return false;
  if (gone.length + fresh.length === 0) {
    const moved = expected.filter((item, at) => item !== received[at]);
    return !said.disclaims && moved.some((item) => said.quotes(item) && has(edit.old.code + edit.now.code, item));
  }
  return (
    beyond(expected, gone).join() === beyond(received, fresh).join() &&
    fresh.every((item) => edit.now.phrases.includes(item) && said.names(item, '')) &&
    gone.every((item) => edit.old.phrases.includes(item) && said.removes && said.names(item, ''))
  );
}

export function ofComparison(comparison: Comparison, context: Context): Intent {
  const { expected, received } = comparison;
  const { edit, said, files } = context;
  if (!received.trim() || showsCode(expected, received, files)) return undefined;
  if (isUpdatedAlike(expected, received, files)) return 'stated';
  if (edit.decides || isTypo(expected, received)) return undefined;
  const keepsFigures = figuresIn(expected).join() === figuresIn(received).join();
  const keepsWords = hasSameWords(comparison);
  // An example of the new form, as in: Write durations as "1h 30m".
  const isExample =
    !keepsWords && !keepsFigures && edit.now.code !== '' && /\d/.test(received) && said.quotes(received);
  const isStated = keepsWords
    ? statesFigures(comparison, context) || statesItems(comparison, context)
    : statesWords(comparison, context) && (keepsFigures || statesFigures(comparison, context));
  if (isStated || isExample || isRestyled(comparison, context)) return 'stated';
  return isReworded(comparison, context)
    ? ofReplacement({ from: expected, to: received, kept: false }, context)
    : undefined;
}
