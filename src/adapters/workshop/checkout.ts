// The user's checkout: which files it has, and the only writes that are made to it.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { memoize } from '../../core/model/group.ts';
import { UserError } from '../../core/model/user-error.ts';
import { git } from '../git/run-git.ts';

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

function put(path: string, bytes: Buffer | undefined, executable: boolean | undefined): void {
  if (!bytes) return void rmSync(path, { force: true });
  mkdirSync(dirname(path), { recursive: true });
  const had = statOf(path)?.mode ?? 0o644;
  const mode = executable === undefined ? had : executable ? had | ((had & 0o444) >> 2) : had & ~0o111;
  writeFileAtomic.sync(path, bytes, { mode: mode & 0o777 });
}

/** All or none. It never yields, so no signal handler runs between the check and the last write. */
export function replaceFiles(root: string, replacements: readonly Replacement[]): boolean {
  if (!replacements.every((replacement) => isAsExpected(root, replacement))) return false;
  for (const [done, { file, after, executable }] of replacements.entries()) {
    try {
      put(join(root, file), after, executable);
    } catch (error) {
      for (const earlier of replacements.slice(0, done)) put(join(root, earlier.file), earlier.before, undefined);
      throw new UserError(
        `"${file}" cannot be written (${(error as NodeJS.ErrnoException).code}), so a fix was not applied.`,
        'Make it writable, and run again with --resume.',
      );
    }
  }
  return true;
}
