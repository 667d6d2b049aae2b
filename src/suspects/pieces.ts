// Git's hunks, cut into pieces that can each be judged, shown and reverted alone.
import { type Hunk, startOfLine } from '../domain/change.ts';
import type { CodeGraph } from '../domain/code.ts';
import { containsWords } from '../text/words.ts';

const LONGEST_WHOLE_HUNK = 12;

const piece = (hunk: Hunk, start: number, added: readonly string[], removed: readonly string[]): Hunk => ({
  ...hunk,
  id: `${hunk.file}:${start}`,
  start,
  added,
  removed,
});

/** A long hunk is cut where one function or test ends and the next begins. Old lines go with their function's name. */
function byUnit(hunk: Hunk, graph: CodeGraph): Hunk[] {
  const { file, start, added, removed } = hunk;
  const units = graph
    .unitsOf(file)
    .filter(
      (unit) => unit.start >= start && unit.start < start + added.length && (!unit.scope || unit.kind !== 'value'),
    );
  if (added.length <= LONGEST_WHOLE_HUNK && units.filter(({ kind }) => kind === 'test').length < 2) return [hunk];
  const names = new Map([[start, ''], ...units.map(({ start: line, name = '' }) => [line, name] as const)]);
  const pieces: Hunk[] = [];
  let [end, oldEnd] = [start + added.length, removed.length];
  for (const [line, name] of [...names].sort(([a], [b]) => b - a)) {
    const declares = (text: string, at: number) =>
      at < oldEnd && /[{>:]$/.test(text) && containsWords(startOfLine(text).split(/[(=]/, 1)[0] ?? '', name);
    const found = line === start ? 0 : removed.findLastIndex(declares);
    const old = found < 0 ? oldEnd : found;
    pieces.push(piece(hunk, line, added.slice(line - start, end - start), removed.slice(old, oldEnd)));
    [end, oldEnd] = [line, old];
  }
  return pieces.reverse();
}

/** Neighbouring lines of markup are separate edits, often by separate commits, when each is a small change to one line. */
function byLine(hunk: Hunk): Hunk[] {
  const { start, added, removed } = hunk;
  const tagOf = (line = '') => /^\s*<\w+/.exec(line)?.[0].trim();
  const pairsUp =
    added.length === removed.length &&
    added.length <= LONGEST_WHOLE_HUNK &&
    added.every((line, index) => tagOf(line) && tagOf(line) === tagOf(removed[index]) && !removed.includes(line));
  return pairsUp && added.length > 1
    ? added.map((line, index) => piece(hunk, start + index, [line], removed.slice(index, index + 1)))
    : [hunk];
}

export const piecesOf = (hunk: Hunk, graph: CodeGraph): Hunk[] => byUnit(hunk, graph).flatMap(byLine);
