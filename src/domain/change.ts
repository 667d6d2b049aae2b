export type FilePatch = Readonly<{
  /** At head; for a removed file, where it was. */
  path: string;
  previousPath?: string;
  status: 'added' | 'modified' | 'removed' | 'renamed';
  /** Unified diff from the first `@@` on, with three lines of context. Empty when no text changed, and undefined when too large. */
  patch?: string;
}>;

export type Commit = Readonly<{ sha: string; message: string; author?: string }>;

/** What head adds to its merge base with the base branch. */
export type Change = Readonly<{
  base: string;
  head: string;
  /** Oldest first. */
  commits: readonly Commit[];
  files: readonly FilePatch[];
  /** There are more files than the host lists, or the patch of a source file was too large to read. */
  partial?: boolean;
}>;

/** A merge has one of these for each parent that it differs from. */
export type CommitPatch = Readonly<{ commit: Commit; files: readonly FilePatch[]; isMerge?: boolean }>;

/** One unbroken run of changed lines. */
export type Hunk = Readonly<{
  id: string;
  file: string;
  previousPath?: string;
  status: FilePatch['status'];
  /** Head's number for the first added line; for a pure deletion, for the line after the gap. */
  start: number;
  added: readonly string[];
  removed: readonly string[];
}>;

/** Head's lines for a hunk. A pure deletion is shown by the lines on either side of the gap. */
export const linesOf = (hunk: Hunk): [number, number] =>
  hunk.added.length > 0
    ? [hunk.start, hunk.start + hunk.added.length - 1]
    : [Math.max(1, hunk.start - 1), Math.max(1, hunk.start)];

/** Patterns that are quick on a line that a person wrote can take minutes on an inline image or a minified file. */
export const startOfLine = (line: string): string => line.slice(0, 2_000);

export const subjectOf = (commit: Commit): string => commit.message.split('\n', 1)[0] ?? '';

const TIMING = /set(Timeout|Interval)|Math\.random|debounce|sleep|Promise\.(race|all)/;

/** It starts to wait, race or roll dice, or stops awaiting something. */
export function altersTiming({ removed, added }: Hunk): boolean {
  const [before, after] = [removed.join('\n'), added.join('\n')];
  return (TIMING.test(after) && !TIMING.test(before)) || before.split('await ').length > after.split('await ').length;
}
