import type { Change, Commit, CommitPatch } from '../../domain/change.ts';
import type { Repository } from '../../domain/repository.ts';
import type { SourceMaps } from '../../domain/source-map.ts';
import { sourceMapsIn } from '../files/source-maps.ts';
import { type LoadedChange, loadChange } from './change.ts';
import type { Client } from './client.ts';
import { CommitFiles, type CommitFilesOptions } from './commit-files.ts';
import { CommitLog } from './commit-log.ts';
import { type LineMap, mergeLineMaps } from './merge-lines.ts';
import { checkedOutCommit } from './workspace.ts';

type Options = Omit<CommitFilesOptions, 'commit'> & Readonly<{ head: string; base?: string; pullNumber?: number }>;

/** A repository read through GitHub's API. What GitHub withholds becomes a note, never an error. */
export class GitHubRepository implements Repository {
  readonly #client: Client;
  readonly #options: Options;
  readonly #files: CommitFiles;
  readonly #commits: CommitLog;
  #mergeFiles?: CommitFiles;
  #loaded?: Promise<LoadedChange | undefined>;

  constructor(client: Client, options: Options) {
    this.#client = client;
    // A workflow can check out head itself instead of the merge.
    const isOnHead = checkedOutCommit(options.workspace) === options.head;
    this.#options = isOnHead ? { ...options, testedCommit: options.head } : options;
    this.#files = new CommitFiles(client, { ...this.#options, commit: options.head });
    this.#commits = new CommitLog(client, options.note);
  }

  readonly sourceMaps: SourceMaps = (frames) => sourceMapsIn(this.#options.workspace)(frames);

  async change(): Promise<Change | undefined> {
    return (await this.#load())?.change;
  }

  listFiles(): Promise<readonly string[]> {
    return this.#files.list();
  }

  readFiles(paths: readonly string[]): Promise<ReadonlyMap<string, string>> {
    return this.#files.read(paths);
  }

  async readMerged(paths: readonly string[]): Promise<ReadonlyMap<string, string> | undefined> {
    const merge = this.#testedMerge();
    return (await merge?.isListed()) ? merge?.read(paths) : undefined;
  }

  async commitPatches(paths: readonly string[]): Promise<readonly CommitPatch[]> {
    const loaded = await this.#load();
    return loaded ? this.#commits.patches(loaded, paths) : [];
  }

  async lastCommitTouching(paths: readonly string[]): Promise<{ commit: Commit; file: string } | undefined> {
    return this.#commits.lastTouching((await this.change())?.base ?? this.#options.head, paths);
  }

  /** From the tested commit's lines to head's, for those of the files in which they differ. */
  async headLines(paths: readonly string[]): Promise<ReadonlyMap<string, LineMap>> {
    const merge = this.#testedMerge();
    return merge ? mergeLineMaps(merge, this.#files, paths) : new Map();
  }

  #testedMerge(): CommitFiles | undefined {
    const { head, testedCommit = head } = this.#options;
    if (testedCommit === head) return undefined;
    this.#mergeFiles ??= new CommitFiles(this.#client, { ...this.#options, commit: testedCommit, note: () => {} });
    return this.#mergeFiles;
  }

  async #load(): Promise<LoadedChange | undefined> {
    const { base, head, pullNumber, note } = this.#options;
    if (base === undefined) return undefined;
    this.#loaded ??= loadChange(this.#client, { base, head, pullNumber }, note);
    return this.#loaded;
  }
}
