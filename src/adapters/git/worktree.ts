import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { TestRun } from '../../experiments/test-runner.ts';
import { REPOSITORY_VARIABLES } from '../process/environment.ts';
import { asEnvironment, type Origin, originOf, type Remote } from './fetching.ts';
import { fillPointer, pointerAt, WITHOUT_LFS } from './large-files.ts';
import { GitError, git } from './run-git.ts';

export type { Remote };

const UNSET = Object.fromEntries(REPOSITORY_VARIABLES.map((variable) => [variable, undefined]));
const NO_HELPERS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor='];
const SUBMODULE = '160000';

/** Git, in a repository of our own. */
export const ownGit: typeof git = (dir, args, input, env) =>
  git(dir, [...NO_HELPERS, ...args], input, { ...UNSET, ...env });

export const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    (error: unknown) => (error instanceof GitError ? false : Promise.reject(error)),
  );

const fieldsOf = (output: string) => output.split('\0').filter(Boolean);

/** `store` is the folder with the checkout's objects. */
type Source = Readonly<{ checkout: string; store: string; origin: Origin }>;

/** `kept` are patterns, as in `.gitignore`, for the untracked files that may stay. */
type Extras = Pick<TestRun, 'restore'> & Readonly<{ kept?: readonly string[] }>;

/** A repository of our own that borrows the checkout's objects. `git worktree` would leave a record in the user's. */
export class Worktree {
  readonly path: string;
  readonly #source: Source;

  private constructor(path: string, source: Source) {
    this.path = path;
    this.#source = source;
  }

  static create(checkout: string, folder: string, remote: Remote | undefined): Promise<Worktree> {
    return Worktree.#at(join(folder, 'tree'), checkout, remote);
  }

  static async #at(path: string, checkout: string, remote?: Remote): Promise<Worktree> {
    await ownGit(dirname(path), ['init', '--quiet', '--template=', path]);
    const objects = resolve(checkout, (await git(checkout, ['rev-parse', '--git-path', 'objects'])).trim());
    mkdirSync(join(path, '.git/objects/info'), { recursive: true });
    writeFileSync(join(path, '.git/objects/info/alternates'), `${objects}\n`);
    return new Worktree(path, { checkout, store: dirname(objects), origin: await originOf(checkout, remote) });
  }

  /** Git, able to reach the origin. It fetches the files that a partial clone lacks as it needs them. */
  #git(args: readonly string[], input?: string): Promise<string> {
    const { settings, isPartial } = this.#source.origin;
    const promisor = isPartial && settings.length > 0 ? ([['remote.origin.promisor', 'true']] as const) : [];
    return ownGit(this.path, args, input, asEnvironment([...settings, ...promisor, ...WITHOUT_LFS]));
  }

  async #obtain(commit: string): Promise<boolean> {
    const { settings, isPartial } = this.#source.origin;
    if (await succeeds(ownGit(this.path, ['cat-file', '-e', `${commit}^{${isPartial ? 'commit' : 'tree'}}`])))
      return true;
    if (settings.length === 0) return false;
    // The borrowed history is cut short, so nothing in it can be offered as already held.
    const fetch = [
      '-c',
      'core.alternateRefsCommand=true',
      'fetch',
      '--quiet',
      '--depth=1',
      '--no-tags',
      'origin',
      commit,
    ];
    return succeeds(this.#git(fetch));
  }

  /** False when a file cannot be had. A pointer that the checkout has too was good enough for the tests. */
  async #fillLargeFiles(commits: readonly string[]): Promise<boolean> {
    const { checkout, store, origin } = this.#source;
    const listed = await ownGit(this.path, ['ls-files', '-z', ':(attr:filter=lfs)'], '', {
      GIT_LITERAL_PATHSPECS: '0',
    });
    const stores = [join(store, 'lfs'), join(this.path, '.git/lfs')];
    const unfilled = (files: readonly string[]) => files.filter((file) => !fillPointer(join(this.path, file), stores));
    const missing = unfilled(fieldsOf(listed).filter((file) => !pointerAt(join(checkout, file))));
    if (missing.length === 0 || !existsSync(join(store, 'lfs'))) return true;
    const fetch = ['lfs', 'fetch', `--include=${missing.map((file) => `/${file}`)}`, 'origin', ...commits];
    await succeeds(ownGit(this.path, fetch, '', asEnvironment(origin.settings)));
    return unfilled(missing).length === 0;
  }

  /** Undefined when a submodule's commit cannot be had. One that the checkout left empty stays so. */
  async #submoduleAt(folder: string, commit: string, { kept }: Extras): Promise<string[] | undefined> {
    const source = join(this.#source.checkout, folder);
    if (!existsSync(join(source, '.git'))) return [];
    const inner = await Worktree.#at(join(this.path, folder), source);
    return (await inner.checkOut(commit, new Map(), { kept }))?.map((file) => `${folder}/${file}`);
  }

  /** Leaves exactly the commit's files, edited. Returns them, or undefined when the commit cannot be had. */
  async checkOut(commit: string, edits: TestRun['edits'], extras: Extras = {}): Promise<string[] | undefined> {
    const { restore, kept = [] } = extras;
    const commits = restore ? [commit, restore.commit] : [commit];
    for (const one of commits) if (!(await this.#obtain(one))) return undefined;
    // `git checkout` can report success with files missing or cut short, in a partial clone or on a full disk.
    await this.#git(['update-ref', '--no-deref', 'HEAD', commit]);
    await this.#git(['reset', '--quiet', '--hard', '--no-recurse-submodules']);
    if (restore?.files.length) {
      const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
      await this.#git(['restore', `--source=${restore.commit}`, '-SW', ...paths], restore.files.join('\0'));
    }
    // What an earlier experiment built must not pass for this one's.
    await ownGit(this.path, ['clean', '--quiet', '-ffdx', ...kept.map((pattern) => `--exclude=${pattern}`)]);
    if (!(await this.#fillLargeFiles(commits))) return undefined;

    const files: string[] = [];
    for (const row of fieldsOf(await ownGit(this.path, ['ls-files', '--stage', '-z']))) {
      const [[mode, sha = ''], file] = [row.split(' ', 2), row.slice(row.indexOf('\t') + 1)];
      const within = mode === SUBMODULE ? await this.#submoduleAt(file, sha, extras) : [file];
      if (!within) return undefined;
      for (const one of within) files.push(one);
    }
    const root = realpathSync(this.path) + sep;
    for (const [file, text] of edits) {
      const path = join(this.path, file);
      mkdirSync(dirname(path), { recursive: true });
      if (!(realpathSync(dirname(path)) + sep).startsWith(root)) continue;
      rmSync(path, { force: true });
      if (text !== undefined) writeFileSync(path, text);
    }
    return files;
  }
}
