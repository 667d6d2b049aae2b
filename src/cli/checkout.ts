import { readFile } from 'node:fs/promises';
import { defaultBranchOf } from '../adapters/git/lineage.ts';
import { GitRepository } from '../adapters/git/repository.ts';
import { git } from '../adapters/git/run-git.ts';
import type { Run } from '../domain/run.ts';
import { UserError } from '../domain/user-error.ts';
import type { ConfigFile } from '../patterns/load-config.ts';
import type { Arguments } from './arguments.ts';
import { tell } from './terminal.ts';

export async function openRepository({ one }: Arguments): Promise<GitRepository | undefined> {
  const [dir, base, head] = [one('repo'), one('base'), one('head')];
  const isAskedFor = (dir ?? base ?? head) !== undefined;
  // Without git there is still a report to triage, unless a flag asks for more.
  const root = await GitRepository.rootOf(dir ?? '.').catch((error: unknown) =>
    isAskedFor ? Promise.reject(error) : undefined,
  );
  if (root) return GitRepository.open(root, { base, head });
  if (!isAskedFor) return undefined;
  throw new UserError(
    `${dir ? `--repo "${dir}"` : 'The current folder'} is not a git repository with a commit.`,
    'Point --repo at the checkout that was tested.',
  );
}

/** The default branch, if head shares some history with it. */
export async function baseToCompare({ root }: GitRepository, head = 'HEAD'): Promise<string | undefined> {
  const branch = await defaultBranchOf(root);
  const shared = branch && (await git(root, ['merge-base', '--end-of-options', branch, head]).catch(() => ''));
  if (!shared) tell(['Found no base branch to compare with. Name it with --base.']);
  return shared ? branch : undefined;
}

/** An HTML report has no root folder, but its errors' stacks have whole paths. */
export function wasMadeIn(root: string, { rootDirs, tests, errors }: Run): boolean {
  const folder = `${root.replaceAll('\\', '/')}/`;
  if (rootDirs.length > 0) return rootDirs.every((dir) => `${dir}/`.startsWith(folder));
  const all = [...errors, ...tests.flatMap(({ attempts }) => attempts.flatMap((attempt) => attempt.errors))];
  return all.some(({ location }) => location?.file.startsWith(folder));
}

type Tested = Readonly<{ base: string | undefined; isMadeHere: boolean }>;

/** With the base that was found, and with the uncommitted work if the tests ran on it. */
export async function asTested(committed: GitRepository, { one }: Arguments, { base, isMadeHere }: Tested) {
  const isFound = base !== one('base');
  if (base === undefined || !(isFound || isMadeHere)) return committed;
  const repository = await GitRepository.open(committed.root, { base, head: one('head'), asEdited: isMadeHere });
  if (!isFound) return repository;
  const isEmpty = (await repository.change())?.files.length === 0;
  const what = repository.hasUncommittedWork ? 'your commits and uncommitted work' : 'your commits';
  tell([
    isEmpty ? `Nothing differs from ${base}, so there is no change to look at.` : `Comparing ${what} with ${base}.`,
  ]);
  return isEmpty ? committed : repository;
}

export async function readConfig(name: string | undefined): Promise<ConfigFile | undefined> {
  try {
    return name === undefined ? undefined : { name, bytes: await readFile(name) };
  } catch (error) {
    throw new UserError(
      `--config "${name}" cannot be read (${(error as NodeJS.ErrnoException).code}).`,
      'Check the path.',
    );
  }
}
