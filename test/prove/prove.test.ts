// Real Playwright, real git, and the built CLI. The projects' tests need no browser, which keeps a run short.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { documentSchema } from '../../src/core/document/schema.ts';
import { project } from '../engine/project.ts';
import { analyze, faultline, scratch } from '../support/cli.ts';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
const COMMAND = `node ${NODE_MODULES}/@playwright/test/cli.js test`;
const PADDING = '\n// One.\n// Two.\n\n';
const SHAPES = `export function area(width, height) {\n  return scale(width * height);\n}\n${PADDING}function scale(size) {\n  return size;\n}\n`;
const spec = (body, from = '../src/shapes.js') =>
  `import { expect, test } from '@playwright/test';\nimport { area } from '${from}';\n\n${body}\n`;
const areaTest = (title = 'measures') => `test(${JSON.stringify(title)}, () => {\n  expect(area(2, 3)).toBe(6);\n});`;
const BREAK = { 'src/shapes.js': ['width * height', 'width + height'] };

function onTopic(files = {}) {
  const repo = project(scratch(), {
    'package.json': '{ "type": "module" }\n',
    'src/shapes.js': SHAPES,
    'tests/shapes.spec.js': spec(areaTest()),
    ...files,
  });
  repo.git('checkout', '--quiet', '-b', 'topic');
  const temp = scratch();
  const argsFor = (run, command = COMMAND) => [
    run,
    '--repo',
    repo.folder,
    '--base',
    'main',
    '--prove',
    '--test-command',
    command,
  ];
  const prove = (run, { command = COMMAND, args = [], env = {} } = {}) =>
    documentSchema.parse(analyze([...argsFor(run, command), ...args], { env: { TMPDIR: temp, ...env } }));
  return {
    ...repo,
    argsFor,
    prove,
    temp,
    labs: () => readdirSync(temp).filter((name) => name.startsWith('faultline-lab-')),
  };
}

describe('what experiments conclude', () => {
  test('a revert that passes confirms the hunk, and the checkout is as it was', () => {
    const title = 'measures $(touch owned) `x` "a" (b)*';
    const repo = onTopic({ 'tests/shapes.spec.js': spec(areaTest(title)) });
    const commit = repo.commit('Tidy', BREAK);
    const run = repo.playwright('head', { args: ['--retries=1'] });
    writeFileSync(join(repo.folder, 'src/shapes.js'), 'not committed');
    const state = () => [
      repo.git('status', '--porcelain'),
      repo.git('branch', '-a'),
      repo.git('worktree', 'list'),
      readFileSync(join(repo.folder, 'src/shapes.js'), 'utf8'),
    ];
    const before = state();

    expect(repo.prove(run).clusters).toMatchObject([
      {
        decidedBy: 'experiment',
        fromChange: true,
        suspects: [{ commit, grade: 'confirmed', lines: [2, 2] }],
        experiments: { summary: '3 runs. Head: fails; base: passes; without `src/shapes.js:2`: passes.' },
      },
    ]);
    expect(state()).toEqual(before);
    expect(repo.labs()).toEqual([]);
  });

  test('the same failure on the base clears a hunk that the rules suspected', () => {
    const repo = onTopic({ 'src/shapes.js': SHAPES.replace('*', '+') });
    repo.commit('Scale', { 'src/shapes.js': ['return size;', 'return size * 1;'] });
    const run = repo.playwright('head');
    expect(analyze([run, '--repo', repo.folder, '--base', 'main']).clusters[0].fromChange).toBe(true);
    expect(repo.prove(run).clusters).toMatchObject([
      { decidedBy: 'experiment', fromChange: false, suspects: [], experiments: { runs: 2 } },
    ]);
  });

  test('bisection finds a fault that no rule sees, past a commit that does not load', () => {
    const reads =
      "import { readFileSync } from 'node:fs';\nexport const area = (width, height) => width * height * Number(readFileSync('unit.txt', 'utf8'));\n";
    const repo = onTopic({ 'src/shapes.js': reads, 'unit.txt': '1\n' });
    repo.commit('Notes', { 'a.txt': 'a\n' });
    repo.commit('Break the syntax', { 'src/shapes.js': ['export const', 'export cnost'] });
    repo.commit('Mend it', { 'src/shapes.js': ['export cnost', 'export const'] });
    const commit = repo.commit('More notes', { 'b.txt': 'b\n', 'unit.txt': '2\n' });
    const [cluster] = repo.prove(repo.playwright('head', { args: ['--retries=1'] })).clusters;
    expect(cluster).toMatchObject({ fromChange: true, suspects: [{ commit, file: 'unit.txt', grade: 'confirmed' }] });
    expect(cluster.experiments.summary).toContain('unresolved');
  });

  test('two hunks that must be undone together are both confirmed', () => {
    const repo = onTopic();
    repo.commit('Rename', {
      'src/shapes.js': SHAPES.replace('scale(width * height)', 'grow(width * height)').replace(
        'scale(size) {\n  return size;',
        'grow(size) {\n  return size + 1;',
      ),
    });
    const { suspects } = repo.prove(repo.playwright('head', { args: ['--retries=1'] })).clusters[0];
    expect(suspects.map(({ grade }) => grade)).toEqual(['confirmed', 'confirmed']);
  });

  test("a new test is run on the old app, which says whether the fault is the test's or the app's", () => {
    const repo = onTopic();
    repo.commit('Cover squares', {
      'tests/square.spec.js': spec(
        "test('squares', () => {\n  expect(area(3, 3)).toBe(9);\n});\n\ntest('wrong', () => {\n  expect(typeof area(1, 1)).toBe('string');\n});",
      ),
      'tests/shapes.spec.js': null,
    });
    const commit = repo.commit('Tidy', BREAK);
    const { clusters } = repo.prove(repo.playwright('head', { args: ['--retries=1'] }));
    const of = (title) => clusters.find(({ tests }) => tests[0].title === title);
    expect(of('squares')).toMatchObject({ verdict: 'regression', suspects: [{ commit, grade: 'confirmed' }] });
    expect(of('wrong')).toMatchObject({ verdict: 'test-bug', fromChange: true, rule: 'new-test-fails-on-base' });
  });

  test('a failure that depends on order is reproduced with its file', () => {
    const repo = onTopic({ 'tests/shapes.spec.js': spec(`test('first', () => void area(1, 1));\n\n${areaTest()}`) });
    const commit = repo.commit('Cache', {
      'src/shapes.js': ['return size;', 'globalThis.size ??= size;\n  return globalThis.size;'],
    });
    const [cluster] = repo.prove(repo.playwright('head')).clusters;
    expect(cluster.experiments.summary).toContain('0 of 5 fail; head with its file: fails');
    expect(cluster.suspects).toMatchObject([{ commit, grade: 'confirmed' }]);
  });

  test('a failure that does not repeat is not searched for, and does not clear a suspect', () => {
    const repo = onTopic();
    repo.commit('Scale', { 'src/shapes.js': ['return size;', 'return size * (process.env.ONLY_ON_CI ?? 1);'] });
    const [cluster] = repo.prove(repo.playwright('head', { env: { ONLY_ON_CI: '2' } })).clusters;
    expect(cluster).toMatchObject({ rule: 'does-not-repeat', fromChange: null });
    expect(cluster.experiments.summary).not.toMatch(/base|without/);
  });

  test('a race that only the change has is told by counts', () => {
    const racy =
      "test('races', () => {\n  const { retry, repeatEachIndex } = test.info();\n  expect(area(2, 3) === 6 || retry + (repeatEachIndex % 2) > 0).toBe(true);\n});";
    const repo = onTopic({ 'tests/shapes.spec.js': spec(racy) });
    repo.commit('Tidy', BREAK);
    expect(repo.prove(repo.playwright('head', { args: ['--retries=1'] })).clusters).toMatchObject([
      {
        verdict: 'flake',
        fromChange: true,
        experiments: { summary: '4 runs. Head: 3 of 5 fail; base: 0 of 5 fail; base: 0 of 5 fail; head: 3 of 5 fail.' },
      },
    ]);
  });

  test("a workspace package is the worktree's, not the checkout's", () => {
    const repo = onTopic({
      'src/package.json': '{ "name": "shapes", "type": "module", "main": "shapes.js" }\n',
      'tests/shapes.spec.js': spec(areaTest(), 'shapes'),
    });
    repo.commit('Tidy', BREAK);
    mkdirSync(join(repo.folder, 'node_modules'));
    symlinkSync(join(NODE_MODULES, '@playwright'), join(repo.folder, 'node_modules/@playwright'));
    symlinkSync('../src', join(repo.folder, 'node_modules/shapes'));
    expect(repo.prove(repo.playwright('head', { args: ['--retries=1'] })).clusters).toMatchObject([
      { suspects: [{ grade: 'confirmed' }] },
    ]);
  });
});

describe('when experiments cannot decide', () => {
  const broken = (files = {}) => {
    const repo = onTopic(files);
    repo.commit('Tidy', BREAK);
    return { ...repo, run: repo.playwright('head', { args: ['--retries=1'] }) };
  };

  test('a remote baseURL is said, not concluded from', () => {
    const { prove, run } = broken({
      'playwright.config.js': "export default { use: { baseURL: 'https://preview.example.invalid' } };\n",
    });
    const { notes, clusters } = prove(run);
    expect(notes.join()).toContain('preview.example.invalid');
    expect(clusters).toMatchObject([{ decidedBy: 'rules', suspects: [{ grade: 'possible' }] }]);
  });

  test('so is a server that was already running', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { prove, run } = broken({
      'playwright.config.js': `export default { use: { baseURL: 'http://127.0.0.1:${server.address().port}' } };\n`,
    });
    expect(prove(run).notes.join()).toContain('a server that they did not start');
  });

  test('with another lock file, packages are installed and not borrowed', () => {
    const repo = onTopic({ 'package-lock.json': '{}\n' });
    repo.commit('Upgrade', { ...BREAK, 'package-lock.json': '{ "lockfileVersion": 3 }\n' });
    const run = repo.playwright('head', { args: ['--retries=1'] });
    expect(repo.prove(run, { env: { npm_config_offline: 'true' } }).clusters[0].experiments.summary).toContain(
      'base: unresolved',
    );
    const setUp = ['--setup-command', `test -z "$FAULTLINE_NEEDS_INSTALL" || ln -s ${NODE_MODULES} node_modules`];
    expect(repo.prove(run, { args: setUp }).clusters[0].experiments.summary).toContain('base: passes');
  });

  test('a run that hangs is ended, and so are experiments past the budget', () => {
    const { prove, run } = broken();
    const command = 'sleep 600; :';
    expect(prove(run, { command, args: ['--prove-timeout', '0.01'] }).clusters[0].experiments.summary).toContain(
      'not done after 0.01 min',
    );
    const { notes, clusters } = prove(run, { command, args: ['--prove-budget', '0.01'] });
    expect(notes.join()).toContain('budget');
    expect(clusters).toMatchObject([{ decidedBy: 'rules', fromChange: true }]);
  });

  test('our tokens and keys are not in the environment', () => {
    const { prove, run, temp } = broken();
    const env = {
      GITHUB_TOKEN: 'ours-1',
      'INPUT_GITHUB-TOKEN': 'ours-2',
      ACTIONS_RUNTIME_TOKEN: 'ours-3',
      FAULTLINE_LLM_API_KEY: 'ours-4',
      APP_SECRET: 'theirs',
    };
    prove(run, { command: `env > ${temp}/env; :`, env });
    const seen = readFileSync(join(temp, 'env'), 'utf8');
    expect(seen).toContain('APP_SECRET=theirs');
    expect(seen).not.toContain('ours-');
  });

  test.each(['SIGINT', 'SIGKILL'])('after %s no process and no folder is left', async (signal) => {
    const { argsFor, run, temp, labs } = broken();
    const pidFile = join(temp, 'pid');
    const server = `const child = require("child_process").spawn("sleep", ["600"], { detached: true }); require("fs").writeFileSync("${pidFile}", String(child.pid))`;
    const cli = spawn(
      process.execPath,
      [join(inject('bundle'), 'cli.js'), 'analyze', ...argsFor(run, `node -e '${server}'; :`)],
      { env: { ...process.env, TMPDIR: temp } },
    );
    await vi.waitUntil(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8'), 60_000);
    const status = `/proc/${readFileSync(pidFile, 'utf8')}/status`;
    const isAlive = () => existsSync(status) && !/State:\s+Z/.test(readFileSync(status, 'utf8'));
    expect([isAlive(), labs().length]).toEqual([true, 1]);
    cli.kill(signal);
    await vi.waitFor(() => expect([isAlive(), labs()]).toEqual([false, []]), 60_000);
  });

  test.each([
    [['--prove'], '--test-command'],
    [['--prove', '--test-command', 'x', '--prove-budget', 'soon'], '--prove-budget'],
    [['--prove', '--test-command', 'x', '--working-directory', '/'], 'working directory'],
  ])('%j is a usage error', (args, named) => {
    const { folder } = onTopic();
    const { status, stderr } = faultline(['analyze', 'report.json', '--repo', folder, '--base', 'main', ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(named)]);
  });
});
