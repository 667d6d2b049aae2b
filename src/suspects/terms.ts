// What a failure says, as terms to look for in the change.
import { type Finding, factsOf, missingOption, type Sought } from '../domain/failure.ts';
import { isPath } from '../reach/reach.ts';
import type { TestSteps } from '../reach/test-steps.ts';
import { pathOf } from '../text/urls.ts';
import { containsWords, normalise, wordsOf } from '../text/words.ts';

export type Wanted = Sought & Readonly<{ exact: boolean }>;

export type Terms = Readonly<{
  /** What the test asked for and did not get. */
  wanted: readonly Wanted[];
  /** Normalised: the compared value, the app's own error messages, and all that the page and the comparison showed. */
  received: string;
  complaints: string;
  /** The complaints that are more than words on the page: exceptions and the answers to requests. */
  thrown: string;
  seen: string;
  /** Identifiers in errors. `blamed` ones are what the error is about, as in "x is not defined". */
  names: readonly Readonly<{ name: string; blamed: boolean }>[];
  /** Every word of the failure and of the test's last steps, and those that say which part of the app is tested. */
  words: ReadonlySet<string>;
  subject: ReadonlySet<string>;
}>;

const BLAMED_NAME =
  /\((?:reading|setting) '(\w+)'\)|property '(\w+)'|\b(\w{1,100}) is not (?:a function|defined|iterable|a constructor)|(?:KeyError: |attribute |name |argument |export named |UndefinedError: )'(\w+)'|no such (?:column|table): (?:\w+\.)?(\w+)|column (?:named |")(\w+)|access '(\w+)' before/g;
const IDENTIFIER =
  /\b[a-z]{1,30}(?:[A-Z][a-z]{1,30}|_[a-z]{1,30}|-[a-z]{2,30}){1,5}\b|\b[A-Z][A-Za-z]{0,30}(?:[_-][A-Z][A-Za-z]{1,30}){1,5}\b/g;
const LONGEST_TEXT = 4_000;
const MOST_NAMES = 20;
const RECENT_STEPS = 3;

export const namesBlamedBy = (message: string): string[] =>
  [...message.slice(0, LONGEST_TEXT).matchAll(BLAMED_NAME)]
    .map((match) => match.slice(1).find(Boolean) ?? '')
    .filter((name) => name.length > 1);

export const namesInMarkup = (markup = ''): string[] =>
  [...markup.matchAll(/ (?:class|id|data-test\w*)="([^"]+)"/g)].flatMap((match) =>
    normalise(match[1] ?? '').split(' '),
  );

const comparedText = (entry: string) => entry.replace(/^"[\w-]+": "?|"$/g, '').replace(/^\/\^?(.*?)\$?\/\w?$/, '$1');

/** A locator that found its element is not at fault. */
function wantedBy({ symptom, sought }: Finding): Wanted[] {
  const { element, expected, received, locator } = symptom;
  const lacksElement = element === 'absent' || (element === 'present' && received.length === 0 && expected.length > 0);
  const values = [missingOption(symptom) ?? '', ...(element === 'absent' ? [] : expected.map(comparedText))];
  return [
    ...(lacksElement ? sought.map((part) => ({ ...part, exact: locator?.includes('exact: true') ?? false })) : []),
    ...values.map((text): Wanted => ({ text, by: 'text', exact: true })),
  ].filter(({ text }) => /\p{L}{2}/u.test(text) && !isPath(text));
}

export function termsOf(finding: Finding, { steps }: TestSteps): Terms {
  const { test, symptom, sought, capture, facts } = finding;
  const said = (...kinds: Parameters<typeof factsOf>[1][]) =>
    factsOf(finding, ...kinds).map((fact) =>
      (fact.kind === 'request' ? (fact.body ?? '') : fact.message).slice(0, LONGEST_TEXT),
    );
  const errors = [...said('page-error', 'server-error', 'request'), ...(symptom.locator ? [] : [symptom.headline])];
  const blamed = errors.flatMap(namesBlamedBy);
  const mentioned = [...errors, ...said('console')].flatMap((text) => text.split('\n', 1)[0]?.match(IDENTIFIER) ?? []);
  const addresses = [
    capture.trace?.url ?? '',
    ...steps
      .map(({ text }) => text)
      .filter(isPath)
      .slice(-1),
  ].map(pathOf);
  return {
    wanted: wantedBy(finding),
    received: normalise(symptom.received.join('\n')),
    complaints: normalise(said('alert', 'page-error', 'server-error', 'request').join('\n')),
    thrown: normalise(said('page-error', 'server-error', 'request').join('\n')),
    seen: normalise([capture.snapshot, capture.trace?.dom, symptom.resolved, ...symptom.received].join('\n')),
    names: [...new Set([...blamed, ...mentioned])]
      .slice(0, MOST_NAMES)
      .map((name) => ({ name, blamed: blamed.includes(name) })),
    words: wordsOf(
      [
        test?.title ?? symptom.message,
        ...sought.map(({ text }) => text),
        ...steps.filter(({ age }) => age < RECENT_STEPS).map(({ text }) => text),
        ...facts.map((fact) =>
          (fact.kind === 'request' ? `${pathOf(fact.url)} ${fact.body ?? ''}` : fact.message).slice(0, 300),
        ),
        ...symptom.expected,
        ...symptom.received,
      ]
        .join(' ')
        .slice(0, LONGEST_TEXT),
    ),
    subject: wordsOf([test?.file.replace(/\..*/, ''), test?.title, ...addresses].join(' ')),
  };
}

/** How much of a sought text a phrase of the source accounts for, from 0 to 1. */
export function overlap(phrase: string, { text, by }: Sought): number {
  const [have, want] = [normalise(phrase), normalise(text)];
  if (have === want) return 1;
  if (by === 'attribute') {
    // One of several classes, or the fixed start of a name that a value completes.
    const isListed = have.split(' ').includes(want) && phrase === have;
    return isListed || (have.length >= 4 && /[-_]$/.test(have) && want.startsWith(have)) ? 1 : 0;
  }
  if (containsWords(have, want)) return Math.max(0.4, want.length / have.length);
  const share = have.length / want.length;
  return have.length >= 4 && share >= 0.25 && containsWords(want, have) ? share : 0;
}

/** A page that crashed or never loaded lacks every element, so a missing one says nothing about its own code. */
export const pageBroke = ({ facts, outage }: Finding): boolean =>
  outage !== undefined ||
  facts.some(
    (fact) =>
      fact.kind === 'server-error' ||
      fact.kind === 'page-error' ||
      (fact.kind === 'request' && fact.age === 0 && (fact.status >= 500 || fact.status === 404 || fact.status === 0)),
  );
