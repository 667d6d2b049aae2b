import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GitRepository } from '../../src/adapters/git/repository.ts';
import { scratch } from '../support/cli.ts';
import { addCommits, git } from '../support/github/git.ts';

/** `main` and `topic` have parted, `left` and `right` have merged each other, and `island` shares nothing. */
function repository() {
  const dir = scratch();
  git(dir, 'init', '--quiet', '--initial-branch=main');
  const commit = (branch, more = {}) => addCommits(dir, [{ branch, files: { [`${branch}.js`]: '' }, ...more }])[0];
  commit('main');
  commit('topic', { from: 'main' });
  const [left, right] = ['left', 'right'].map((branch) => commit(branch, { from: 'main' }));
  commit('left', { merge: right });
  commit('right', { merge: left });
  commit('main', { files: { 'later.js': '' } });
  commit('island');
  git(dir, 'tag', '--annotate', '--message=Release', 'v1.0', 'topic');
  mkdirSync(join(dir, 'inner'));
  return dir;
}

test('one call of git opens the same change as the careful way', async () => {
  const dir = repository();
  const stateOf = async (opened) => [opened.root, await opened.change(), await opened.listFiles()];
  for (const refs of [
    {},
    { head: 'topic' },
    { base: 'topic' },
    { base: 'main', head: 'v1.0' },
    { base: 'v1.0', head: 'refs/heads/main' },
    { base: 'main~1', head: git(dir, 'rev-parse', 'topic') },
  ]) {
    const careful = await GitRepository.open(await GitRepository.rootOf(dir), refs);
    expect(await stateOf(await GitRepository.openAround(join(dir, 'inner'), refs))).toEqual(await stateOf(careful));
  }
});

test('whatever is in doubt is left to the careful way', async () => {
  const dir = repository();
  for (const refs of [
    { base: 'left', head: 'right' },
    { base: 'island' },
    { base: 'missing' },
    { base: 'f'.repeat(40) },
    { base: '' },
    { base: 'main..topic' },
    { base: 'main.', head: 'topic' },
    { head: 'inner' },
    { head: '--all' },
    { head: '^topic' },
  ])
    expect([refs, await GitRepository.openAround(dir, refs)]).toEqual([refs, undefined]);
  expect(await GitRepository.openAround(scratch(), {})).toBeUndefined();
});
