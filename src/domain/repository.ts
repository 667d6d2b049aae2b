import type { LastCommit } from './case.ts';
import type { Change, CommitPatch } from './change.ts';
import type { SourceMaps } from './source-map.ts';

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
  /** Where the run tested a merge with the base: the text there. */
  readMerged?(paths: readonly string[]): Promise<ReadonlyMap<string, string> | undefined>;
  /** Where there is a checkout, in which a build may have left some. */
  readonly sourceMaps?: SourceMaps;
  /** The latest of the base's last `RECENT_COMMITS` commits (head's, with no base) that touched one of the files. */
  lastCommitTouching(paths: readonly string[]): Promise<LastCommit | undefined>;
}

export const MAX_SOURCE_BYTES = 512 * 1024;
export const RECENT_COMMITS = 200;

/** For the team's settings, which must reach a branch that is older than they are. */
export const readTested = async (repository: Repository, paths: readonly string[]) =>
  (await repository.readMerged?.(paths)) ?? repository.readFiles(paths);
