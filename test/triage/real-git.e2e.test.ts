import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GitRepository } from '../../src/adapters/git/repository.ts';
import { PlaywrightRunner } from '../../src/adapters/playwright/test-runner.ts';
import { commitFinder } from '../../src/change/commit-finder.ts';
import { hunksOf } from '../../src/change/hunks.ts';
import { word } from '../../src/messages/message.ts';
import { scratch } from '../support/cli.ts';
import { addCommits, git } from '../support/github/git.ts';

function repositoryOf(...commits) {
  const dir = scratch();
  execFileSync('git', ['init', '--quiet', '--bare', dir]);
  return { dir, shas: commits.flatMap((commit) => addCommits(dir, [commit])) };
}

describe('the commit of a hunk, in a change with merges', () => {
  const page = (button, footer = 'One') => ({ 'a.html': `${button}\n<hr>\n<br>\n<footer>${footer}</footer>\n` });
  const [PAY, EMPTY] = ['<button>Pay now</button>', '<button></button>'];
  const on = (branch, message, files, more = {}) => ({ branch, message, files, ...more });
  const merge = (message, files, from = 'main') => on('topic', message, files, { merge: from });

  test.each([
    ['a merge wrote it', [on('main', 'Footer', page(PAY, 'Two')), merge('Faulty', page(EMPTY, 'Two'))]],
    [
      'a merge wrote it, in a file that a commit edited too',
      [on('topic', 'Footer', page(PAY, 'Two')), on('main', 'Other', { x: '1' }), merge('Faulty', page(EMPTY, 'Two'))],
    ],
    [
      "a merge dropped the base's work",
      [on('main', 'Label', page('<button id="x">Pay now please</button>')), merge('Faulty', {})],
      'Pay now please',
    ],
    [
      'a commit wrote it before a merge',
      [on('topic', 'Faulty', page(EMPTY)), on('main', 'Footer', page(PAY, 'Two')), merge('Merge', page(EMPTY, 'Two'))],
    ],
    [
      'a side branch wrote it',
      [on('side', 'Faulty', page(EMPTY), { from: 'main' }), merge('Merge', page(EMPTY), 'side')],
    ],
  ])('%s', async (_, story, lostText = 'Pay now') => {
    const { dir } = repositoryOf(
      on('main', 'Start', page(PAY)),
      on('topic', 'Begin', { y: '1' }, { from: 'main' }),
      ...story,
      on('main', 'Later', { z: '1' }),
      merge('Later merge', { z: '1' }),
      on('topic', 'Note', { 'NOTES.md': 'hello' }),
    );
    const repository = await GitRepository.open(dir, { base: 'main', head: 'topic' });
    const change = await repository.change();
    const [hunk] = hunksOf(change.files.find(({ path }) => path === 'a.html'));
    const commitOf = await commitFinder(repository, change, ['a.html']);
    const blamed = [{}, { line: 1 }, { lostText }].map((clue) => commitOf(hunk, clue).message);
    expect(blamed).toEqual(['Faulty', 'Faulty', 'Faulty']);
  });
});

describe('a test runner that cannot work says why it stops', () => {
  async function stopIn(checkout, commit) {
    const runner = new PlaywrightRunner({ checkout, workingDirectory: checkout, testCommand: 'true', withheld: [] });
    onTestFinished(() => runner.close());
    return word((await runner.run({ commit, edits: new Map(), scope: 'test', times: 1 })).stop, 'en');
  }

  test('in a partial clone whose origin is gone, rather than test a tree with files missing', async () => {
    const { dir, shas } = repositoryOf({ branch: 'main', files: { a: '1' } });
    git(dir, 'config', 'uploadpack.allowFilter', 'true');
    const clone = scratch();
    git(dir, 'clone', '--quiet', '--bare', '--filter=blob:none', `file://${dir}`, clone);
    git(clone, 'remote', 'set-url', 'origin', `file://${dir}/gone`);
    expect(await stopIn(clone, shas[0])).toMatch(/^Experiments could not be run: `/);
  });

  test('with no temporary folder', async () => {
    const checkout = scratch();
    vi.stubEnv('TMPDIR', join(checkout, 'absent'));
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await stopIn(checkout, 'HEAD')).toMatch(/^Experiments could not be run: `ENOENT/);
  });
});

describe('a write that stops short', () => {
  /** A limit on a file's size ends a write as a full disk does: first with a short count, then with an error. */
  function withSmallFiles(entry, script, cwd) {
    const contents = `import * as subject from ${JSON.stringify(join(__dirname, '../../src', entry))};\n${script}`;
    const outfile = join(scratch(), 'script.cjs');
    buildSync({ stdin: { contents, resolveDir: __dirname }, bundle: true, platform: 'node', outfile });
    const command = 'trap "" XFSZ; ulimit -f 1; exec "$0" "$1" > output';
    return spawnSync('sh', ['-c', command, process.execPath, outfile], { cwd, encoding: 'utf8' });
  }

  test("leaves all of the user's files as they were", () => {
    const root = scratch();
    for (const file of ['a', 'b']) writeFileSync(join(root, file), 'mine');
    const script = `subject.replaceFiles(process.cwd(), [['a', 9], ['b', 9999]].map(([file, size]) =>
      ({ file, before: Buffer.from('mine'), after: Buffer.alloc(size) })));`;
    expect(withSmallFiles('adapters/fix/checkout.ts', script, root).stderr).toContain('"b" cannot be written');
    expect(readdirSync(root).map((file) => readFileSync(join(root, file), 'utf8'))).toEqual(['mine', 'mine', '']);
  });

  test('to standard output is a failure, reported once', () => {
    const script = `subject.watchStandardStreams(({ code }) => console.error(code));
      process.stdout.write('x'.repeat(9999));`;
    expect(withSmallFiles('cli/standard-streams.ts', script, scratch()).stderr).toBe('EFBIG\n');
  });
});
