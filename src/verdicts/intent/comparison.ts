import type { Finding, Symptom } from '../../domain/failure.ts';
import { figuresIn, withFigures } from './terms.ts';

/** What a test wanted, and what stood in its place. */
export type Comparison = Readonly<{ expected: string; received: string }>;

const LONGEST = 1_000;

export const withoutKey = (entry: string): string =>
  /^"[^"]*": "?(.*?)"?$/.exec(entry)?.[1]?.replaceAll('\\"', '"') ?? entry;

/** The one stretch of `text` that reads as `wanted` does, with other numbers. */
function withOtherFigures(wanted: string, text: string): string | undefined {
  if (figuresIn(wanted).length === 0 || wanted.length > LONGEST) return undefined;
  const source = withFigures(wanted, () => '\0')
    .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
    .replaceAll('\0', String.raw`(?<![\d.])-?\d{1,20}(?:[.,]\d{1,20}){0,5}`);
  const [found, ...others] = new Set(text.match(new RegExp(source, 'g')));
  return others.length === 0 && found !== wanted ? found : undefined;
}

/** For a locator that found nothing, the page may still show its text with other numbers. */
export function comparisonOf({ symptom, sought, capture }: Finding): Comparison | undefined {
  if (symptom.element === 'absent' && symptom.received.length === 0) {
    const wanted = sought.filter(({ by, text }) => by === 'text' && /[\p{L}\p{Sc}]/u.test(text));
    return wanted.flatMap(({ text: expected }) => {
      const received = withOtherFigures(expected, capture.snapshot ?? '');
      return received ? [{ expected, received }] : [];
    })[0];
  }
  if (/\.not\./.test(symptom.headline)) return undefined;
  const [asked = '', received = ''] = [symptom.expected, symptom.received].map((values) =>
    values.map(withoutKey).join('\n'),
  );
  const isPattern = /^\s*Expected pattern/m.test(symptom.message);
  const expected = isPattern ? asked.replace(/^\/\^?|\$?\/[a-z]*$/g, '').replace(/\\(?=\W)/g, '') : asked;
  if (expected === received || expected.length + received.length > LONGEST) return undefined;
  const isPart = isPattern || /^\s*Expected substring/m.test(symptom.message);
  return { expected, received: (isPart && withOtherFigures(expected, received)) || received };
}

export type Lists = Readonly<{ expected: readonly string[]; received: readonly string[] }>;

/** Both sides of a compared list of texts, if the message has them whole. */
export function listsIn({ message }: Symptom): Lists | undefined {
  const rows = /^ {2}Array \[\n((?:[-+ ] {3}"[^\n\\]*",\n)+) {2}\]/m.exec(message)?.[1]?.trimEnd().split('\n');
  const side = (sign: string) =>
    rows?.filter((row) => row[0] === ' ' || row[0] === sign).map((row) => row.slice(5, -2)) ?? [];
  return rows && { expected: side('-'), received: side('+') };
}

export const comparesSnapshot = ({ symptom: { headline, message } }: Pick<Finding, 'symptom'>): boolean =>
  /\.to(?:HaveScreenshot|Match\w*Snapshot)\b|(?:Screenshot|Snapshot) comparison failed/.test(headline) &&
  !/doesn't exist|consecutive stable|element\(s\) not found/.test(message);
