import type { Suspect } from '../document/schema.ts';
import { firstLines } from '../text/printable.ts';

const MOST_LINES = 14;
const BLANK = /^[-+]$/;

/** A suspect's diff without its shared indentation, which would fill a phone's screen. */
export function diffLines({ diff }: Suspect): string[] {
  if (diff === '') return [];
  const lines = firstLines(diff, MOST_LINES);
  while (lines.length > 1 && BLANK.test(lines.at(-1) ?? '')) lines.pop();
  while (lines.length > 1 && BLANK.test(lines[0] ?? '')) lines.shift();
  const indent = Math.min(...lines.map((line) => /^[-+]( *)\S/.exec(line)?.[1]?.length ?? Number.POSITIVE_INFINITY));
  return lines.map((line) => (/^[-+]./.test(line) ? `${line[0]} ${line.slice(1 + indent)}` : line));
}
