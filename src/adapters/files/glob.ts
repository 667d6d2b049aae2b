import { glob } from 'tinyglobby';
import { UserError } from '../../domain/user-error.ts';
import { say } from '../../messages/message.ts';
import { inNaturalOrder, isByProduct } from './candidates.ts';

/** The files and folders that match, without those that lie inside a matching folder. */
export async function matchGlob(pattern: string, cwd: string): Promise<string[]> {
  const matches = await glob(pattern, {
    cwd,
    onlyFiles: false,
    expandDirectories: false,
    followSymbolicLinks: false,
    caseSensitiveMatch: false,
    ignore: ['**/node_modules/**'],
  });
  if (matches.length === 0) throw new UserError(say.reports.nothingMatches(pattern), say.reports.checkPattern);
  const folders = new Set(matches.filter((path) => path.endsWith('/')));
  const isCovered = (path: string) =>
    [...path.matchAll(/\/(?=.)/g)].some(({ index }) => folders.has(path.slice(0, index + 1)));
  return inNaturalOrder(matches.filter((path) => !isCovered(path) && !isByProduct(path)));
}
