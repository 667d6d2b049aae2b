import type { Change, Commit, Hunk } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
import { attributor, type Clue } from './attribute.ts';

/**
 * Finds the commit of the change that made a hunk of one of `files`, of which the most important comes first. Where the
 * commits could not be read, which the repository notes, it is the last. A change with no commit has no answer.
 */
export async function commitFinder(
  repository: Repository,
  { commits }: Change,
  files: readonly string[],
): Promise<(hunk: Hunk, clue?: Clue) => Commit | undefined> {
  const isOpen = commits.length > 1 && files.length > 0;
  const makerOf = attributor(isOpen ? await repository.commitPatches([...new Set(files)]) : []);
  const listed = new Map(commits.map((commit) => [commit.sha, commit]));
  return (hunk, clue = {}) => {
    const maker = makerOf(hunk, clue);
    return maker ? (listed.get(maker.sha) ?? maker) : commits.at(-1);
  };
}
