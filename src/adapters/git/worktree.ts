import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { TestRun } from '../../experiments/test-runner.ts';
import { REPOSITORY_VARIABLES } from '../process/environment.ts';
import { GitError, git } from './run-git.ts';

/** Where a commit that the checkout lacks comes from, and the HTTP header that opens it. */
export type Remote = Readonly<{ url: string; header?: string }>;

const UNSET = Object.fromEntries(REPOSITORY_VARIABLES.map((variable) => [variable, undefined]));
const NO_HELPERS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor='];

/** Git, in a repository of our own. */
export const ownGit: typeof git = (dir, args, input, env) =>
  git(dir, [...NO_HELPERS, ...args], input, { ...UNSET, ...env });

export const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    (error: unknown) => (error instanceof GitError ? false : Promise.reject(error)),
  );

/** A repository of our own that borrows the checkout's objects. `git worktree` would leave a record in the user's. */
export class Worktree {
  readonly path: string;
  readonly #store: string;
  readonly #remote: Remote | undefined;

  private constructor(folder: string, remote: Remote | undefined) {
    this.path = join(folder, 'tree');
    this.#store = join(this.path, '.git');
    this.#remote = remote;
  }

  static async create(checkout: string, folder: string, remote: Remote | undefined): Promise<Worktree> {
    const tree = new Worktree(folder, remote);
    await ownGit(folder, ['init', '--quiet', '--template=', tree.path]);
    const objects = resolve(checkout, (await git(checkout, ['rev-parse', '--git-path', 'objects'])).trim());
    mkdirSync(join(tree.#store, 'objects/info'), { recursive: true });
    writeFileSync(join(tree.#store, 'objects/info/alternates'), `${objects}\n`);
    return tree;
  }

  async #obtain(commit: string): Promise<boolean> {
    if (await succeeds(ownGit(this.path, ['cat-file', '-e', `${commit}^{tree}`]))) return true;
    if (!this.#remote) return false;
    const { url, header } = this.#remote;
    // In the environment of this one process, the token is neither stored nor shown in a process list.
    const env = header
      ? { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'http.extraHeader', GIT_CONFIG_VALUE_0: header }
      : undefined;
    // The borrowed history is cut short, so nothing in it can be offered as already held.
    const fetch = ['-c', 'core.alternateRefsCommand=true', 'fetch', '--quiet', '--depth=1', '--no-tags', url, commit];
    return succeeds(ownGit(this.path, fetch, '', env));
  }

  /** Leaves exactly the commit's files, edited. Returns them, or undefined when the commit cannot be had. */
  async checkOut(commit: string, edits: TestRun['edits'], restore?: TestRun['restore']): Promise<string[] | undefined> {
    if (!(await this.#obtain(commit)) || (restore && !(await this.#obtain(restore.commit)))) return undefined;
    // `git checkout` can report success with files missing or cut short, in a partial clone or on a full disk.
    await ownGit(this.path, ['update-ref', '--no-deref', 'HEAD', commit]);
    await ownGit(this.path, ['reset', '--quiet', '--hard']);
    if (restore?.files.length) {
      const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
      await ownGit(this.path, ['restore', `--source=${restore.commit}`, '-SW', ...paths], restore.files.join('\0'));
    }
    // What an earlier experiment built must not pass for this one's.
    await ownGit(this.path, ['clean', '--quiet', '-ffdx']);
    const root = realpathSync(this.path) + sep;
    for (const [file, text] of edits) {
      const path = join(this.path, file);
      mkdirSync(dirname(path), { recursive: true });
      if (!(realpathSync(dirname(path)) + sep).startsWith(root)) continue;
      rmSync(path, { force: true });
      if (text !== undefined) writeFileSync(path, text);
    }
    return (await ownGit(this.path, ['ls-files', '-z'])).split('\0').filter(Boolean);
  }
}
