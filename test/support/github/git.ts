import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_AUTHOR_NAME: 'Ada',
  GIT_AUTHOR_EMAIL: 'ada@example.com',
  GIT_COMMITTER_NAME: 'Ada',
  GIT_COMMITTER_EMAIL: 'ada@example.com',
};
const MAX_PATCH_BYTES = 500_000;
const MAX_PATCH_LINES = 20_000;
const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };

export const gitBytes = (dir: string, args: string[], input?: string) =>
  execFileSync('git', args, { cwd: dir, env: ENV, input, maxBuffer: 1 << 30, stdio: 'pipe' });

export const git = (dir: string, ...args: string[]) => gitBytes(dir, args).toString().trimEnd();

function resolve(dir: string, ref: string, type: string) {
  try {
    return git(dir, 'rev-parse', '--verify', `${ref}^{${type}}`);
  } catch {
    return undefined;
  }
}

/** The commit that a ref names, if any. */
export const resolveCommit = (dir: string, ref: string) => resolve(dir, ref, 'commit');

export const resolveTree = (dir: string, ref: string) => resolve(dir, ref, 'tree');

/** `git log`, in the API's shape. */
export function commits(dir: string, ...args: string[]) {
  return git(dir, 'log', '-z', '--format=%H%n%P%n%an%n%B', ...args)
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const [sha, parents, name, ...message] = entry.split('\n');
      return {
        sha,
        parents: parents.split(' ').flatMap((parent) => (parent ? [{ sha: parent }] : [])),
        commit: { author: { name }, message: message.join('\n').trimEnd() },
      };
    });
}

/** `git diff`, in the API's shape: no `patch` for a binary file, a pure rename or a large diff. */
export function changedFiles(dir: string, from: string | undefined, to: string) {
  const range = ['-M', from ?? EMPTY_TREE, to];
  const names = git(dir, 'diff', '--name-status', '-z', ...range).split('\0');
  const sections = gitBytes(dir, ['diff', ...range])
    .toString()
    .split(/^diff --git /m);
  return sections.slice(1).map((section) => {
    const status = STATUSES[names.shift()[0]];
    const previous_filename = status === 'renamed' ? names.shift() : undefined;
    const start = section.indexOf('\n@@');
    const patch = start < 0 ? '' : section.slice(start + 1, -1);
    const changes = patch.match(/^[+-]/gm)?.length ?? 0;
    const shown = patch && patch.length <= MAX_PATCH_BYTES && changes <= MAX_PATCH_LINES;
    return { filename: names.shift(), previous_filename, status, changes, patch: shown ? patch : undefined };
  });
}

export type NewCommit = {
  branch: string;
  message?: string;
  /** The first parent, for a branch that does not exist yet. */
  from?: string;
  merge?: string;
  /** `null` deletes. */
  files: Record<string, string | null>;
};

/** Adds commits without a working tree, thousands a second, and returns their ids. */
export function addCommits(dir: string, list: NewCommit[]): string[] {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const started = new Set<string>();
  const script = list.map(({ branch, message = 'Work', from, merge, files }, index) => {
    const parent = started.has(branch) ? undefined : resolveCommit(dir, from ?? branch);
    started.add(branch);
    return [
      `commit refs/heads/${branch}\nmark :${index + 1}\n`,
      `committer Ada <ada@example.com> ${nextCommitTime++} +0000\n${data(message)}`,
      parent ? `from ${parent}\n` : '',
      merge ? `merge ${resolveCommit(dir, merge)}\n` : '',
      ...Object.entries(files).map(([path, text]) =>
        text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
      ),
      `\nget-mark :${index + 1}\n`,
    ].join('');
  });
  return gitBytes(dir, ['fast-import', '--quiet', '--force'], script.join('')).toString().trim().split('\n');
}

let nextCommitTime = 2_000_000_000;
