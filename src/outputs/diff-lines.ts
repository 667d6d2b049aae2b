import type { Suspect } from '../document/schema.ts';
import { firstLines } from '../text/printable.ts';

const MOST_LINES = 14;

/** A suspect's diff without its shared indentation, which would fill a phone's screen. */
export function diffLines({ diff }: Suspect): string[] {
  if (diff === '') return [];
  const lines = firstLines(diff, MOST_LINES);
  while (lines.length > 1 && /^[-+]$/.test(lines.at(-1) ?? '')) lines.pop();
  const indent = Math.min(...lines.map((line) => /^[-+]( *)\S/.exec(line)?.[1]?.length ?? Number.POSITIVE_INFINITY));
  return lines.map((line) => (/^[-+]./.test(line) ? `${line[0]} ${line.slice(1 + indent)}` : line));
}
