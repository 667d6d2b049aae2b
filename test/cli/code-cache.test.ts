import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject, test } from 'vitest';
import { faultline, scratch } from '../support/cli.ts';

const ANALYZE = ['analyze', fileURLToPath(new URL('../fixtures/shop/cases/shop-02/artifact', import.meta.url))];

function withCache() {
  const home = scratch();
  const folder = join(home, 'faultline');
  const run = (env = {}, args = ANALYZE) => {
    const { status, stdout, stderr } = faultline(args, { env: { XDG_CACHE_HOME: home, ...env } });
    return { status, stdout, stderr };
  };
  const files = () => readdirSync(folder).map((name) => join(folder, name));
  // A file that is saved again is a new one.
  const inodes = () => files().map((file) => statSync(file).ino);
  return { home, folder, run, files, inodes };
}

test('a second run takes the code that the first compiled, and answers the same', () => {
  const { run, inodes } = withCache();
  const first = run();
  const saved = inodes();
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining('6 failed') });
  expect(saved.length).toBeGreaterThan(0);
  expect([run(), inodes()]).toEqual([first, saved]);
  expect(run({ NODE_DISABLE_COMPILE_CACHE: '1' })).toEqual(first);
});

test.each([
  ['overwritten', (bytes) => bytes.fill(7, bytes.length >> 2, bytes.length >> 1)],
  ['cut off', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['emptied', () => ''],
])('a cache that was %s is made anew', (_, damage) => {
  const { run, files, inodes } = withCache();
  const first = run();
  for (const file of files()) writeFileSync(file, damage(readFileSync(file)));
  const damaged = inodes();
  expect(run()).toEqual(first);
  expect(inodes()).not.toEqual(damaged);
});

test('a bundle that changed without changing its length runs its new code', () => {
  const [bundle, env] = [scratch(), { ...process.env, XDG_CACHE_HOME: scratch() }];
  cpSync(inject('bundle'), bundle, { recursive: true });
  const help = () => `${spawnSync(process.execPath, [join(bundle, 'cli.js'), 'analyze', '--help'], { env }).stdout}`;
  expect(help()).toContain('faultline analyze');
  const chunk = join(bundle, 'chunks/cli.js');
  writeFileSync(chunk, readFileSync(chunk, 'utf8').replaceAll('faultline analyze', 'FAULTLINE ANALYZE'));
  expect(help()).toContain('FAULTLINE ANALYZE');
});

test('nothing is kept by another command, when it is turned off, or where others can write', () => {
  const { home, folder, run, files } = withCache();
  run({}, ['--version']);
  run({ NODE_DISABLE_COMPILE_CACHE: '1' });
  expect(readdirSync(home)).toEqual([]);
  mkdirSync(folder);
  chmodSync(folder, 0o777);
  expect([run().status, files()]).toEqual([0, []]);
});

test('a cache folder that cannot be made costs nothing', () => {
  const { folder, run } = withCache();
  writeFileSync(folder, '');
  expect(run()).toEqual(run({ NODE_DISABLE_COMPILE_CACHE: '1' }));
});

test('with an empty HOME, nothing is kept in the working folder', () => {
  const cwd = scratch();
  const { status } = faultline(ANALYZE, { cwd, env: { HOME: '', XDG_CACHE_HOME: '' } });
  expect([status, readdirSync(cwd)]).toEqual([0, []]);
});

test('old compiled code is removed, and no other file', () => {
  const { folder, run } = withCache();
  mkdirSync(folder, { mode: 0o700 });
  const names = ['cli.js-1a2b-v20.0.0-x64.code', 'notes.txt'];
  for (const name of names) {
    writeFileSync(join(folder, name), '');
    utimesSync(join(folder, name), 0, 0);
  }
  run();
  expect(readdirSync(folder).filter((name) => names.includes(name))).toEqual(['notes.txt']);
});

test('V8 takes the flags for a short run without complaint, and only from `analyze`', () => {
  const probe = join(scratch(), 'probe.cjs');
  // The tag is a hash of V8's version and its flags.
  writeFileSync(
    probe,
    `const tagOf = require('node:v8').cachedDataVersionTag, before = tagOf();
    process.on('exit', () => console.error(tagOf() === before ? 'same' : 'tuned'));`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` };
  const isKnown = Number.parseInt(process.versions.v8, 10) <= 14;
  expect(faultline(['analyze', '--help'], { env }).stderr).toBe(isKnown ? 'tuned\n' : 'same\n');
  expect(faultline(['mcp', '--help'], { env }).stderr).toBe('same\n');
});
