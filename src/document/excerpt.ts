// The few lines of a hunk that are quoted. They must include the one that matters.
import type { Candidate } from '../domain/suspect.ts';
import { redact } from '../redaction/redact.ts';
import { isInert } from '../suspects/tokens.ts';
import { clip } from '../text/text.ts';

const QUOTED_OF_EACH_SIDE = 6;
const LONGEST_LINE = 200;
/** Of a line that is too long to quote, so much is kept before the place where it differs. */
const RUN_UP = 60;

/** At most `size` of `count` lines, around the one at `focus`. */
export function windowOf(count: number, focus: number, size: number): [number, number] {
  const from = Math.max(0, Math.min(focus - Math.floor(size / 2), count - size));
  return [from, Math.min(count, from + size)];
}

/** The first line that does something and is not merely indented anew. */
function firstEdit(lines: readonly string[], otherSide: readonly string[]): number {
  const kept = new Set(otherSide.map((line) => line.trim()));
  const isEdit = (line: string) => /[\p{L}\p{N}]/u.test(line) && !kept.has(line.trim()) && !isInert(line);
  return Math.max(0, lines.findIndex(isEdit));
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The index of the line that `line` was made from, or of the one made from it. -1 if none is much like it. */
function counterpartOf(line: string, otherSide: readonly string[]): number {
  const shared = otherSide.map((other) => sharedStart(line.trim(), other.trim()));
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return most > Math.min(RUN_UP, line.trim().length / 4) ? shared.indexOf(most) : -1;
}

/** On each side of the hunk, the index of the deciding line. */
export function focusOf({ hunk: { start, added, removed }, links }: Candidate): Record<'added' | 'removed', number> {
  const line = links.find((link) => link.line)?.line;
  const lost = links[0].replaced?.from;
  const inAdded = line === undefined ? firstEdit(added, removed) : line - start;
  const inRemoved = [
    lost ? removed.findIndex((text) => text.includes(lost)) : -1,
    counterpartOf(added[inAdded] ?? '', removed),
  ].find((index) => index >= 0);
  return { added: inAdded, removed: inRemoved ?? firstEdit(removed, added) };
}

/** Two long lines that are both cut at their start would look the same. */
function shortened(line: string, otherSide: readonly string[]): string {
  if (line.length <= LONGEST_LINE) return line;
  const differsAt = Math.max(0, ...otherSide.map((other) => sharedStart(line, other)));
  const isCutOff = differsAt > LONGEST_LINE - RUN_UP && differsAt < line.length;
  // Redaction knows a secret by the name before it, which the cut would remove.
  const from = isCutOff && redact(line) === line ? line.lastIndexOf(' ', differsAt - RUN_UP) + 1 : 0;
  return clip(from > 0 ? `…${line.slice(from)}` : line, LONGEST_LINE);
}

export function excerptOf(candidate: Candidate): string {
  const focus = focusOf(candidate);
  const around = (side: 'added' | 'removed') =>
    candidate.hunk[side].slice(...windowOf(candidate.hunk[side].length, focus[side], QUOTED_OF_EACH_SIDE));
  const indent = Math.min(
    ...[...around('removed'), ...around('added')]
      .filter((line) => line.trim())
      .map((line) => line.length - line.trimStart().length),
  );
  const flush = (side: 'added' | 'removed') => around(side).map((line) => line.slice(indent));
  const [removed, added] = [flush('removed'), flush('added')];
  return [
    ...removed.map((line) => `- ${shortened(line, added)}`.trimEnd()),
    ...added.map((line) => `+ ${shortened(line, removed)}`.trimEnd()),
  ].join('\n');
}
