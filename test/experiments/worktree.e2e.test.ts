// What a command finds in the runner's worktree. Real git and npm; a shell line stands in for the tests.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GitRepository } from '../../src/adapters/git/repository.ts';
import { PlaywrightRunner } from '../../src/adapters/playwright/test-runner.ts';
import { scratch } from '../support/cli.ts';
import { freePort, project } from '../triage/project.ts';

function write(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text, { mode: 0o755 });
  }
}

function runnerIn(checkout, testCommand, options = {}) {
  const limits = { runMinutes: 1, budgetMinutes: 2 };
  const runner = new PlaywrightRunner({ checkout, workingDirectory: checkout, testCommand, ...limits, ...options });
  onTestFinished(() => runner.close());
  return (commit, more = {}) => runner.run({ commit, edits: new Map(), scope: 'test', times: 1, ...more });
}

/** Gives a function that returns what the shell line prints on a commit, or else why it did not run. */
function printing(checkout, line, options) {
  const run = runnerIn(checkout, `${line}; :`, options);
  return async (commit, more) => {
    const answer = await run(commit, more);
    return answer.problem?.kind === 'no-report' ? answer.problem.output.trim() : answer;
  };
}

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("packages are a copy, in which links and pnpm's launchers lead into the worktree", async () => {
  const repo = project(scratch(), { 'package.json': '{}', 'lib/package.json': '{}', 'lib/index.js': 'old' });
  const base = repo.git('rev-parse', 'HEAD');
  repo.commit('Edit', { 'lib/index.js': 'new' });
  const modules = join(repo.folder, 'node_modules');
  write(modules, {
    '.pnpm/left@1/node_modules/left/index.js': 'left',
    '.bin/left': `#!/bin/sh\nNODE_PATH="${modules}/.pnpm/node_modules"\ncat "$NODE_PATH/lib/index.js"\n`,
  });
  mkdirSync(join(modules, '.pnpm/node_modules'));
  symlinkSync('../../../lib', join(modules, '.pnpm/node_modules/lib'));
  symlinkSync('.pnpm/left@1/node_modules/left', join(modules, 'left'));
  const outside = 'find node_modules -exec realpath {} + | grep -v "^$(pwd -P)/"';
  const line = `node_modules/.bin/left; ${outside}; echo spoilt > node_modules/left/index.js`;
  expect(await printing(repo.folder, line)(base)).toBe('old');
  expect(readFileSync(join(modules, 'left/index.js'), 'utf8')).toBe('left');
});

test('a commit with another lock file is installed once, also when the set-up only builds', async () => {
  const withLeft = (folder) => ({
    'package.json': JSON.stringify({
      dependencies: { left: `file:${folder}` },
      scripts: { preinstall: 'echo >> "$COUNT"' },
    }),
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: {
        '': { dependencies: { left: `file:${folder}` } },
        [folder]: { name: 'left', version: '1.0.0' },
        'node_modules/left': { resolved: folder, link: true },
      },
    }),
    [`${folder}/package.json`]: '{ "name": "left", "version": "1.0.0" }',
    [`${folder}/name`]: folder,
  });
  const repo = project(scratch(), withLeft('one'));
  const [base, head] = [repo.git('rev-parse', 'HEAD'), repo.commit('Upgrade', withLeft('two'))];
  const broken = repo.commit('Break the lock file', { 'package-lock.json': '{}' });
  repo.git('checkout', '--quiet', head);
  write(repo.folder, { 'node_modules/left/name': 'two' });
  const count = join(scratch(), 'count');
  stubEnv('COUNT', count);
  for (const [name, value] of Object.entries({
    offline: 'true',
    audit: 'false',
    ignore_scripts: 'false',
    loglevel: 'error',
  }))
    stubEnv(`npm_config_${name}`, value);

  const on = printing(repo.folder, 'cat built', { setupCommand: 'cp node_modules/left/name built' });
  expect([await on(head), await on(base), await on(head), await on(base)]).toEqual(['two', 'one', 'two', 'one']);
  expect(readFileSync(count, 'utf8')).toBe('\n');
  expect((await on(broken)).problem).toMatchObject({
    kind: 'set-up-failed',
    output: expect.stringContaining('npm ci'),
  });

  const setupCommand = 'test -z "$FAULTLINE_NEEDS_INSTALL" || { mkdir node_modules; echo own > node_modules/name; }';
  expect(await printing(repo.folder, 'cat node_modules/name', { setupCommand })(broken)).toBe('own');
});

test("generated code is each commit's own", async () => {
  const repo = project(scratch(), {
    'package.json': '{ "scripts": { "postinstall": "cp api.txt client.txt", "prepare": "husky install" } }',
    'api.txt': 'old\n',
    'prisma/schema.prisma': 'old\n',
  });
  const base = repo.git('rev-parse', 'HEAD');
  repo.commit('Edit', { 'api.txt': 'new\n', 'prisma/schema.prisma': 'new\n' });
  write(join(repo.folder, 'node_modules'), {
    '.bin/prisma': '#!/bin/sh\ncp prisma/schema.prisma node_modules/.prisma/client\n',
    '.prisma/client': 'new\n',
  });
  const on = printing(repo.folder, 'cat client.txt node_modules/.prisma/client');
  expect(await on(base)).toBe('old\nold');
  expect(await on(base, { edits: new Map([['prisma/schema.prisma', undefined]]) })).toMatchObject({
    problem: { kind: 'set-up-failed' },
  });
});

test("a build's cache outlives a run, and its output and data do not", async () => {
  const { folder, git } = project(scratch(), { 'web/page.js': '' });
  const made = ['cache/turbopack', 'cache/fetch-cache', 'server'].map((name) => `web/.next/${name}`);
  const on = printing(folder, `find web -name made; for d in ${made.join(' ')}; do mkdir -p $d; touch $d/made; done`);
  const head = git('rev-parse', 'HEAD');
  expect([await on(head), await on(head)]).toEqual(['', 'web/.next/cache/turbopack/made']);
});

test("a partial clone's missing files are fetched", async () => {
  const origin = project(scratch(), { 'a.txt': 'old' });
  const base = origin.git('rev-parse', 'HEAD');
  origin.commit('Edit', { 'a.txt': 'new' });
  origin.git('config', 'uploadpack.allowFilter', 'true');
  for (const filter of ['blob:none', 'tree:0']) {
    const checkout = scratch();
    origin.git('clone', '--quiet', `--filter=${filter}`, `file://${origin.folder}`, checkout);
    expect(await printing(checkout, 'cat a.txt')(base)).toBe('old');
  }
});

test("a submodule is at each commit's own version", async () => {
  const library = project(scratch(), { 'a.txt': 'old' });
  const repo = project(scratch(), {});
  const local = ['-c', 'protocol.file.allow=always'];
  repo.git(...local, 'submodule', 'add', library.folder, 'vendored');
  const base = repo.commit('Add the library', {});
  library.commit('Edit', { 'a.txt': 'new' });
  repo.git(...local, 'submodule', 'update', '--remote');
  const head = repo.commit('Upgrade', {});
  const on = printing(repo.folder, 'cat vendored/a.txt');
  expect([await on(head), await on(base)]).toEqual(['new', 'old']);
});

test("a Git LFS file comes from the checkout's store, and one that is nowhere spoils the run", async () => {
  const idOf = (text) => createHash('sha256').update(text).digest('hex');
  const pointer = (text) => `version https://git-lfs.github.com/spec/v1\noid sha256:${idOf(text)}\nsize 3\n`;
  const repo = project(scratch(), { '.gitattributes': '*.png filter=lfs\n', 'a.png': pointer('old') });
  const [base, head] = [repo.git('rev-parse', 'HEAD'), repo.commit('Edit', { 'a.png': pointer('new') })];
  const id = idOf('new');
  write(repo.folder, { 'a.png': 'new', [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: 'new' });
  const on = printing(repo.folder, 'cat a.png');
  expect([await on(head), await on(base)]).toEqual(['new', { problem: { kind: 'no-commit' } }]);
});

test('whole files are taken from another commit', async () => {
  const repo = project(scratch(), { 'old.bin': '\0old' });
  const [base, head] = [repo.git('rev-parse', 'HEAD'), repo.commit('Move', { 'old.bin': null, 'new.bin': '\0new' })];
  const on = printing(repo.folder, 'ls');
  expect(await on(head, { restore: { commit: base, files: ['old.bin', 'new.bin'] } })).toBe('old.bin');
  expect(await on(head)).toBe('new.bin');
});

test.runIf(process.getuid?.() === 0)("root works on another user's checkout in CI, and only there", async () => {
  const { folder, git } = project(scratch(), { 'a.txt': 'a' });
  const head = git('rev-parse', 'HEAD');
  execFileSync('chown', ['-R', '1001', folder]);
  stubEnv('GIT_CONFIG_GLOBAL', '/dev/null');
  stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  stubEnv('CI', '');
  await expect(GitRepository.rootOf(folder)).rejects.toThrow('another user owns it');
  stubEnv('CI', 'true');
  expect(await GitRepository.rootOf(folder)).toBe(folder);
  expect(await printing(folder, 'cat a.txt')(head)).toBe('a');
});

test("the run's own server is given time to exit", async () => {
  const port = await freePort();
  const server = `require('net').createServer().listen(${port}, '127.0.0.1', () => console.log('up')); setTimeout(process.exit, 1500)`;
  const { folder, git } = project(scratch(), {
    // In a group of its own and with no variables, nothing marks it as the run's.
    'run.cjs': `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(server)}], { detached: true, env: {} }).stdout.on('data', () => {
      require('fs').writeFileSync(process.env.PLAYWRIGHT_JSON_OUTPUT_FILE, '{ "config": {}, "suites": [], "errors": [] }');
      process.exit();
    });`,
  });
  const chosen = { test: { file: 'a.spec.js', title: 'a', project: '' }, address: `http://127.0.0.1:${port}` };
  expect(await runnerIn(folder, 'node run.cjs')(git('rev-parse', 'HEAD'), chosen)).toMatchObject({
    succeeded: true,
    outsideServer: undefined,
  });
});
