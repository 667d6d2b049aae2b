import ignore from 'ignore';
import { versionsOf } from '../change/text-before.ts';
import { type Repository, readTested } from '../domain/repository.ts';
import { memoize } from '../text/collections.ts';

/** GitHub reads the first that exists. */
const PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];
const OWNER = /^(@[\w.-]+(\/[\w.-]+)?|[^\s@]+@[^\s@]+)$/;
/** Of `.gitignore`'s syntax, GitHub lacks negation, an escaped `#` and character ranges. */
const UNSUPPORTED = /^(!|\\#)|(?<!\\)\[/;

/** Takes a path from the repository's root. */
export type OwnersOf = (file: string) => readonly string[];

function ruleOf(line: string) {
  const [pattern, ...owners] = line
    .replace(/(^|\s)#.*/, '')
    .trim()
    .split(/(?<!\\)\s+/);
  if (!pattern || UNSUPPORTED.test(pattern) || !owners.every((owner) => OWNER.test(owner))) return [];
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
  // Unlike in `.gitignore`, `docs/*` does not reach into the folders of `docs`.
  const isNested = (file: string) =>
    pattern.endsWith('/*') && file.includes('/') && matcher.ignores(file.replace(/[^/]+$/, ''));
  return { owners, matches: (file: string) => matcher.ignores(file) && !isNested(file) };
}

/** The last line that matches decides, also when it names nobody. A line that GitHub would refuse is skipped. */
export function parseCodeowners(text: string): OwnersOf {
  const rules = text.split(/\r\n?|\n/).flatMap(ruleOf);
  return memoize((file: string) => rules.findLast(({ matches }) => matches(file))?.owners ?? []);
}

/** As on GitHub, a change's edits to the file do not count before it is merged. One that it adds does. */
export async function readOwners(repository: Repository | undefined): Promise<OwnersOf> {
  const texts = repository && (await readTested(repository, PATHS));
  const path = PATHS.find((one) => texts?.has(one));
  if (!repository || !path) return () => [];
  const edit = (await repository.change())?.files.find((file) => file.path === path);
  const versions = edit && (await versionsOf(repository, edit));
  return parseCodeowners(versions?.before || (texts?.get(path) ?? ''));
}
