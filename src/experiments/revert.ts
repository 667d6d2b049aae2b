import type { Hunk } from '../domain/change.ts';

/** A file's text at head with some of its hunks undone. Undefined when that leaves no file. */
export function withoutHunks(text: string, hunks: readonly Hunk[]): string | undefined {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = text.split(lineEnd);
  for (const { start, added, removed } of hunks.toSorted((a, b) => b.start - a.start)) {
    lines.splice(start - 1, added.length, ...removed);
  }
  const reverted = lines.join(lineEnd);
  return hunks[0]?.status === 'added' && !reverted.trim() ? undefined : reverted;
}
