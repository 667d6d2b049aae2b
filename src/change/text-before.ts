import type { FilePatch, Hunk } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
import { hunksOf } from './hunks.ts';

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

/** Both versions of a changed file. A new or moved one was empty before. Undefined when either cannot be read. */
export async function versionsOf(repository: Repository, file: FilePatch) {
  const after = (await repository.readFiles([file.path])).get(file.path);
  if (after === undefined || file.patch === undefined) return undefined;
  return { before: file.status === 'modified' ? (withoutHunks(after, hunksOf(file)) ?? '') : '', after };
}
