import type { Experiment } from '../experiments/experiment.ts';
import type { Change, Commit, CommitPatch } from './change.ts';
import type { ReportFile } from './report-file.ts';
import type { Test } from './run.ts';

/** The code under test. Paths are from the repository's root, with forward slashes. */
export interface Repository {
  /** Undefined when there is no base to compare with. */
  change(): Promise<Change | undefined>;
  /** Every file at head. */
  listFiles(): Promise<readonly string[]>;
  /** Text at head. A file that is missing or over `MAX_SOURCE_BYTES` is left out. */
  readFiles(paths: readonly string[]): Promise<ReadonlyMap<string, string>>;
  /**
   * What each commit of the change did to these files, oldest first; merges may be listed after the others. The most
   * important path comes first, so that an adapter with a budget can stop early.
   */
  commitPatches(paths: readonly string[]): Promise<readonly CommitPatch[]>;
  /** Where the run tested a merge with the base: from its lines to head's, for those of the files in which they differ. */
  headLines?(paths: readonly string[]): Promise<ReadonlyMap<string, (line: number) => number>>;
  /** The latest of the base's last `RECENT_COMMITS` commits (head's, with no base) that touched one of the files. */
  lastCommitTouching(paths: readonly string[]): Promise<Readonly<{ commit: Commit; file: string }> | undefined>;
}

export const MAX_SOURCE_BYTES = 512 * 1024;
export const RECENT_COMMITS = 200;

export interface Progress {
  /** Runs one named stage of the work. */
  stage<T>(title: string, work: () => Promise<T>): Promise<T>;
}

/** Awaited between the slices of long work, so that calls to git or GitHub go on meanwhile. */
export type Pause = () => Promise<void>;

/** A state of the repository, and which of its tests to run. */
export type TestRun = Readonly<{
  commit: string;
  /** Files to write over the commit's. Undefined removes one. */
  edits: ReadonlyMap<string, string | undefined>;
  /** With none, the run only starts its servers and loads its files. */
  test?: Test;
  /** More tests to run with it. A few others of their files and projects may run too. */
  others?: readonly Test[];
  scope: Experiment['scope'];
  times: number;
  /** Where the failed test's page was, for a project with no `baseURL`. */
  address?: string;
}>;

/** `problem` spoils this run. `stop` is why no further run would help. */
export type LabAnswer = Readonly<{ reports: readonly ReportFile[] } | { problem: string } | { stop: string }>;

export interface Lab {
  run(run: TestRun): Promise<LabAnswer>;
}
