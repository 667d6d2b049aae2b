import type { Commit, CommitPatch, Hunk } from '../domain/change.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { hunksOf } from './hunks.ts';

type Edit = Readonly<{ commit: Commit; hunks: readonly Hunk[] }>;

const SHORTEST_TELLING = 6;
const MOST_VOTING_LINES = 200;
const MOST_OLD_WORDS = 500;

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

/** Only re-indenting or moving a line is not writing it. */
function writes(text: string, { added, removed }: Hunk): boolean {
  // A statement that was only wrapped anew has the same text across other lines.
  const holds = (lines: readonly string[]) =>
    text.length > SHORTEST_TELLING
      ? squeeze(lines.join('')).includes(text.replace(/,$/, ''))
      : lines.some((other) => squeeze(other) === text);
  return holds(added) && !holds(removed);
}

/** Follows a line of head back to the commit that wrote it. */
function writerOf(text: string, line: number, edits: readonly Edit[]): Commit | undefined {
  const writers: { commit: Commit; distance: number }[] = [];
  let position = line;
  for (const { commit, hunks } of edits) {
    const distances = hunks
      .filter((hunk) => writes(text, hunk))
      .map((hunk) => Math.max(0, hunk.start - position, position - (hunk.start + hunk.added.length - 1)));
    if (distances.length > 0) writers.push({ commit, distance: Math.min(...distances) });
    const above = hunks.filter((hunk) => hunk.start + hunk.added.length <= position);
    position -= above.reduce((shift, hunk) => shift + hunk.added.length - hunk.removed.length, 0);
  }
  // A merge from the base shifts lines unseen, so the nearest writer wins when none is exact.
  return writers.sort((a, b) => a.distance - b.distance)[0]?.commit;
}

const firstThat = (edits: readonly Edit[], does: (hunk: Hunk) => boolean) =>
  edits.find(({ hunks }) => hunks.some(does))?.commit;

/**
 * The merge that did something itself. It differs in that way from both parents or, where it kept one side and dropped
 * the other's work, from one. Every later merge of the base differs in that way too, so the oldest counts.
 */
function mergeThat(merges: readonly Edit[], does: (hunk: Hunk) => boolean): Commit | undefined {
  const doers = merges.filter(({ hunks }) => hunks.some(does));
  const perMerge = [...groupBy(doers, ({ commit }) => commit.sha).values()];
  return (perMerge.findLast((parents) => parents.length > 1) ?? doers)[0]?.commit;
}

/** The commit that took `lostText` out of the hunk's old lines. */
function dropperOf(lostText: string, hunk: Hunk, edits: readonly Edit[], merges: readonly Edit[]): Commit | undefined {
  const lost = lostText.toLowerCase();
  const count = (lines: readonly string[]) => lines.filter((text) => text.toLowerCase().includes(lost)).length;
  const drops = ({ removed, added }: Hunk) => count(removed) > count(added);
  const dropsHere = (edit: Hunk) => drops(edit) && edit.removed.some((text) => hunk.removed.includes(text));
  const merge = mergeThat(merges, dropsHere);
  // Where the base has edited the line too, the commit that dropped the text saw another version of it.
  return firstThat(edits, dropsHere) ?? (merge && (firstThat(edits, drops) ?? merge));
}

export type Clue = Readonly<{
  /** The deciding line at head. */ line?: number /** Text whose removal decides. */;
  lostText?: string;
}>;

/**
 * Maps hunks of the net diff to the commits that made them. It needs patches only, so no history has to be fetched.
 * A merge repeats the work of the commits that it joins, so it answers only for what none of them did.
 */
export function attributor(patches: readonly CommitPatch[]): (hunk: Hunk, clue: Clue) => Commit | undefined {
  const authored = patches.filter(({ isMerge }) => !isMerge);
  const historyOf = memoize((file: string) => ({
    edits: editsOf(file, authored),
    merges: patches.filter(({ isMerge }) => isMerge).flatMap((patch) => editsOf(file, [patch])),
  }));
  return (hunk, { line, lostText }) => {
    const { edits, merges } = historyOf(hunk.file);
    if (edits.length + merges.length <= 1) return (edits[0] ?? merges[0])?.commit;

    const dropper = lostText && dropperOf(lostText, hunk, edits, merges);
    if (dropper) return dropper;

    const writer = (text: string, at: number) =>
      writerOf(text, at, edits) ?? mergeThat(merges, (edit) => writes(text, edit));
    const deciding = line === undefined ? undefined : hunk.added[line - hunk.start];
    const decider = deciding && line && writer(squeeze(deciding), line);
    if (decider) return decider;

    // A line that rewrites an old one says more about what broke than a line that is simply new.
    const oldWords = [...new Set(hunk.removed.join(' ').match(/\w+/g))].slice(0, MOST_OLD_WORDS);
    const weightOf = (text: string) => text.length * (1 + oldWords.filter((word) => text.includes(word)).length);
    const votes = new Map<Commit, number>();
    const vote = (commit: Commit | undefined, text: string) =>
      commit && votes.set(commit, (votes.get(commit) ?? 0) + weightOf(text));
    for (const [offset, text] of hunk.added.slice(0, MOST_VOTING_LINES).map(squeeze).entries())
      vote(writer(text, hunk.start + offset), text);
    for (const text of votes.size === 0 ? hunk.removed.slice(0, MOST_VOTING_LINES).map(squeeze) : []) {
      const removes = ({ removed }: Hunk) => removed.some((other) => squeeze(other) === text);
      vote(firstThat(edits, removes) ?? mergeThat(merges, removes), text);
    }
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? edits[0]?.commit ?? mergeThat(merges, () => true);
  };
}
