import { parsePatch } from 'diff';
import { shortHash } from '../text/hash.ts';

/** One line of a stale test's patch. Its `id` is the same wherever a later push moves the line. */
export type LineEdit = Readonly<{ id: string; path: string; line: number; before: string; after: string }>;

const ID_LENGTH = 10;

/** A stale test's patch replaces lines one for one. */
export function lineEditsOf(diff: string): LineEdit[] {
  return parsePatch(diff).flatMap(({ newFileName = '', hunks }) =>
    hunks.flatMap(({ oldStart, lines }) => {
      const path = newFileName.replace(/^b\//, '');
      const side = (sign: string) =>
        lines.filter((text) => text[0] === ' ' || text[0] === sign).map((text) => text.slice(1));
      const added = side('+');
      return side('-').flatMap((before, offset) => {
        const after = added[offset] ?? before;
        const id = shortHash([path, before.trim(), after.trim()].join('\n'), ID_LENGTH);
        return before === after ? [] : [{ id, path, line: oldStart + offset, before, after }];
      });
    }),
  );
}

/** Whether a file's diff shows this line of head, as an added line or as context. */
export const isShownIn = (patch: string, line: number): boolean =>
  [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
    ([, start, count = 1]) => line >= Number(start) && line < Number(start) + Number(count),
  );

/** Undefined when the text is not the one that the edits were made for. */
export function withEdits(text: string, edits: readonly LineEdit[]): string | undefined {
  const lines = text.split('\n');
  if (edits.some(({ line, before }) => lines[line - 1] !== before)) return undefined;
  for (const { line, after } of edits) lines[line - 1] = after;
  return lines.join('\n');
}
