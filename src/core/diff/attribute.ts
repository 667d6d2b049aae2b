import type { Commit, CommitPatch, Hunk } from '../model/change.ts';
import { hunksOf } from './hunks.ts';

type Edit = Readonly<{ commit: Commit; hunks: readonly Hunk[] }>;

const SHORTEST_TELLING = 6;

const squeeze = (line: string) => line.replace(/\s+/g, '');

/** The commits that touched a file, newest first, through its renames. */
function editsOf(file: string, patches: readonly CommitPatch[]): Edit[] {
  const edits: Edit[] = [];
  let path = file;
  for (const { commit, files } of patches.toReversed()) {
    const patch = files.find((candidate) => candidate.path === path);
    if (patch) edits.push({ commit, hunks: hunksOf(patch) });
    path = patch?.previousPath ?? path;
  }
  return edits;
}

/** Follows a line of head back to the commit that wrote it. One that only re-indented or moved it does not count. */
function writerOf(text: string, line: number, edits: readonly Edit[]): Commit | undefined {
  // A statement that was only wrapped anew has the same text across other lines.
  const holds = (lines: readonly string[]) =>
    text.length > SHORTEST_TELLING
      ? squeeze(lines.join('')).includes(text.replace(/,$/, ''))
      : lines.some((other) => squeeze(other) === text);
  const writers: { commit: Commit; distance: number }[] = [];
  let position = line;
  for (const { commit, hunks } of edits) {
    const distances = hunks
      .filter((hunk) => holds(hunk.added) && !holds(hunk.removed))
      .map((hunk) => Math.max(0, hunk.start - position, position - (hunk.start + hunk.added.length - 1)));
    if (distances.length > 0) writers.push({ commit, distance: Math.min(...distances) });
    const above = hunks.filter((hunk) => hunk.start + hunk.added.length <= position);
    position -= above.reduce((shift, hunk) => shift + hunk.added.length - hunk.removed.length, 0);
  }
  // A merge from the base shifts lines unseen, so the nearest writer wins when none is exact.
  return writers.sort((a, b) => a.distance - b.distance)[0]?.commit;
}

const removerOf = (text: string, edits: readonly Edit[]) =>
  edits.find(({ hunks }) => hunks.some((hunk) => hunk.removed.some((other) => squeeze(other) === text)))?.commit;

export type Clue = Readonly<{
  /** The deciding line at head. */ line?: number /** Text whose removal decides. */;
  lostText?: string;
}>;

/** Maps hunks of the net diff to the commits that made them. It needs patches only, so no history has to be fetched. */
export function attributor(patches: readonly CommitPatch[]): (hunk: Hunk, clue: Clue) => Commit | undefined {
  const editsByFile = new Map<string, Edit[]>();
  return (hunk, { line, lostText }) => {
    const edits = editsByFile.get(hunk.file) ?? editsOf(hunk.file, patches);
    editsByFile.set(hunk.file, edits);
    if (edits.length <= 1) return edits[0]?.commit;

    const count = (lines: readonly string[]) =>
      lines.filter((text) => text.toLowerCase().includes(lostText?.toLowerCase() ?? '')).length;
    const dropper =
      lostText &&
      edits.find(({ hunks }) =>
        hunks.some(
          (edit) => count(edit.removed) > count(edit.added) && edit.removed.some((text) => hunk.removed.includes(text)),
        ),
      );
    if (dropper) return dropper.commit;

    const deciding = line === undefined ? undefined : hunk.added[line - hunk.start];
    const decider = deciding && line && writerOf(squeeze(deciding), line, edits);
    if (decider) return decider;

    // A line that rewrites an old one says more about what broke than a line that is simply new.
    const oldWords = new Set(hunk.removed.join(' ').match(/\w+/g));
    const weightOf = (text: string) => text.length * (1 + [...oldWords].filter((word) => text.includes(word)).length);
    const votes = new Map<Commit, number>();
    const vote = (commit: Commit | undefined, text: string) =>
      commit && votes.set(commit, (votes.get(commit) ?? 0) + weightOf(text));
    for (const [offset, text] of hunk.added.slice(0, 200).map(squeeze).entries())
      vote(writerOf(text, hunk.start + offset, edits), text);
    if (votes.size === 0)
      for (const text of hunk.removed.slice(0, 200).map(squeeze)) vote(removerOf(text, edits), text);
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? edits[0]?.commit;
  };
}
