// Snapshots of checkouts that are out of the ordinary, with real git.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { GitWorkspace } from '../../src/adapters/fix/workspace.ts';
import { scratch } from '../support/cli.ts';
import { project } from '../triage/project.ts';

function open(checkout) {
  const workspace = new GitWorkspace(checkout, undefined);
  onTestFinished(workspace.close);
  /** The snapshot that `work` leaves in a worktree of `snapshot`. */
  async function edited(snapshot, work) {
    const tree = await workspace.newWorktree();
    await workspace.checkOut(tree, snapshot);
    work((file) => join(tree.path, file));
    return workspace.collect(tree, snapshot);
  }
  return { workspace, edited };
}

test('a linked worktree of a shallow clone, with a submodule and converted line ends', async () => {
  const library = project(scratch(), { 'lib.js': 'one\n' });
  const origin = project(scratch(), {
    '.gitattributes': '*.bat text eol=crlf\n',
    'run.bat': 'a\nb\n',
    'app.js': 'a\n',
  });
  const local = ['-c', 'protocol.file.allow=always'];
  origin.git(...local, 'submodule', 'add', library.folder, 'vendored');
  origin.commit('Add the library', {});
  const [clone, checkout] = [scratch(), join(scratch(), 'linked')];
  origin.git('clone', '--depth=1', `file://${origin.folder}`, clone);
  origin.git('-C', clone, 'worktree', 'add', checkout);
  origin.git('-C', checkout, ...local, 'submodule', 'update', '--init');

  const { workspace, edited } = open(checkout);
  const start = await workspace.snapshot();
  expect(await (await workspace.repositoryAt(start)).change()).toBeUndefined();
  const end = await edited(start, (at) => {
    expect(readFileSync(at('run.bat'), 'utf8')).toBe('a\r\nb\r\n');
    expect(execFileSync('git', ['log', '--format=%s'], { cwd: at('.'), encoding: 'utf8' })).toContain(
      'Add the library',
    );
    writeFileSync(at('vendored/lib.js'), `${readFileSync(at('vendored/lib.js'))}two\n`);
    writeFileSync(at('run.bat'), 'a\r\nc\r\n');
    rmSync(at('app.js'));
  });
  expect(await workspace.deliver(start, end)).toBe(true);
  expect(origin.git('-C', checkout, 'diff', '--numstat')).toBe('0\t1\tapp.js\n1\t1\trun.bat\n0\t0\tvendored');
  expect(readFileSync(join(checkout, 'vendored/lib.js'), 'utf8')).toBe('one\ntwo\n');
  expect(await workspace.snapshot()).toBe(end);
});

test('a merge keeps bytes that are not UTF-8, and refuses two edits to one line', async () => {
  const { folder } = project(scratch(), { 'a.txt': '1\n2\n3\n4\n5\n' });
  const { workspace, edited } = open(folder);
  const start = await workspace.snapshot();
  const theirs = await edited(start, (at) => writeFileSync(at('a.txt'), 'é\n2\n3\n4\n5\n', 'latin1'));
  writeFileSync(join(folder, 'a.txt'), '1\n2\n3\n4\nü\n', 'latin1');
  const mine = await workspace.snapshot();
  expect(await workspace.deliver(start, theirs)).toBe(false);
  const rival = await workspace.write(start, new Map([['a.txt', '1\n2\n3\n4\nfive\n']]));
  expect(await workspace.merge(start, rival, mine)).toBeUndefined();
  expect(await workspace.deliver(mine, await workspace.merge(start, theirs, mine))).toBe(true);
  expect(readFileSync(join(folder, 'a.txt'), 'latin1')).toBe('é\n2\n3\n4\nü\n');
});

test('nothing is written if one file would replace an ignored one, or lie behind a link', async () => {
  const { folder } = project(scratch(), { '.gitignore': 'local\nlinked\n', 'a.txt': 'a\n' });
  const elsewhere = scratch();
  mkdirSync(join(folder, 'local'));
  writeFileSync(join(folder, 'local/notes'), 'mine');
  symlinkSync(elsewhere, join(folder, 'linked'));
  const { workspace } = open(folder);
  const start = await workspace.snapshot();
  for (const file of ['local/notes', 'linked/new']) {
    const end = await workspace.write(start, new Map(['a.txt', file].map((path) => [path, 'theirs'])));
    expect(await workspace.deliver(start, end)).toBe(false);
  }
  expect(['a.txt', 'local/notes'].map((file) => readFileSync(join(folder, file), 'utf8'))).toEqual(['a\n', 'mine']);
  expect(existsSync(join(elsewhere, 'new'))).toBe(false);
});
