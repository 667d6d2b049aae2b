import type { QuarantineEntry } from '../domain/pattern.ts';
import type { Test } from '../domain/run.ts';

type Named = Pick<Test, 'file' | 'suite' | 'title' | 'project'>;

const endsWith = (path: string, end: string) => `/${path}`.endsWith(`/${end}`);

/** A report's paths start at the test folder, and people write them from there or from the repository's root. */
function isFile(written: string, { file }: Named, rootDirs: readonly string[]): boolean {
  const path = written.replaceAll('\\', '/').replace(/^\.?\//, '');
  if (endsWith(file, path)) return true;
  return rootDirs.length > 0 ? rootDirs.some((root) => endsWith(`${root}/${file}`, path)) : endsWith(path, file);
}

export const fullTitle = ({ suite, title }: Named, separator = ' › '): string => [...suite, title].join(separator);

export const covers = (entry: QuarantineEntry, test: Named, rootDirs: readonly string[] = []): boolean =>
  entry.test.endsWith(test.title.trim()) &&
  [test.title, fullTitle(test), fullTitle(test, ' > ')].some((title) => title.trim() === entry.test) &&
  (entry.project === undefined || entry.project === test.project) &&
  (entry.file === undefined || isFile(entry.file, test, rootDirs));
