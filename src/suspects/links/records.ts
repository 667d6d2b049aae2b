// The change edits a record of seed or fixture data that the test depends on.
import { type Message, say } from '../../messages/message.ts';
import { phrasesOf } from '../../text/phrases.ts';
import { quote } from '../../text/text.ts';
import { containsWords, normalise } from '../../text/words.ts';
import type { Edit } from '../edits.ts';
import type { Clue, Matcher } from '../inquiry.ts';
import { pageBroke } from '../terms.ts';

const LONGEST_RECORD = 20;
const MOST_LINES = 400;
const MOST_VALUES = 5;

const valuesOn = (line: string) => phrasesOf(line.replace(/"[\w-]+"\s*:/g, '')).filter((value) => value.length >= 4);

/** The lines of the record that a hunk lies in. A hunk of whole records is its own. */
function recordOf({ hunk, added, removed }: Edit, lines: readonly string[]): readonly string[] {
  const changed = [...removed, ...added].slice(0, MOST_LINES).map(({ text }) => text);
  if (changed.some((line) => /[{(]/.test(line) || line.split(',').length > 2)) return changed;
  const above = lines.slice(Math.max(0, hunk.start - 1 - LONGEST_RECORD), hunk.start - 1);
  const below = lines.slice(hunk.start - 1, hunk.start + LONGEST_RECORD);
  const [start, end] = [
    above.findLastIndex((line) => /\{\s*$|^\s*- /.test(line)),
    below.findIndex((line) => /^\s*(\}|- )/.test(line)),
  ];
  return [...above.slice(Math.max(0, start)), ...below.slice(0, Math.max(1, end))];
}

export const records: Matcher = ({ finding, testSteps, graph, seen, edits }) => {
  const { symptom, capture } = finding;
  if (!finding.test) return undefined;
  const used = normalise(
    [
      ...testSteps.steps.map(({ text }) => text),
      ...(capture.trace?.inputs ?? []),
      symptom.locator,
      ...symptom.expected,
    ].join('\n'),
  );
  const comparesAmounts = /\d/.test(symptom.received.join('')) || symptom.matcher === 'toHaveCount';
  const clue = (strength: number, reason: Message, direct = false): Clue => ({
    kind: 'record',
    direct,
    strength,
    reason,
  });

  return (edit) => {
    if (edit.role !== 'data' || edit.kind === 'inert') return undefined;
    const lines = graph.linesOf(edit.hunk.file);
    const among = (values: readonly string[], text: string, mostRecords: number) =>
      values
        .filter((value) => containsWords(text, normalise(value)))
        .slice(0, MOST_VALUES)
        .find(
          (value) =>
            lines.filter((line) => line.includes(value) && (mostRecords > 0 || phrasesOf(line).includes(value)))
              .length <= mostRecords,
        );

    const lost = edit.removed.flatMap(({ text }) => valuesOn(text)).filter((value) => edit.lost.includes(value));
    const relied = among(lost, used, 0);
    if (relied && !edits.some(({ role, gained }) => role === 'data' && gained.includes(relied)))
      return clue(1, say.suspects.removesValue(quote(relied)), !finding.outage);
    if (pageBroke(finding)) return undefined;

    const values = recordOf(edit, lines).flatMap(valuesOn);
    const [named, shown] = [among(values, used, 1), among(values, seen, 1)];
    // Another wording matters only to a test that asks for it. Figures and the number of records matter to sums and counts.
    const weight = (edit.logic ? 1 : 0.25) * (comparesAmounts ? 1 : 0.5);
    if (named) return clue(weight, say.suspects.changesNamedRecord(quote(named)));
    return shown
      ? clue(weight / 2, say.suspects.changesSeenRecord(quote(shown)))
      : clue(weight / 4, say.suspects.changesData);
  };
};
