import type { Change, Commit, CommitPatch } from '../../core/model/change.ts';
import type { Repository } from '../../triage/ports.ts';
import { type LoadedChange, loadChange } from './change.ts';
import type { Client } from './client.ts';
import { CommitLog } from './commit-log.ts';
import { HeadFiles, type HeadFilesOptions } from './head-files.ts';

type Options = HeadFilesOptions & Readonly<{ base?: string; pullNumber?: number }>;

/** A repository read through GitHub's API. What GitHub withholds becomes a note, never an error. */
export class GitHubRepository implements Repository {
  readonly #client: Client;
  readonly #options: Options;
  readonly #files: HeadFiles;
  readonly #commits: CommitLog;
  #loaded?: Promise<LoadedChange | undefined>;

  constructor(client: Client, options: Options) {
    this.#client = client;
    this.#options = options;
    this.#files = new HeadFiles(client, options);
    this.#commits = new CommitLog(client, options.note);
  }

  async change(): Promise<Change | undefined> {
    return (await this.#load())?.change;
  }

  listFiles(): Promise<readonly string[]> {
    return this.#files.list();
  }

  readFiles(paths: readonly string[]): Promise<ReadonlyMap<string, string>> {
    return this.#files.read(paths);
  }

  async commitPatches(paths: readonly string[]): Promise<readonly CommitPatch[]> {
    const loaded = await this.#load();
    return loaded ? this.#commits.patches(loaded, paths) : [];
  }

  async lastCommitTouching(paths: readonly string[]): Promise<{ commit: Commit; file: string } | undefined> {
    return this.#commits.lastTouching((await this.change())?.base ?? this.#options.head, paths);
  }

  async #load(): Promise<LoadedChange | undefined> {
    const { base, head, pullNumber, note } = this.#options;
    if (base === undefined) return undefined;
    this.#loaded ??= loadChange(this.#client, { base, head, pullNumber }, note);
    return this.#loaded;
  }
}
