// The user's checkout: which files it has, and the only writes that are made to it.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../domain/user-error.ts';
import { memoize } from '../../text/collections.ts';
import { git } from '../git/run-git.ts';
import { type Draft, draftOf } from './drafts.ts';

/** What installing, or running the tests, leaves behind. Unless it is tracked, it is nobody's work. */
export const BY_PRODUCTS = [
  ...['node_modules', '.venv', 'venv', '__pycache__/', '*.log'],
  ...['test-results/', 'playwright-report/', 'blob-report/'],
];

export const fieldsOf = (output: string): string[] => output.split('\0').filter(Boolean);

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** No link leads to it. */
const isRealFolder = (path: string) => statOf(path)?.isDirectory() === true && realpathSync(path) === path;

/** The tracked files and the untracked ones that are not ignored, those of submodules too. */
export async function filesOf(root: string): Promise<string[]> {
  const excluded = BY_PRODUCTS.map((pattern) => `--exclude=${pattern}`);
  const listed = await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...excluded]);
  const files: string[] = [];
  const isReal = memoize(isRealFolder);
  // A trailing slash marks an untracked repository of its own.
  for (const file of new Set(fieldsOf(listed).filter((name) => !name.endsWith('/')))) {
    const path = join(root, file);
    const stat = statOf(path);
    if (!stat || !isReal(dirname(path))) continue;
    if (stat.isFile() || stat.isSymbolicLink()) files.push(file);
    else if (existsSync(join(path, '.git'))) for (const inner of await filesOf(path)) files.push(`${file}/${inner}`);
  }
  return files;
}

/** The paths that git would list as changed or untracked. */
export async function uncommittedIn(root: string): Promise<Set<string>> {
  const entries = await git(root, ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=all']);
  return new Set(fieldsOf(entries).map((entry) => entry.slice(3)));
}

export type Replacement = Readonly<{ file: string; before?: Buffer; after?: Buffer; executable?: boolean }>;

function isAsExpected(root: string, { file, before }: Replacement): boolean {
  const path = join(root, file);
  let folder = dirname(path);
  while (!statOf(folder)) folder = dirname(folder);
  if (!isRealFolder(folder)) return false;
  const stat = statOf(path);
  return before ? stat?.isFile() === true && before.equals(readFileSync(path)) : !stat;
}

/** With no bytes, publishing removes the file. */
function prepare(path: string, bytes: Buffer | undefined, executable?: boolean): Draft {
  if (!bytes) return { publish: () => rmSync(path, { force: true }), discard: () => {} };
  mkdirSync(dirname(path), { recursive: true });
  const had = statOf(path)?.mode ?? 0o644;
  const mode = executable === undefined ? had : executable ? had | ((had & 0o444) >> 2) : had & ~0o111;
  return draftOf(path, bytes, mode & 0o777);
}

function writing<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new UserError(
      `"${file}" cannot be written (${(error as NodeJS.ErrnoException).code}), so a fix was not applied.`,
      'Check that it is writable and that the disk has room, and run again with --resume.',
    );
  }
}

/**
 * All or none: every file is written in full before the first is replaced. It never yields, so no signal handler runs
 * between the check and the last write.
 */
export function replaceFiles(root: string, replacements: readonly Replacement[]): boolean {
  if (!replacements.every((replacement) => isAsExpected(root, replacement))) return false;
  const drafts: (Replacement & Draft)[] = [];
  const published: Replacement[] = [];
  try {
    for (const replacement of replacements) {
      const { file, after, executable } = replacement;
      drafts.push({ ...replacement, ...writing(file, () => prepare(join(root, file), after, executable)) });
    }
    for (const draft of drafts) {
      writing(draft.file, draft.publish);
      published.push(draft);
    }
  } catch (error) {
    for (const { discard } of drafts) discard();
    for (const { file, before } of published) prepare(join(root, file), before).publish();
    throw error;
  }
  return true;
}
