// Taking the user's uncommitted work out again can pass the tests too. It is a fix only when that work was the fault.
import { structuredPatch } from 'diff';
import type { Suspect } from '../document/schema.ts';
import type { FileChange } from './ports.ts';

/** More lines than this are a piece of work with a fault in it, and not the fault alone. */
const MOST_LINES_LOST = 10;

type Line = Readonly<{ number: number; text: string }>;
type Hunk = Readonly<{ start: number; end: number; removed: readonly Line[]; added: readonly Line[] }>;

/** Blank lines and indentation are nobody's work. `start` and `end` are lines of `from`. */
function hunksBetween(from = '', to = ''): Hunk[] {
  const { hunks } = structuredPatch('', '', from, to, '', '', { context: 0, ignoreWhitespace: true });
  return hunks
    .map(({ oldStart, oldLines, newStart, lines }) => {
      const side = (sign: string, first: number) =>
        lines
          .filter((line) => line[0] === sign)
          .map((line, at) => ({ number: first + at, text: line.slice(1).trim() }))
          .filter(({ text }) => text);
      return {
        start: oldStart - 1,
        end: oldStart + oldLines,
        removed: side('-', oldStart),
        added: side('+', newStart),
      };
    })
    .filter(({ removed, added }) => removed.length + added.length > 0);
}

/** What each hunk of an edit does to the uncommitted work in its file. To reword or move a line is not to lose it. */
function effectsOf(changes: readonly FileChange[]) {
  const edits = changes.map((change) => ({ change, hunks: hunksBetween(change.before, change.after) }));
  const written = new Set(edits.flatMap(({ hunks }) => hunks.flatMap(({ added }) => added.map(({ text }) => text))));
  return edits.flatMap(({ change, hunks }) => {
    const work = hunksBetween(change.committed, change.before);
    const typed = new Set(work.flatMap(({ added }) => added.map(({ number }) => number)));
    const erased = new Set(work.flatMap(({ removed }) => removed.map(({ text }) => text)));
    return hunks.map(({ start, end, removed, added }) => {
      const committed = removed.filter(({ number }) => !typed.has(number)).length;
      const fresh = added.filter(({ text }) => !erased.has(text)).length;
      const isReworded = fresh > committed;
      const lost = removed.filter(({ number, text }) => !isReworded && typed.has(number) && !written.has(text)).length;
      const takesBack = lost > 0 || (removed.length === 0 && fresh === 0);
      return { change, start, end, lost, takesBack, editsCommitted: committed > 0 };
    });
  });
}

/** The file in which an edit throws away more uncommitted work than the fault accounts for. */
export function discardedWork(changes: readonly FileChange[], suspects: readonly Suspect[]): FileChange | undefined {
  const emptied = changes.find(
    ({ before, after, committed }) => before !== committed && before?.trim() && !after?.trim(),
  );
  if (emptied) return emptied;
  const effects = effectsOf(changes).filter(({ change }) => change.before !== undefined);
  const takenBack = effects.filter(({ takesBack }) => takesBack);
  if (takenBack.reduce((sum, { lost }) => sum + lost, 0) > MOST_LINES_LOST) return takenBack[0]?.change;

  // An edit that only takes work back shows that the fault was there. One that also mends something else does not.
  const onlyTakesBack = takenBack.length === effects.length;
  const blamed = onlyTakesBack ? suspects : suspects.slice(0, 1);
  return takenBack.find(({ change, start, end, editsCommitted }) => {
    const isBlamed = blamed.some(({ file, lines }) => file === change.path && lines[0] <= end && lines[1] >= start);
    return editsCommitted || !(isBlamed || effects.length === 1);
  })?.change;
}
