import { diffLines } from 'diff';
import type { CommitFiles } from './commit-files.ts';

/** Two texts that differ by more lines than this have too little in common to be worth the time. */
const MAX_EDITS = 2000;

export type LineMap = (line: number) => number;

/**
 * A `pull_request` run tests a merge with the base, so in a file that the base has changed too, a report's lines are
 * not head's. Gives the way from the one to the other for each such file.
 */
export async function mergeLineMaps(
  merge: CommitFiles,
  head: CommitFiles,
  paths: readonly string[],
): Promise<Map<string, LineMap>> {
  const maps = new Map<string, LineMap>();
  const differing: string[] = [];
  for (const path of new Set(paths)) {
    const [mergeBlob, headBlob] = [await merge.blobIdOf(path), await head.blobIdOf(path)];
    if (mergeBlob && headBlob && mergeBlob !== headBlob) differing.push(path);
  }
  if (differing.length === 0) return maps;

  const headTexts = await head.read(differing);
  for (const [path, mergeText] of await merge.read(differing)) {
    const headText = headTexts.get(path);
    const runs = headText === undefined ? undefined : diffLines(mergeText, headText, { maxEditLength: MAX_EDITS });
    if (!runs) continue;
    const headLines: number[] = [];
    let passed = 0;
    for (const { added, removed, count } of runs) {
      if (added) passed += count;
      // A line that only the base has is shown at the line before it.
      else for (let n = 0; n < count; n++) headLines.push(removed ? Math.max(1, passed) : ++passed);
    }
    maps.set(path, (line) => headLines[line - 1] ?? line);
  }
  return maps;
}
