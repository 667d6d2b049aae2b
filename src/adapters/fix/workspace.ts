import { isUtf8 } from 'node:buffer';
import { existsSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { MAX_SOURCE_BYTES, type Repository } from '../../domain/repository.ts';
import type { FileChange, Snapshot, Workspace } from '../../fix/ports.ts';
import { GitRepository } from '../git/repository.ts';
import { GitError, git } from '../git/run-git.ts';
import type { Worktree } from '../git/worktree.ts';
import { startJanitor } from '../process/janitor.ts';
import { filesOf, type Replacement, replaceFiles, uncommittedIn } from './checkout.ts';
import { type Difference, type Entry, Store, worktreeOf } from './store.ts';

const [PLAIN, EXECUTABLE, SUBMODULE] = ['100644', '100755', '160000'];
const UNCOMMITTED = 'Uncommitted work';

const isFile = (entry: Entry | undefined) => entry === undefined || entry.mode === PLAIN || entry.mode === EXECUTABLE;
const staysInside = (path: string) => path.split('/').every((part) => !/^(\.{0,2}|\.git)$|[\0\\]/i.test(part));

/** Node looks for packages in the folders above the checkout too, so it must find them above a worktree. */
function linkPackagesAbove(checkout: string, folder: string): void {
  for (let above = dirname(checkout); above !== dirname(above); above = dirname(above)) {
    const packages = join(above, 'node_modules');
    if (existsSync(packages)) return void symlinkSync(packages, join(folder, 'node_modules'));
  }
}

/** Snapshots and worktrees in a temporary folder, which goes with our process, however that ends. */
export class GitWorkspace implements Workspace {
  readonly checkout: string;
  readonly folder: string;
  readonly close: () => Promise<void>;
  readonly #base: string | undefined;
  readonly #store: Promise<Store>;
  #head = '';
  /** Files that differ from the commit only as git converts them: line ends, LFS pointers, submodules. */
  #converted: readonly Difference[] = [];
  #trees = 0;

  /** `base` is a commit. Without it, the change is the uncommitted work. */
  constructor(checkout: string, base: string | undefined) {
    this.checkout = realpathSync.native(checkout);
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'faultline-fix-')));
    this.close = startJanitor(this.folder);
    this.#base = base;
    linkPackagesAbove(this.checkout, this.folder);
    this.#store = worktreeOf(this.checkout, join(this.folder, 'store')).then(({ path }) => new Store(path));
  }

  async snapshot(): Promise<Snapshot> {
    const store = await this.#store;
    const snapshot = await store.capture(this.checkout, await filesOf(this.checkout));
    const [head, uncommitted] = await Promise.all([
      git(this.checkout, ['rev-parse', 'HEAD']),
      uncommittedIn(this.checkout),
    ]);
    this.#head = head.trim();
    this.#converted = (await store.differences(this.#head, snapshot)).filter(({ path }) => !uncommitted.has(path));
    return snapshot;
  }

  async repositoryAt(snapshot: Snapshot): Promise<Repository> {
    const store = await this.#store;
    const entries = await store.entries(snapshot);
    const unedited = this.#converted.filter(({ path, after }) => entries.get(path)?.sha === after?.sha);
    const tree = await store.with(
      snapshot,
      unedited.map(({ path, before }) => [path, before]),
    );
    const isEdited = (await store.differences(this.#head, tree)).length > 0;
    return GitRepository.open(store.path, {
      base: this.#base ?? (isEdited ? this.#head : undefined),
      head: isEdited ? await store.commit(tree, this.#head, UNCOMMITTED) : this.#head,
    });
  }

  async commitOf(snapshot: Snapshot): Promise<string> {
    return (await this.#store).commit(snapshot, this.#head, UNCOMMITTED);
  }

  async read(snapshot: Snapshot, paths: readonly string[]): Promise<Map<string, string>> {
    const store = await this.#store;
    const entries = await store.entries(snapshot);
    const texts = new Map<string, string>();
    for (const path of paths) {
      const entry = entries.get(path);
      const bytes = entry && isFile(entry) ? await store.bytesOf(entry) : undefined;
      if (bytes && bytes.length <= MAX_SOURCE_BYTES && isUtf8(bytes)) texts.set(path, bytes.toString());
    }
    return texts;
  }

  async write(snapshot: Snapshot, texts: ReadonlyMap<string, string>): Promise<Snapshot | undefined> {
    if (![...texts.keys()].every(staysInside)) return undefined;
    const store = await this.#store;
    const [entries, readable] = await Promise.all([store.entries(snapshot), this.read(snapshot, [...texts.keys()])]);
    if ([...texts.keys()].some((path) => entries.has(path) && !readable.has(path))) return undefined;
    const written: [string, Entry][] = [];
    for (const [path, text] of texts)
      written.push([path, { mode: entries.get(path)?.mode ?? PLAIN, sha: await store.add(text) }]);
    return store.with(snapshot, written);
  }

  async changes(from: Snapshot, to: Snapshot): Promise<FileChange[]> {
    const store = await this.#store;
    const [differences, committed] = await Promise.all([store.differences(from, to), store.entries(this.#head)]);
    const textOf = async (entry: Entry | undefined) =>
      entry && (entry.mode === SUBMODULE ? entry.sha : (await store.bytesOf(entry)).toString());
    const changes: FileChange[] = [];
    for (const { path, before, after } of differences) {
      const inCommit = this.#converted.find((file) => file.path === path)?.after ?? committed.get(path);
      const [was, is, last] = await Promise.all([before, after, inCommit].map(textOf));
      changes.push({ path, before: was, after: is, committed: last, isLink: !isFile(before) || !isFile(after) });
    }
    return changes;
  }

  async diff(from: Snapshot, to: Snapshot): Promise<string> {
    return (await this.#store).diff(from, to);
  }

  async merge(from: Snapshot, to: Snapshot, onto: Snapshot): Promise<Snapshot | undefined> {
    if (from === onto) return to;
    const store = await this.#store;
    return store
      .merged(from, to, onto)
      .catch((error: unknown) => (error instanceof GitError ? undefined : Promise.reject(error)));
  }

  async deliver(from: Snapshot, to: Snapshot): Promise<boolean> {
    const store = await this.#store;
    const replacements: Replacement[] = [];
    for (const { path, before, after } of await store.differences(from, to)) {
      replacements.push({
        file: path,
        before: before && (await store.bytesOf(before)),
        after: after && (await store.bytesOf(after)),
        executable: before?.mode === after?.mode ? undefined : after?.mode === EXECUTABLE,
      });
    }
    return replaceFiles(this.checkout, replacements);
  }

  /** An empty worktree, in a folder of its own. */
  async newWorktree(): Promise<Worktree> {
    return worktreeOf((await this.#store).path, join(this.folder, `work-${++this.#trees}`));
  }

  /** Returns the files. The snapshot is committed there, so that a worker's `git stash` or `git checkout .` loses none of it. */
  async checkOut(tree: Worktree, snapshot: Snapshot): Promise<string[]> {
    return (await tree.checkOut(await this.commitOf(snapshot), new Map())) ?? [];
  }

  async collect(tree: Worktree, snapshot: Snapshot): Promise<Snapshot> {
    return (await this.#store).collect(tree.path, snapshot);
  }
}
