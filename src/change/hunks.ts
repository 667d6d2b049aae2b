import { parsePatch } from 'diff';
import type { FilePatch, Hunk } from '../domain/change.ts';

function patchHunks(patch: string) {
  try {
    return parsePatch(patch.endsWith('\n') ? patch : `${patch}\n`)[0]?.hunks ?? [];
  } catch {
    // A patch that was cut short still names its file, which is all that a binary one does too.
    return [];
  }
}

/** Cuts a file's patch at every unchanged line, since harmless edits often sit right beside the faulty one. */
export function hunksOf({ path: file, previousPath, status, patch }: FilePatch): Hunk[] {
  const hunks: Hunk[] = [];
  const open = (start: number) => {
    const hunk = {
      id: `${file}:${start}`,
      file,
      previousPath,
      status,
      start,
      added: [] as string[],
      removed: [] as string[],
    };
    hunks.push(hunk);
    return hunk;
  };
  for (const { newStart, lines } of patchHunks(patch ?? '')) {
    let line = Math.max(1, newStart);
    let current: ReturnType<typeof open> | undefined;
    for (const text of lines) {
      const sign = text[0];
      if (sign === '+' || sign === '-') {
        current ??= open(line);
        (sign === '+' ? current.added : current.removed).push(text.slice(1).replace(/\r$/, ''));
      } else if (sign !== '\\') current = undefined;
      if (sign !== '-' && sign !== '\\') line += 1;
    }
  }
  if (hunks.length === 0) open(1);
  return hunks;
}
