// The numbers in an error that say how it failed, as opposed to those that differ on every run.
import type { Symptom } from '../domain/failure.ts';
import { memoize } from '../text/collections.ts';
import { maskIdsAndTimes } from '../text/mask.ts';

const NUMBER = /\d+(?:[.,]\d+){0,8}/g;
const CONTEXT = 24;
/** Longer than any amount without separators, and as long as a time in seconds since 1970. */
const TIMESTAMP = /^\d{10}/;
const IN_A_NAME_BEFORE = /(?:[a-z_/#]|\w-|(?:localhost|\.\w+|\]|:\d+):)$/i;
const IN_A_NAME_AFTER = /^(?:[_@]|-[a-z])/i;
const ID_LABEL = /(?:(?:\b|_)(?:p?id|P?ID|[Pp]ort|[Nn]o\.|[Rr]ef(?:erence)?)|[a-z]I[Dd])\W{0,4}$/;
const NUMBERED_RECORD = /\b(?:order|ticket|invoice|request|session|user)(?: number:?)? $/i;
const currencies = memoize(() => new Set(Intl.supportedValuesOf('currency')));

type Figure = Readonly<{ value: string; kind: 'money' | 'id' | 'other' }>;

function kindOf(value: string, before: string, after: string): Figure['kind'] {
  const codes = [/\b([A-Z]{3}) ?$/.exec(before)?.[1], /^ ?([A-Z]{3})\b/.exec(after)?.[1]];
  if (/\p{Sc} ?$/u.test(before) || /^ ?\p{Sc}/u.test(after)) return 'money';
  if (codes.some((code) => code && currencies(undefined).has(code))) return 'money';
  const isNamed = [IN_A_NAME_BEFORE, ID_LABEL, NUMBERED_RECORD].some((pattern) => pattern.test(before));
  return isNamed || IN_A_NAME_AFTER.test(after) || TIMESTAMP.test(value) ? 'id' : 'other';
}

function figuresIn(lines: readonly string[]): Figure[] {
  const text = maskIdsAndTimes(lines.join('\n').replace(/\bhttps?:\/\/\S+/g, ''));
  return [...text.matchAll(NUMBER)].map(({ 0: value, index }) => {
    const end = index + value.length;
    return {
      value,
      kind: kindOf(value, text.slice(Math.max(0, index - CONTEXT), index), text.slice(end, end + CONTEXT)),
    };
  });
}

/**
 * Every number that the app gave, unless it reads as an id. A test often makes up the numbers that it looks for, so of
 * those only money counts. A number in doubt counts: two failures then differ, which clears no change.
 */
export function amountsIn({ message, locator = '', expected }: Symptom): string[] {
  const [headline = '', ...body] = (message.split('\nCall log', 1)[0] ?? '').split('\n');
  const isDiff = body.some((line) => /^\s*\+ Received\b/.test(line));
  const lines = body.filter(
    (line) => !(isDiff ? /^(?: {2}|[-+] (?:Expected|Received)\b|@@|Locator:)/ : /^\s*Locator:/).test(line),
  );
  const isExpected = (line: string) => (isDiff ? /^- / : /^\s*Expected(?: [a-z]+)?:/).test(line);
  // Above a comparison, the headline is the test's own message.
  const [own, said] = expected.length > 0 ? [[headline], []] : [[], [headline]];
  const sought = figuresIn([locator, ...own]);
  const wanted = figuresIn(lines.filter(isExpected));
  const got = figuresIn([...said, ...lines.filter((line) => !isExpected(line))]);
  const inLocator = new Set(figuresIn([locator]).map(({ value }) => value));
  return [
    ...[...wanted.filter(({ value }, at) => value !== got[at]?.value), ...sought].filter(
      ({ kind }) => kind === 'money',
    ),
    ...got.filter(({ value, kind }, at) => kind !== 'id' && value !== wanted[at]?.value && !inLocator.has(value)),
  ].map(({ value }) => value);
}
