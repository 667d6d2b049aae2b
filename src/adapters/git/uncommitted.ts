// Uncommitted work as a commit on top of HEAD, made as `git stash create` makes one: no branch or index changes.
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { roleOf } from '../../domain/roles.ts';
import { UserError } from '../../domain/user-error.ts';
import { GitError, git } from './run-git.ts';

const MESSAGE = 'Uncommitted work';
const NEVER = ['node_modules', '.venv', 'venv', '.env', '.env.*', 'test-results', 'playwright-report', 'blob-report'];
/** The marks of Playwright's output folder and of its HTML report, whatever they are named. */
const IN_OUTPUT = /(?<=\/)(\.last-run\.json|trace\/sw\.bundle\.js|data\/[0-9a-f]{40}\.\w+)$/;

const fieldsOf = (output: string) => output.split('\0').filter(Boolean);
const kindOf = (file: string) => `${posix.dirname(file)}/*${posix.extname(file)}`;

/**
 * A run leaves reports that quote the failure, and would then be blamed for it. So an untracked file counts only if it
 * is code, has tracked files of its kind beside it, or is named by the rest.
 */
async function newFilesIn(root: string): Promise<string[]> {
  const [others, tracked, diff] = await Promise.all([
    git(root, ['ls-files', '-z', '--others', '--exclude-standard', ...NEVER.map((name) => `--exclude=${name}`)]),
    git(root, ['ls-files', '-z']),
    git(root, ['diff-index', '--patch', '--unified=0', 'HEAD', '--']),
  ]);
  const untracked = fieldsOf(others).filter((file) => !file.endsWith('/'));
  const outputs = untracked.filter((file) => IN_OUTPUT.test(file)).map((file) => file.replace(IN_OUTPUT, ''));
  const homes = new Set([
    '.',
    ...fieldsOf(tracked)
      .filter((file) => file.endsWith('/package.json'))
      .map(posix.dirname),
  ]);
  const kinds = new Set(
    fieldsOf(tracked)
      .filter((file) => !homes.has(posix.dirname(file)))
      .map(kindOf),
  );
  const candidates = untracked.filter((file) => !outputs.some((folder) => file.startsWith(folder)));
  const isCode = (file: string) =>
    /^(code|test|style|locale)$/.test(roleOf(file)) || /\.config\.[cm]?[jt]s$|(^|\/)package\.json$/.test(file);
  const texts = await Promise.all(
    candidates.filter(isCode).map((file) => readFile(join(root, file), 'utf8').catch(() => '')),
  );
  const written = [diff, ...texts].join('\n');
  const isNamed = (file: string) => written.includes(posix.basename(file)) && !homes.has(posix.dirname(file));
  return candidates.filter((file) => isCode(file) || kinds.has(kindOf(file)) || isNamed(file));
}

async function commit(root: string, index: string): Promise<string | undefined> {
  const own = resolve(root, (await git(root, ['rev-parse', '--git-path', 'index'])).trim());
  const env = { GIT_INDEX_FILE: index };
  // The copy knows which files are unchanged, and which a sparse checkout leaves out.
  if (existsSync(own)) cpSync(own, index, { preserveTimestamps: true });
  await git(root, ['add', '--update'], '', env);
  const added = (await newFilesIn(root)).map((file) => `${file}\0`).join('');
  await git(root, ['update-index', '--add', '-z', '--stdin'], added, env);
  const tree = (await git(root, ['write-tree'], '', env)).trim();
  const [committed, date] = (await git(root, ['log', '-1', '--no-show-signature', '--format=%T %cI']))
    .trim()
    .split(' ');
  if (tree === committed) return undefined;
  // With HEAD's date, the same work is the same commit each time.
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Faultline'],
    [`GIT_${role}_EMAIL`, 'faultline@example.invalid'],
    [`GIT_${role}_DATE`, date],
  ]);
  const args = ['commit-tree', '--no-gpg-sign', '-p', 'HEAD', '-m', MESSAGE, tree];
  return (await git(root, args, '', Object.fromEntries(identity))).trim();
}

/** Undefined when there is none. */
export async function commitOfUncommitted(root: string): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-index-'));
  try {
    return await commit(root, join(folder, 'index'));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new UserError(
      `The uncommitted work in ${root} could not be read: ${error.message.split('\n')[0]}.`,
      'Commit it, or stash it and run the tests again.',
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
