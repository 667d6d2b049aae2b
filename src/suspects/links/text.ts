// The join of a failure's texts, values and names with those that a hunk removes and adds.
import { say } from '../../messages/message.ts';
import { isPath } from '../../reach/reach.ts';
import { surplus } from '../../text/collections.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise, wordsOf } from '../../text/words.ts';
import { type Edit, isApp, lineWith } from '../edits.ts';
import { type Clue, type Inquiry, type Matcher, RARE, rarityOf, strongest } from '../inquiry.ts';
import { overlap, pageBroke, type Wanted } from '../terms.ts';

/** In a hunk that loses no more phrases or words than this, what it gains has taken their place. */
const FEW = 3;
/** The share of a wanted text that a phrase must account for to stand for it. */
const MOST_OF_IT = 0.6;
const SHORTEST_MESSAGE = 8;
const RAW_KEY = /(?<![\w./@-])[a-z]\w{1,40}(?:\.[a-z]\w{1,40}){1,5}(?![\w/-])/g;

/** The new phrase that took a lost one's place: of the same sort, on the page, and with most of its words. */
function replacementIn(edit: Edit, from: string, { seen, edits }: Inquiry): string | undefined {
  const isShown = (phrase: string) => containsWords(seen, normalise(phrase));
  // The text may now come from a function that the hunk starts to call.
  const called = edits.filter(({ units }) => units.some(({ name = '' }) => edit.gainedTokens.includes(name)));
  const offered = edit.gained.length > 0 ? edit.gained : called.flatMap(({ gained }) => gained).filter(isShown);
  const words = wordsOf(from);
  const isName = (text: string) => /^[a-z][\w.-]*$/.test(text);
  const likeness = (phrase: string) => [...wordsOf(phrase)].filter((word) => words.has(word)).length;
  const fit = (phrase: string) =>
    Number(isShown(phrase)) + 2 * Number(isName(phrase) === isName(from)) + likeness(phrase);
  return offered
    .filter((phrase) => phrase !== from && (edit.lost.length <= FEW || isShown(phrase) || likeness(phrase) > 0))
    .sort((a, b) => fit(b) - fit(a))[0];
}

function removal(edit: Edit, wanted: Wanted, inquiry: Inquiry): Clue | undefined {
  const { finding, graph, edits, seen, received } = inquiry;
  const [from] = edit.lost
    .filter((phrase) => overlap(phrase, wanted) > 0)
    .sort((a, b) => overlap(b, wanted) - overlap(a, wanted));
  const stillMatches = (phrase: string) =>
    wanted.by === 'attribute'
      ? overlap(phrase, wanted) > 0
      : !wanted.exact && containsWords(normalise(phrase), normalise(wanted.text));
  if (from === undefined || edit.gained.some(stillMatches)) return undefined;

  const share = overlap(from, wanted);
  const to = replacementIn(edit, from, inquiry);
  const isShown = to !== undefined && containsWords(seen, normalise(to));
  if (!isShown && containsWords(received, normalise(from))) return undefined;
  const kept = edits.some((other) => other !== edit && isApp(other) && other.gained.includes(from));
  const rivals = graph.placesOf(wanted.text).filter((place) => place.share >= share);
  const isGone = rivals.length === 0 && !kept;
  const isSwap = isShown && edit.lost.length <= FEW;
  // With a page to look at, a replacement that is not on it means that the test failed somewhere else.
  const sawPage = wanted.by === 'text' ? seen.length > 0 : finding.capture.trace?.dom !== undefined;
  const isMissed = isShown || (!pageBroke(finding) && !(sawPage && to !== undefined));
  const isPlaced = inquiry.mayShow(edit) || (share === 1 && inquiry.nearnessOf(edit).level !== 'apart');
  const direct =
    !inquiry.isNewTest &&
    (isSwap ? isGone || inquiry.mayShow(edit) : isGone && isMissed && share >= MOST_OF_IT && (isShown || isPlaced));
  const old = from === wanted.text ? undefined : quote(from);
  return {
    kind: 'value-replaced',
    direct,
    strength: share * (isSwap ? 1 : rarityOf([from, ...rivals]) / (isMissed ? 1 : 2)),
    // Text that moved, or whose heir is not on the page, did not turn into anything that we know of.
    reason:
      to && (isShown || !(kept || sawPage))
        ? say.suspects.replacesText(quote(wanted.text), old, quote(to))
        : say.suspects.removesText(quote(wanted.text), old),
    line: to === undefined ? undefined : lineWith(edit, to),
    replaced: inquiry.isNewTest ? undefined : { from, to, kept },
  };
}

/** Text that the test expects stands on a removed line. */
export const removedText: Matcher = (inquiry) => (edit) =>
  isApp(edit) ? strongest(inquiry.wanted.map((wanted) => removal(edit, wanted, inquiry))) : undefined;

/** Text that the failure shows, as the compared value or as an error, stands on an added line. */
export const addedText: Matcher = ({ finding, graph, edits, received, complaints, thrown, mayShow }) => {
  if (!received && !complaints) return undefined;
  const { expected } = finding.symptom;
  const wished = normalise(expected.join('\n'));
  const isComplaint = (text: string) =>
    text.length >= SHORTEST_MESSAGE && /\S \S|\p{Lo}/u.test(text) && containsWords(complaints, text);
  const isValue = (text: string) =>
    text.length >= Math.max(4, Math.min(SHORTEST_MESSAGE, received.length / 3)) && containsWords(received, text);
  return (edit) => {
    const phrase = (isApp(edit) ? edit.gained : []).find((text) => {
      const plain = normalise(text);
      const isShown = (isComplaint(plain) || isValue(plain)) && !containsWords(wished, plain);
      return isShown && /\p{L}{3}/u.test(text) && !isPath(text) && !edits.some(({ lost }) => lost.includes(text));
    });
    if (!phrase) return undefined;
    const complains = isComplaint(normalise(phrase));
    // Rewording an error, translating it or catching it does not make it happen.
    const onlyReports =
      complains &&
      (edit.role === 'locale' ||
        edit.lost.some((old) => old.includes(' ')) ||
        /\b(catch|except|rescue)\b|\.ok\b/.test(edit.after));
    // In a long value, such as a whole page, any new text turns up. And a page words the failure of whatever it called.
    const explains = complains
      ? !pageBroke(finding) || containsWords(thrown, normalise(phrase))
      : phrase.length * 2 >= received.length - wished.length;
    const rarity = rarityOf(graph.placesOf(phrase).filter(({ share }) => share === 1));
    return {
      kind: 'text-added',
      direct: explains && !onlyReports && !finding.outage && rarity >= RARE && mayShow(edit),
      strength: onlyReports || !explains ? rarity / 4 : rarity,
      reason: say.suspects.addsText(quote(phrase)),
      line: lineWith(edit, phrase),
      replaced: complains ? undefined : { from: expected[0] ?? '', to: phrase, kept: false },
    };
  };
};

/** `4.99` on a page is `499` in cents. Any hunk may turn a `true` into a `false`. */
const partsOf = (texts: readonly string[]) =>
  (
    texts
      .join(' ')
      .slice(0, 20_000)
      .match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? []
  ).filter((part) => !/^(true|false)$/i.test(part));
const figureOf = (part: string) => part.replace('.', '').replace(/^0+(?=.)/, '');

/** The expected and the received value differ in the very words or numbers that the hunk exchanges. */
export const swappedValue: Matcher = ({ finding: { symptom }, mayShow, isNewTest }) => {
  const [expected, received] = [partsOf(symptom.expected), partsOf(symptom.received)];
  const [missed, got] = [surplus(expected, received), surplus(received, expected)];
  if (missed.length === 0 || got.length === 0 || isNewTest) return undefined;
  return (edit) => {
    if (!isApp(edit) || edit.lostTokens.length === 0) return undefined;
    const [had, has] = [partsOf(edit.lostTokens), partsOf(edit.gainedTokens)];
    const among = (parts: readonly string[], wanted: readonly string[]) =>
      [...new Set(wanted)].flatMap((part) => parts.find((own) => figureOf(own) === figureOf(part)) ?? []);
    const lost = surplus(had, has);
    const [from, to] = [among(lost, missed), among(surplus(has, had), got)];
    if (from.length === 0 || to.length === 0) return undefined;
    const share = (from.length + to.length) / (new Set(missed).size + new Set(got).size);
    const isTelling = lost.length <= from.length + FEW;
    const replaced = { from: from.join(' '), to: to.join(' '), kept: false };
    return {
      kind: 'value-replaced',
      direct: share === 1 && isTelling && mayShow(edit),
      strength: share / (isTelling ? 2 : 4),
      reason: say.suspects.replacesValue(quote(replaced.from), quote(replaced.to)),
      line: lineWith(edit, to[0] ?? ''),
      replaced,
    };
  };
};

/** An error names an identifier that the hunk starts to use or takes away. */
export const namedInError: Matcher =
  ({ finding, graph, names, mayShow, nearnessOf }) =>
  (edit) =>
    strongest(
      (isApp(edit) && edit.kind !== 'inert' ? names : []).map(({ name, blamed }) => {
        const [was, is] = [edit.before, edit.after].map((side) => containsWords(side, name.toLowerCase()));
        if (!was && !is) return undefined;
        const rarity = rarityOf(graph.occurrencesOf(name));
        const isPlaced = nearnessOf(edit).level === 'failing' || (rarity >= RARE && mayShow(edit));
        return {
          kind: 'error-name',
          direct: blamed && was !== is && isPlaced && !finding.outage,
          strength: was === is ? rarity / 2 : rarity,
          reason: say.suspects.errorNames(quote(name), was === is ? 'changes' : is ? 'starts' : 'removes'),
          line: lineWith(edit, name),
        };
      }),
    );

/** The hunk takes away a translation's key that the code still asks for, and the failure shows the key or lacks its text. */
export const lostTranslation: Matcher =
  ({ graph, seen, wanted }) =>
  (edit) => {
    const keys = (edit.role === 'locale' ? edit.removed : [])
      .flatMap(({ text }) => /^\s*["']?([\w.-]+)["']?\s*:/.exec(text)?.[1] ?? [])
      .filter((key) => edit.lostTokens.includes(key) || edit.lostTokens.includes(`"${key}"`));
    const wasWanted = keys.length > 0 && wanted.some(({ text }) => containsWords(edit.before, normalise(text)));
    const key = keys
      .flatMap((part) =>
        graph
          .occurrencesOf(part)
          .flatMap(({ file, line }) => graph.linesOf(file)[line - 1]?.match(RAW_KEY) ?? [])
          .filter((whole) => `.${whole}.`.includes(`.${part}.`)),
      )
      .find((whole) => graph.textOfKey(whole).length === 0 && (wasWanted || containsWords(seen, whole.toLowerCase())));
    return key ? { kind: 'broken-name', direct: true, reason: say.suspects.removesTranslation(quote(key)) } : undefined;
  };
