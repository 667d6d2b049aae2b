import type { Lineage } from '../../history/history.ts';
import { git } from './run-git.ts';

const MOST_COMMITS = 2_000;

const lines = async (dir: string, args: readonly string[]) => (await git(dir, args)).split('\n').filter(Boolean);

export const lineageOf = (dir: string, commit: string): Promise<Lineage> =>
  lines(dir, ['rev-list', '--first-parent', `--max-count=${MOST_COMMITS}`, commit, '--']);

export type Tested = Readonly<{
  commit: string;
  /** Absent when the ref is no branch. */
  branch?: string;
  /** The checkout is at this commit, and has edits that are not in it. */
  edited: boolean;
}>;

/** `ref` must name a commit. */
export async function describeTested(dir: string, ref: string): Promise<Tested> {
  const resolve = async (...args: string[]) =>
    (await lines(dir, ['rev-parse', '--verify', ...args.slice(0, -1), '--end-of-options', ...args.slice(-1)]))[0] ?? '';
  const [commit, checkedOut, name] = await Promise.all([
    resolve(`${ref}^{commit}`),
    resolve('HEAD'),
    resolve('--symbolic-full-name', ref),
  ]);
  const edits = commit === checkedOut ? await lines(dir, ['status', '--porcelain', '--untracked-files=no']) : [];
  return { commit, branch: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(name)?.[1], edited: edits.length > 0 };
}

const USUAL_BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/** The remote's default branch, such as `origin/main`, or else a branch with a usual name. */
export async function defaultBranchOf(dir: string): Promise<string | undefined> {
  for (const ref of USUAL_BASES) {
    const [name] = await lines(dir, ['rev-parse', '--verify', '--quiet', '--abbrev-ref', ref]).catch(() => []);
    if (name) return name;
  }
  return undefined;
}
