import { readFile } from 'node:fs/promises';
import { GitRepository } from '../adapters/git/repository.ts';
import { UserError } from '../domain/user-error.ts';
import type { ConfigFile } from '../patterns/load-config.ts';
import type { Arguments } from './arguments.ts';

export async function openRepository({ one, has }: Arguments): Promise<GitRepository | undefined> {
  const [dir, base, head] = [one('repo'), one('base'), one('head')];
  const isAskedFor = (dir ?? base ?? head) !== undefined;
  // Without git there is still a report to triage, unless a flag asks for more.
  const root = await GitRepository.rootOf(dir ?? '.').catch((error: unknown) =>
    isAskedFor ? Promise.reject(error) : undefined,
  );
  if (root) return GitRepository.open(root, { base, head, asEdited: has('prove') });
  if (!isAskedFor) return undefined;
  throw new UserError(
    `${dir ? `--repo "${dir}"` : 'The current folder'} is not a git repository with a commit.`,
    'Point --repo at the checkout that was tested.',
  );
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
