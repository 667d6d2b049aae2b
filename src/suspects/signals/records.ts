import type { Link } from '../../domain/suspect.ts';
import { say } from '../../messages/message.ts';
import { phrasesOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import type { Edit } from '../edits.ts';
import { type Inquiry, pageBroke, type Signal } from '../inquiry.ts';
import { surplus } from '../tokens.ts';

const LONGEST_RECORD = 20;
/** Any two counts can be one apart. */
const SMALLEST_TELLING_SHIFT = 10;
const MOST_LINES = 400;
const MOST_VALUES = 5;
const MOST_TIMES = 10;

const valuesOn = (line: string) => phrasesOf(line.replace(/"[\w-]+"\s*:/g, '')).filter((value) => value.length >= 4);
const withoutText = (text: string) => text.replace(/"[^"]*"|'[^']*'/g, '').replace(/[^\w.-]/g, '');

/** The lines of the record that a hunk lies in. A hunk of whole records is its own. */
function recordOf({ hunk }: Edit, { graph }: Inquiry): readonly string[] {
  const changed = [...hunk.removed, ...hunk.added];
  if (changed.some((line) => /[{(]/.test(line) || line.split(',').length > 2)) return changed;
  const lines = graph.linesOf(hunk.file);
  const above = lines.slice(Math.max(0, hunk.start - 1 - LONGEST_RECORD), hunk.start - 1);
  const below = lines.slice(hunk.start - 1, hunk.start + LONGEST_RECORD);
  const start = above.findLastIndex((line) => /\{\s*$|^\s*- /.test(line));
  return [
    ...above.slice(Math.max(0, start)),
    ...below.slice(
      0,
      Math.max(
        1,
        below.findIndex((line) => /^\s*(\}|- )/.test(line)),
      ),
    ),
  ];
}

/** How far the one number that differs between two texts moved, in its smallest unit. */
function shiftBetween(before: string, after: string): number | undefined {
  const figuresIn = (text: string) => (text.match(/\d+(\.\d\d\b)?/g) ?? []).map((figure) => figure.replace('.', ''));
  const [lost, gained] = [surplus(figuresIn(before), figuresIn(after)), surplus(figuresIn(after), figuresIn(before))];
  return lost.length === 1 && gained.length === 1 ? Number(gained[0]) - Number(lost[0]) : undefined;
}

function recordLink(edit: Edit, inquiry: Inquiry): Pick<Link, 'strength' | 'reason'> | undefined {
  const { finding, testSteps, seen, graph } = inquiry;
  const { symptom, capture } = finding;
  const used = normalise(
    [
      ...testSteps.steps.map(({ text }) => text),
      ...(capture.trace?.inputs ?? []),
      symptom.locator,
      ...symptom.expected,
    ].join('\n'),
  );
  const linesWith = (value: string) => graph.linesOf(edit.hunk.file).filter((line) => line.includes(value));
  const isUsed = (value: string) => containsWords(used, normalise(value));
  const relied = edit.lost
    .filter((value) => value.length >= 4 && isUsed(value))
    .slice(0, MOST_VALUES)
    .find(
      (value) =>
        edit.hunk.removed.some((line) => line.includes(value) && valuesOn(line).includes(value)) &&
        !linesWith(value)
          .slice(0, MOST_VALUES)
          .some((line) => phrasesOf(line).includes(value)),
    );
  if (relied) return { strength: 2.8, reason: say.suspects.removesValue(quote(relied)) };
  if (pageBroke(finding)) return { strength: 0.3, reason: say.suspects.changesData };

  const values = recordOf(edit, inquiry).slice(0, MOST_LINES).flatMap(valuesOn);
  const identifying = (holds: (value: string) => boolean) =>
    values
      .filter(holds)
      .slice(0, MOST_VALUES)
      .find((value) => linesWith(value).length <= 1);
  const named = identifying(isUsed);
  const shown = named ?? identifying((value) => containsWords(seen, normalise(value)));
  const comparesAmounts = /\d/.test(symptom.received.join('')) || /toHave(Count|Length)/.test(symptom.headline);
  if (edit.hunk.removed.length === 0 || edit.hunk.added.length === 0) {
    const strength = comparesAmounts || symptom.element === 'ambiguous' ? (shown ? 1.2 : 0.5) : shown ? 0.35 : 0.15;
    return {
      strength,
      reason: edit.hunk.added.length > 0 ? say.suspects.addsRecord : say.suspects.removesRecord,
    };
  }
  const changesFigure =
    withoutText(edit.before) !== withoutText(edit.after) || edit.gained.some((value) => !value.includes(' '));
  if (!changesFigure) return undefined;
  const [inData, inTest] = [
    shiftBetween(edit.before, edit.after),
    shiftBetween(symptom.expected.join(' '), symptom.received.join(' ')),
  ];
  const times = (inTest ?? 0) / (inData ?? Infinity);
  if (
    inData &&
    Math.abs(inData) >= SMALLEST_TELLING_SHIFT &&
    Number.isInteger(times) &&
    times >= 1 &&
    times <= MOST_TIMES
  ) {
    return {
      strength: 2.2,
      reason: say.suspects.shiftsFigure(inData, times),
    };
  }
  if (!shown)
    return {
      strength: comparesAmounts ? 0.45 : 0.2,
      reason: say.suspects.changesValue,
    };
  return {
    strength: (named ? 1.2 : 0.45) + (comparesAmounts ? 0.3 : 0),
    reason: named ? say.suspects.changesNamedRecord(quote(shown)) : say.suspects.changesSeenRecord(quote(shown)),
  };
}

/** The change edits a record of seed or fixture data that the test depends on. */
export const records: Signal = (inquiry) =>
  inquiry.edits.flatMap((edit): Link[] => {
    const link = edit.role === 'data' && inquiry.finding.test ? recordLink(edit, inquiry) : undefined;
    return link ? [{ hunk: edit.hunk, kind: 'record', ...link }] : [];
  });
