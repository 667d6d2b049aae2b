import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Snapshot } from '../../fix/ports.ts';
import { git, gitBytes } from '../git/run-git.ts';
import { ownGit, Worktree } from '../git/worktree.ts';
import { BY_PRODUCTS, fieldsOf } from './checkout.ts';

/** Files go in and come out byte for byte, whatever the project says about line ends and filters. */
const AS_THEY_ARE = '* -text -filter -ident -working-tree-encoding\n';
/** A worktree gets a copy of these, which is no edit of the worker's. */
const LENT = ['.env', '.env.*'];
const DIFF = ['diff-tree', '-p', '--binary', '--no-renames'];
const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Faultline'],
    [`GIT_${role}_EMAIL`, 'faultline@example.invalid'],
  ]),
);

export type Entry = Readonly<{ mode: string; sha: string }>;
export type Difference = Readonly<{ path: string; before?: Entry; after?: Entry }>;

const entryOf = (mode = '', sha = ''): Entry | undefined => (Number(mode) === 0 ? undefined : { mode, sha });

async function gitFile(repository: string, file: string): Promise<string> {
  const path = resolve(repository, (await git(repository, ['rev-parse', '--git-path', file])).trim());
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

/** A worktree that borrows the objects of `source`, and ignores what it ignores. */
export async function worktreeOf(source: string, folder: string): Promise<Worktree> {
  mkdirSync(folder);
  const [tree, excluded, shallow] = await Promise.all([
    Worktree.create(source, folder, undefined),
    gitFile(source, 'info/exclude'),
    gitFile(source, 'shallow'),
  ]);
  const info = join(tree.path, '.git/info');
  mkdirSync(info, { recursive: true });
  writeFileSync(join(info, 'attributes'), AS_THEY_ARE);
  writeFileSync(join(info, 'exclude'), [excluded, ...BY_PRODUCTS, ...LENT, ''].join('\n'));
  if (shallow) writeFileSync(join(tree.path, '.git/shallow'), shallow);
  return tree;
}

/** A temporary git repository that holds every snapshot, so that nothing is written to the user's. */
export class Store {
  readonly path: string;
  #captured: readonly string[] = [];

  constructor(path: string) {
    this.path = path;
  }

  #git(args: readonly string[], input?: string, env?: NodeJS.ProcessEnv): Promise<string> {
    return ownGit(env?.GIT_WORK_TREE ?? this.path, args, input, { GIT_DIR: join(this.path, '.git'), ...env });
  }

  /** Runs one git command on an index that holds `snapshot`, and returns what it holds then. */
  async #edited(snapshot: Snapshot, args: readonly string[], input: string, folder?: string): Promise<Snapshot> {
    const env = { GIT_INDEX_FILE: join(this.path, '.git', `index-${randomUUID()}`), GIT_WORK_TREE: folder };
    try {
      await this.#git(['read-tree', snapshot], '', env);
      await this.#git(args, input, env);
      return (await this.#git(['write-tree', '--missing-ok'], '', env)).trim();
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** These files of the checkout. The index is kept, so that only what changed is read the next time. */
  async capture(checkout: string, files: readonly string[]): Promise<Snapshot> {
    const env = { GIT_WORK_TREE: checkout };
    const present = new Set(files);
    const gone = this.#captured.filter((file) => !present.has(file));
    const listOf = (paths: readonly string[]) => paths.map((path) => `${path}\0`).join('');
    if (gone.length > 0) await this.#git(['update-index', '--force-remove', '-z', '--stdin'], listOf(gone), env);
    await this.#git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], listOf(files), env);
    this.#captured = files;
    return (await this.#git(['write-tree'], '', env)).trim();
  }

  /** A worktree that started as `snapshot`. Its own repository is not asked, since a worker may have done anything to it. */
  collect(folder: string, snapshot: Snapshot): Promise<Snapshot> {
    return this.#edited(snapshot, ['add', '--all'], '', folder);
  }

  /** An undefined entry removes the file. */
  async with(snapshot: Snapshot, entries: readonly (readonly [string, Entry | undefined])[]): Promise<Snapshot> {
    if (entries.length === 0) return snapshot;
    const none = { mode: '0', sha: '0'.repeat(snapshot.length) };
    const lines = entries.map(([path, { mode, sha } = none]) => `${mode} ${sha}\t${path}\0`);
    return this.#edited(snapshot, ['update-index', '-z', '--index-info'], lines.join(''));
  }

  /** Three-way. Rejects with a GitError when the edits collide. */
  async merged(from: Snapshot, to: Snapshot, onto: Snapshot): Promise<Snapshot> {
    // Through a file, since not every source file is UTF-8.
    const patch = join(this.path, '.git', `patch-${randomUUID()}`);
    await this.#git([...DIFF, `--output=${patch}`, from, to]);
    return this.#edited(onto, ['apply', '--cached', '--3way', '--whitespace=nowarn', patch], '');
  }

  async commit(snapshot: Snapshot, parent: string, message: string): Promise<string> {
    const args = ['commit-tree', '--no-gpg-sign', '-p', parent, '-m', message, snapshot];
    return (await this.#git(args, '', IDENTITY)).trim();
  }

  async differences(from: string, to: string): Promise<Difference[]> {
    const fields = fieldsOf(await this.#git(['diff-tree', '-r', '-z', '--no-renames', from, to]));
    return fields.flatMap((field, at) => {
      if (at % 2 === 1) return [];
      const [oldMode, newMode, oldSha, newSha] = field.slice(1).split(' ');
      return [{ path: fields[at + 1] ?? '', before: entryOf(oldMode, oldSha), after: entryOf(newMode, newSha) }];
    });
  }

  diff(from: Snapshot, to: Snapshot): Promise<string> {
    return this.#git([...DIFF, from, to]);
  }

  async entries(snapshot: Snapshot): Promise<Map<string, Entry>> {
    const rows = fieldsOf(await this.#git(['ls-tree', '-r', '-z', snapshot]));
    return new Map(
      rows.map((row) => {
        const [mode = '', , sha = ''] = row.split(/[ \t]/, 3);
        return [row.slice(row.indexOf('\t') + 1), { mode, sha }];
      }),
    );
  }

  bytesOf({ sha }: Entry): Promise<Buffer> {
    return gitBytes(this.path, ['cat-file', 'blob', sha]);
  }

  async add(text: string): Promise<string> {
    return (await this.#git(['hash-object', '-w', '--no-filters', '--stdin'], text)).trim();
  }
}
