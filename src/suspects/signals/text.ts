import { type Finding, factsOf, missingOption, type Sought } from '../../domain/failure.ts';
import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { isPath } from '../../reach/reach.ts';
import { stringsOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise, wordsOf } from '../../text/words.ts';
import { type Edit, lineWhere } from '../edits.ts';
import { type Inquiry, isApp, pageBroke, type Signal } from '../inquiry.ts';

type Wanted = Sought & Readonly<{ exact: boolean }>;

const TAGS: Readonly<Record<string, RegExp>> = {
  heading: /<h\d/,
  button: /<button/,
  link: /<(a|link|navlink|routerlink)\b/,
  label: /label/,
  placeholder: /placeholder/,
};

const comparedText = (entry: string) => entry.replace(/^"[\w-]+": "?|"$/g, '').replace(/^\/\^?(.*?)\$?\/\w?$/, '$1');

/** What the test asked for and did not get. A locator that found its element is not at fault. */
export function wantedBy({ symptom, sought }: Finding): Wanted[] {
  const lacksElement =
    symptom.element === 'absent' ||
    (symptom.element === 'present' && symptom.received.length === 0 && symptom.expected.length > 0);
  const exact = symptom.locator?.includes('exact: true') ?? false;
  const option = missingOption(symptom);
  return [
    ...(option ? [{ text: option, by: 'text', exact: true } as const] : []),
    ...(lacksElement ? sought.map((part) => ({ ...part, exact })) : []),
    ...(symptom.element === 'absent' ? [] : symptom.expected).map(
      (entry): Wanted => ({ text: comparedText(entry), by: 'text', exact: true }),
    ),
  ].filter(({ text }) => /\p{L}{2}/u.test(text) && !isPath(text));
}

const hasName = (text: string, name: string) => text.split(/[^\w-]+/).includes(name);

/** How much of the wanted text a phrase accounts for. */
export function overlap(phrase: string, { text, by }: Sought): number {
  const [have, want] = [normalise(phrase), normalise(text)];
  if (have === want) return 1;
  if (by === 'attribute')
    return hasName(have, want) && /^[\w\s:/-]+$/.test(have) && phrase[0] === have[0]
      ? 0.9
      : have.length >= 4 && /[-_]$/.test(have) && want.startsWith(have)
        ? 0.7
        : 0;
  if (containsWords(have, want)) return Math.max(0.5, want.length / have.length);
  const share = have.length / want.length;
  return have.length >= 4 && share >= 0.3 && containsWords(want, have) ? share : 0;
}

/** The new phrase that took a lost one's place: preferably one that the page shows, then the most alike. */
function replacementIn(edit: Edit, from: string, { seen, edits }: Inquiry): string | undefined {
  // The text may now come from a function that the hunk starts to call.
  const called = edits.filter(
    (other) =>
      other !== edit &&
      other.units.some(
        ({ name, start }) => name && start >= other.hunk.start && containsWords(edit.after, name.toLowerCase()),
      ),
  );
  const moved = called
    .flatMap(({ gained }) => gained)
    .filter((phrase) => phrase !== from && containsWords(seen, normalise(phrase)));
  const gained = edit.gained.length > 0 || called.some((other) => other.gained.includes(from)) ? edit.gained : moved;
  const words = wordsOf(from);
  const isName = (text: string) => /^[a-z][\w.-]*$/.test(text);
  const fit = (phrase: string) =>
    Number(containsWords(seen, normalise(phrase))) +
    2 * Number(isName(phrase) === isName(from)) +
    [...wordsOf(phrase)].filter((word) => words.has(word)).length;
  return gained.toSorted((a, b) => fit(b) - fit(a))[0];
}

function removalLink(edit: Edit, wanted: Wanted, inquiry: Inquiry): Link[] {
  const { finding, edits, seen } = inquiry;
  const [from] = edit.lost.toSorted((a, b) => overlap(b, wanted) - overlap(a, wanted));
  const share = from === undefined ? 0 : overlap(from, wanted);
  const stillMatches = edit.gained.some((phrase) =>
    wanted.by === 'attribute'
      ? overlap(phrase, wanted) > 0
      : !wanted.exact && containsWords(normalise(phrase), normalise(wanted.text)),
  );
  if (from === undefined || share === 0 || stillMatches) return [];

  const to = replacementIn(edit, from, inquiry);
  const shown = to !== undefined && containsWords(seen, normalise(to));
  const kept = edits.some((other) => isApp(other) && other.gained.includes(from) && other !== edit);
  if ((kept && to === undefined) || (!shown && pageBroke(finding))) return [];
  const { weight } = inquiry.reachOf(edit);
  // With a page to look at, a replacement that is not on it means that the test failed somewhere else.
  const looked = wanted.by === 'text' ? seen.length > 0 : finding.capture.trace?.dom !== undefined;
  const doubtful =
    !shown && ((looked && to !== undefined) || (weight < 0.3 && edit.role !== 'data' && edit.role !== 'locale'));
  if (doubtful && weight < 0.3 && edit.role !== 'data' && edit.role !== 'locale') return [];
  const old = from === wanted.text ? undefined : quote(from);
  const rightTag = TAGS[wanted.role ?? '']?.test(edit.before) ?? false;
  return [
    {
      hunk: edit.hunk,
      kind: 'value-replaced',
      strength: doubtful
        ? 0.4 + 0.6 * share * weight
        : 1.6 + share + Number(shown) + 0.5 * Number(rightTag) + 0.5 * weight,
      reason: to
        ? say.suspects.replacesText(quote(wanted.text), old, quote(to))
        : say.suspects.removesText(quote(wanted.text), old),
      line: to ? lineWhere(edit, (text) => text.includes(normalise(to))) : undefined,
      replaced: { from, to, kept },
    },
  ];
}

/** Text that the test expects stands on a removed line. */
export const removedText: Signal = (inquiry) =>
  wantedBy(inquiry.finding).flatMap((wanted) =>
    inquiry.edits.filter(isApp).flatMap((edit) => removalLink(edit, wanted, inquiry)),
  );

/** Text that the failure shows stands on an added line. */
export const addedText: Signal = ({ finding, edits, reachOf }) => {
  const { symptom } = finding;
  const expected = normalise(symptom.expected.join('\n'));
  const received = normalise(symptom.received.join('\n'));
  const complaints = normalise(
    [
      ...factsOf(finding, 'alert', 'page-error', 'server-error').map(({ message }) => message),
      ...factsOf(finding, 'request').map(({ body }) => body),
    ].join('\n'),
  );
  if (!received && !complaints) return [];
  const movedText = new Set(edits.flatMap(({ lost }) => lost));
  return edits.filter(isApp).flatMap((edit): Link[] => {
    const fresh = edit.gained.filter(
      (phrase) =>
        /\p{L}{3}/u.test(phrase) &&
        !isPath(phrase) &&
        !containsWords(expected, normalise(phrase)) &&
        !movedText.has(phrase),
    );
    const complaint = fresh.find(
      (phrase) => phrase.includes(' ') && phrase.length >= 8 && containsWords(complaints, normalise(phrase)),
    );
    const value = fresh.find(
      (phrase) =>
        containsWords(received, normalise(phrase)) &&
        phrase.length >= 4 &&
        phrase.length >= Math.min(8, received.length * 0.3),
    );
    const phrase = complaint ?? value;
    if (!phrase) return [];
    // Rewording an error message does not make the error happen, and neither does putting it in the dictionary.
    const onlyWording =
      complaint !== undefined && (edit.role === 'locale' || edit.lost.some((old) => old.includes(' ')));
    const { weight } = reachOf(edit);
    return [
      {
        hunk: edit.hunk,
        kind: 'text-added',
        strength: onlyWording ? 0.3 : (weight < 0.3 && edit.role === 'code' ? 1 : complaint ? 2.6 : 2) + 0.4 * weight,
        reason: say.suspects.addsText(quote(phrase)),
        line: lineWhere(edit, (text) => text.includes(normalise(phrase))),
        replaced: complaint ? undefined : { from: symptom.expected[0] ?? '', to: phrase, kept: false },
      },
    ];
  });
};

const numbersIn = (text: string): string[] => text.match(/(?<![\w.])\d+(\.\d+)?(?!\w)/g) ?? [];
const digitsOf = (number: string) => number.replace('.', '').replace(/^0+/, '');

/** The expected number was replaced by the very number that the test got. */
export const replacedNumber: Signal = ({ finding: { symptom }, edits, reachOf }) => {
  const [expected, received] = [symptom.expected, symptom.received].map((values) =>
    numbersIn(values.join(' ')).map(digitsOf),
  ) as [string[], string[]];
  if (expected.length === 0 || received.length === 0) return [];
  return edits.filter(isApp).flatMap((edit): Link[] => {
    const [before, after] = [numbersIn(edit.before), numbersIn(edit.after)];
    const from = before.find(
      (number) =>
        !after.includes(number) && expected.includes(digitsOf(number)) && !received.includes(digitsOf(number)),
    );
    const to = after.find(
      (number) =>
        !before.includes(number) && received.includes(digitsOf(number)) && !expected.includes(digitsOf(number)),
    );
    if (!from || !to || (edit.role === 'code' && reachOf(edit).weight < 0.3)) return [];
    const reason = say.suspects.replacesNumber(quote(from), quote(to));
    return [
      {
        hunk: edit.hunk,
        kind: 'value-replaced',
        strength: from.length + to.length > 2 ? 3 : 2,
        reason,
        line: lineWhere(edit, (text) => text.includes(to)),
        replaced: { from, to, kept: false },
      },
    ];
  });
};

/** The expected value has the form of a template that the hunk removes, and the received one has not. */
export const changedFormat: Signal = ({ finding: { symptom }, edits, reachOf }) => {
  const [expected, received] = [symptom.expected[0], symptom.received[0]];
  if (!expected || !received || symptom.element !== 'present') return [];
  const fits = (template: string, value: string) =>
    new RegExp(`^${template.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replace(/\*+/g, '\\S{1,40}')}$`).test(value.trim());
  const templatesOn = (lines: readonly string[]) =>
    lines.flatMap(stringsOf).filter((text) => /\p{L}/u.test(text) && /^[^*]*(\*[^*]*){1,3}$/.test(text));
  return edits.filter(isApp).flatMap((edit): Link[] => {
    const old = templatesOn(edit.hunk.removed).find(
      (template) => fits(template, expected) && !fits(template, received),
    );
    const parts = templatesOn(edit.hunk.added).filter((template) => !fits(template, expected));
    const isNew = parts.some((template) => [received, ...received.split(' ')].some((value) => fits(template, value)));
    if (!old || !isNew || reachOf(edit).weight < 0.4) return [];
    const reason = say.suspects.changesFormat(quote(expected), quote(received));
    return [
      {
        hunk: edit.hunk,
        kind: 'value-replaced',
        strength: 2.8,
        reason,
        replaced: { from: expected, to: received, kept: false },
      },
    ];
  });
};
