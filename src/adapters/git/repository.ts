import type { Change, Commit, CommitPatch } from '../../domain/change.ts';
import { MAX_SOURCE_BYTES, RECENT_COMMITS, type Repository } from '../../domain/repository.ts';
import type { SourceMaps } from '../../domain/source-map.ts';
import { UserError } from '../../domain/user-error.ts';
import { sourceMapsIn } from '../files/source-maps.ts';
import { listTree, readBlobs, type TreeEntry } from './objects.ts';
import { DIFF_OPTIONS, filePatchesIn } from './patches.ts';
import { GitError, git, isCI, refusedRepositoryIn } from './run-git.ts';
import { commitOfUncommitted } from './uncommitted.ts';

const LOG = ['log', '--no-show-signature', '--format=%x01%x02%H %P%n%an%n%B%x03'];
// Past this many commits, reading every file's patch costs more than following renames is worth.
const MOST_COMMITS_READ_WHOLE = 50;
const MOST_PATHS = 200;

/** `asEdited`: with no `head`, uncommitted work is its last commit. Not in CI, where only the job's steps edit files. */
type Refs = Readonly<{ base?: string; head?: string; asEdited?: boolean }>;

function entriesOf(log: string): { commit: Commit; isMerge: boolean; rest: string }[] {
  return log
    .split('\x01\x02')
    .slice(1)
    .map((entry) => {
      const end = entry.indexOf('\x03');
      const [ids = '', author, ...message] = entry.slice(0, end).split('\n');
      const [sha = '', ...parents] = ids.split(' ');
      return {
        commit: { sha, author: author || undefined, message: message.join('\n').trim() },
        isMerge: parents.length > 1,
        rest: entry.slice(end + 1),
      };
    });
}

async function attempt(dir: string, args: readonly string[]): Promise<string | undefined> {
  try {
    return (await git(dir, args)).trim();
  } catch (error) {
    const refused = refusedRepositoryIn(error);
    if (refused)
      throw new UserError(
        `Git refuses ${refused}, since another user owns it.`,
        `If you trust it, run "git config --global --add safe.directory ${refused}".`,
      );
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

async function resolve(dir: string, flag: string, ref: string): Promise<string> {
  const sha = await attempt(dir, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]);
  if (sha) return sha;
  throw new UserError(
    `${flag} "${ref}" is not a commit in ${dir}.`,
    'Check the name, or fetch it first with "git fetch origin <branch>".',
  );
}

/** A local clone, read through git's object store, so what is checked out or edited does not matter. */
export class GitRepository implements Repository {
  readonly #dir: string;
  readonly #head: string;
  readonly #base: string | undefined;
  #tree?: Promise<Map<string, TreeEntry>>;
  #change?: Promise<Change | undefined>;
  #hasMerges = false;
  /** Head is a commit that stands for it. */
  readonly hasUncommittedWork: boolean;

  private constructor(dir: string, head: string, base: string | undefined, hasUncommittedWork: boolean) {
    this.hasUncommittedWork = hasUncommittedWork;
    this.#dir = dir;
    this.#head = head;
    this.#base = base;
  }

  /** The root of the repository around `dir`, if there is one and it has a commit. */
  static async rootOf(dir: string): Promise<string | undefined> {
    return (await attempt(dir, ['rev-parse', '--show-toplevel', 'HEAD']))?.split('\n')[0];
  }

  static async open(root: string, refs: Refs): Promise<GitRepository> {
    const head = refs.head ?? (refs.asEdited && !isCI() ? await commitOfUncommitted(root) : undefined) ?? 'HEAD';
    const [sha, mergeBase] = await Promise.all([
      resolve(root, '--head', head),
      refs.base === undefined ? undefined : attempt(root, ['merge-base', '--end-of-options', refs.base, head]),
    ]);
    if (refs.base !== undefined && !mergeBase) {
      await resolve(root, '--base', refs.base);
      throw new UserError(
        `--base "${refs.base}" and "${head}" share no history in ${root}.`,
        'In a shallow clone, run "git fetch --unshallow" first.',
      );
    }
    return new GitRepository(root, sha, mergeBase, head !== (refs.head ?? 'HEAD'));
  }

  readonly sourceMaps: SourceMaps = (frames) => sourceMapsIn(this.#dir)(frames);

  get root(): string {
    return this.#dir;
  }

  change(): Promise<Change | undefined> {
    this.#change ??= this.#readChange();
    return this.#change;
  }

  async #readChange(): Promise<Change | undefined> {
    const [base, head] = [this.#base, this.#head];
    if (base === undefined) return undefined;
    const [log, diff] = await Promise.all([
      git(this.#dir, [...LOG, '--reverse', '--topo-order', `${base}..${head}`, '--']),
      git(this.#dir, ['diff', ...DIFF_OPTIONS, base, head, '--']),
    ]);
    const entries = entriesOf(log);
    this.#hasMerges = entries.some(({ isMerge }) => isMerge);
    return { base, head, commits: entries.map(({ commit }) => commit), files: filePatchesIn(diff) };
  }

  #files(): Promise<Map<string, TreeEntry>> {
    this.#tree ??= listTree(this.#dir, this.#head);
    return this.#tree;
  }

  async listFiles(): Promise<string[]> {
    return [...(await this.#files()).keys()];
  }

  async readFiles(paths: readonly string[]): Promise<Map<string, string>> {
    const tree = await this.#files();
    const wanted = paths.flatMap((path) => {
      const entry = tree.get(path);
      return entry && entry.size <= MAX_SOURCE_BYTES ? [{ path, sha: entry.sha }] : [];
    });
    if (wanted.length === 0) return new Map();
    const blobs = await readBlobs(
      this.#dir,
      wanted.map(({ sha }) => sha),
    );
    return new Map(wanted.filter(({ sha }) => blobs.has(sha)).map(({ path, sha }) => [path, blobs.get(sha) ?? '']));
  }

  async commitPatches(paths: readonly string[]): Promise<CommitPatch[]> {
    const change = await this.change();
    if (!change) return [];
    const wanted = paths.slice(0, MOST_PATHS);
    const log = (options: readonly string[], only: readonly string[]) =>
      git(this.#dir, [
        ...['-c', 'log.diffMerges=separate', ...LOG, ...DIFF_OPTIONS, '--reverse', '--topo-order', ...options],
        ...[`${change.base}..${change.head}`, '--', ...only],
      ]);
    const formerNames = change.files.flatMap(({ path, previousPath = [] }) =>
      wanted.includes(path) ? previousPath : [],
    );
    const logs = await Promise.all([
      log(['--no-merges'], change.commits.length > MOST_COMMITS_READ_WHOLE ? wanted : []),
      // A merge of the base differs from its first parent by all that the base has gained, so it is never read whole.
      // Without `--sparse`, git leaves out one that kept its own side of a file.
      this.#hasMerges && wanted.length > 0
        ? log(['--merges', '-m', '--full-history', '--sparse'], [...wanted, ...formerNames])
        : '',
    ]);
    return logs
      .flatMap(entriesOf)
      .map(({ commit, isMerge, rest }) => ({ commit, files: filePatchesIn(rest), ...(isMerge && { isMerge }) }))
      .filter(({ isMerge, files }) => !isMerge || files.length > 0);
  }

  async lastCommitTouching(paths: readonly string[]): Promise<{ commit: Commit; file: string } | undefined> {
    const tip = this.#base ?? this.#head;
    const [recent, log] = await Promise.all([
      git(this.#dir, ['rev-list', `--max-count=${RECENT_COMMITS}`, tip, '--']),
      git(this.#dir, [...LOG, '--max-count=1', '--no-merges', '--name-only', '-z', tip, '--', ...paths]),
    ]);
    const [latest] = entriesOf(log);
    const touched = latest?.rest.split('\0').map((name) => name.replace(/^\n/, ''));
    const file = paths.find((path) => touched?.includes(path));
    return latest && file && recent.includes(latest.commit.sha) ? { commit: latest.commit, file } : undefined;
  }
}
