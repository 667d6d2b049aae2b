import { describe, expect, test } from 'vitest';
import { commandsIn } from '../../src/adapters/process/shell-text.ts';
import { commandsFor } from '../../src/adapters/project/commands.ts';
import { Project } from '../../src/adapters/project/project.ts';
import { skipsCommands, stepsOf } from '../../src/adapters/project/scripts.ts';
import { runnerConfigOf } from '../../src/reports/runner-config.ts';

/** An object stands for its JSON. `generated` files are on the disk, and not in git. */
function projectOf(files, generated = []) {
  const all = [...Object.keys(files), ...generated];
  return new Project({
    files: Object.keys(files),
    exists: (path) => all.some((file) => file === path || file.startsWith(`${path}/`)),
    read: (path) => (typeof files[path] === 'string' ? files[path] : JSON.stringify(files[path])),
  });
}
const app = (scripts, config = '') => ({ 'package.json': { scripts }, 'playwright.config.ts': config });
const serving = (command) => `export default { webServer: { command: ${command} } };`;
const reportOf = (config, rest = {}) => ({
  runner: 'playwright',
  tests: [{ file: 'cart.spec.ts', outcome: 'failed' }],
  errors: [],
  config: config && runnerConfigOf(config),
  ...rest,
});
const choose = (project, given = {}) => commandsFor({ from: '.', reports: [], ...given }, project);

const MONOREPO = {
  'pnpm-lock.yaml': '',
  'package.json': { scripts: { build: 'turbo run build', e2e: 'turbo run e2e' } },
  'apps/docs/package.json': { name: 'docs', scripts: { build: 'astro build' } },
  'apps/docs/playwright.config.ts': '',
  'apps/web/package.json': {
    name: '@acme/web',
    scripts: { build: 'next build', dev: 'next dev', start: 'next start', e2e: 'playwright test' },
    dependencies: { '@acme/ui': '*', '@acme/source': '*' },
  },
  'apps/web/playwright.config.ts': '',
  'apps/web/e2e/cart.spec.ts': '',
  'packages/ui/package.json': {
    name: '@acme/ui',
    exports: { '.': { import: './dist/index.js' } },
    scripts: { build: 'tsup' },
    dependencies: { '@acme/money': '*' },
  },
  'packages/money/package.json': { name: '@acme/money', main: 'lib/index.js', scripts: { build: 'tsc' } },
  'packages/source/package.json': { name: '@acme/source', main: 'index.ts', scripts: { build: 'tsc' } },
  'packages/source/index.ts': '',
};
const WEB_CONFIG = '/home/runner/work/shop/shop/apps/web/playwright.config.ts';

test('shell text is split into commands and words, without its comments and redirections', () => {
  const text = `A='b c' one "t\\"w;o" $(x | y) 2>&1 >log && # no; no\n two \\\n --flag | three; if a; then b; fi\nlast &`;
  const found = commandsIn(text).map(({ words, follows, isNested }) => [
    follows,
    isNested,
    ...words.map((word) => word.text),
  ]);
  expect(found).toEqual([
    [';', false, 'A=b c', 'one', 't\\"w;o', '$(x | y)'],
    ['&&', false, 'two', '--flag'],
    ['|', false, 'three'],
    [';', true, 'if', 'a'],
    [';', true, 'then', 'b'],
    [';', false, 'last'],
  ]);
});

describe('the command for experiments, from the one that was run', () => {
  const project = projectOf({
    ...app({ e2e: 'cross-env A=1 playwright test', test: 'playwright test', pw: 'playwright' }),
  });

  test.each([
    ['npx playwright test', 'npx playwright test'],
    ['npx playwright test --shard 2/4 --project="a b" -x --only-changed=main', 'npx playwright test --project="a b"'],
    ['npx playwright test --only-changed --last-failed --workers 2', 'npx playwright test --workers 2'],
    ['npx playwright test && npm run deploy', 'npx playwright test'],
    ['npx playwright test 2>&1 | tee log', 'npx playwright test'],
    [
      'npx playwright install\nxvfb-run npx playwright test\necho done\n',
      'npx playwright install\nxvfb-run npx playwright test',
    ],
    ['node node_modules/@playwright/test/cli.js test', 'node node_modules/@playwright/test/cli.js test'],
    ['npm exec playwright test', 'npm exec playwright test --'],
    ['CI=1 npm run e2e', 'CI=1 npm run e2e --'],
    ['npm t -- --shard=1/2 --project=a', 'npm t -- --project=a'],
    ['pnpm e2e --shard=1/2', 'pnpm e2e'],
    ['yarn run e2e -- --project=a', 'yarn run e2e --project=a'],
    ['yarn pw test', 'yarn pw test'],
    ['pnpm exec playwright test', 'pnpm exec playwright test'],
    // These cannot be cut, or show no Playwright.
    ['if true; then npx playwright test; fi', 'npm run test --'],
    ['make e2e', 'npm run test --'],
  ])('%j', (ran, testCommand) => {
    const commands = choose(project, { ran });
    expect(commands.testCommand).toBe(testCommand);
    expect(commands.choices.join()).toContain(testCommand.replace('\n', ' '));
  });

  test.each([
    { e2e: 'playwright test && node deploy.js' },
    { e2e: 'playwright test', poste2e: 'node deploy.js' },
    { e2e: 'npm run inner', inner: 'playwright test; node deploy.js' },
  ])('what a script does after Playwright is left out: %j', (scripts) => {
    const { testCommand } = choose(projectOf(app({ ...scripts, pree2e: 'node seed.js' })), { ran: 'npm run e2e' });
    expect(testCommand).toMatch(/^sh -c .*npm run pree2e && .*playwright test "\$@"/);
    expect(testCommand).not.toMatch(/deploy|run e2e/);
  });

  test.each([
    ['pnpm --filter web e2e', 'pnpm --filter web e2e'],
    ['pnpm -C apps/web run e2e', 'pnpm -C apps/web run e2e'],
    ['npm run e2e -w apps/web', 'npm run e2e -w apps/web --'],
    ['yarn workspace @acme/web e2e', 'yarn workspace @acme/web e2e'],
    ['pnpm e2e', 'cd apps/web && pnpm run e2e'],
    ['cd apps/docs && npx playwright test; cd ../web && npx playwright test', 'cd apps/web && pnpm run e2e'],
  ])('in a monorepo: %s', (ran, testCommand) => {
    const reports = [reportOf({ configFile: WEB_CONFIG })];
    expect(choose(projectOf(MONOREPO), { ran, reports }).testCommand).toBe(testCommand);
  });
});

describe('the command for experiments, from a report', () => {
  test('is the plainest script that runs the whole suite', () => {
    const scripts = {
      ui: 'playwright test --ui',
      smoke: 'playwright test smoke',
      update: 'playwright test -u',
      all: 'eslint . && vitest run && playwright test',
      e2e: 'A=1 playwright test --reporter list',
    };
    expect(choose(projectOf(app(scripts))).testCommand).toBe('npm run e2e --');
  });

  test('is never a script that tests a deployed site', () => {
    const project = projectOf(app({ live: 'URL=https://shop.example playwright test' }));
    expect(choose(project).testCommand).toBe('npx playwright test');
  });

  test("has the config that a blob names, and with none, the one above the test's file", () => {
    const blob = reportOf({ rootDir: '/ci/x/e2e/specs', configFile: '../ci.config.ts' });
    const project = projectOf({ ...app({ e2e: 'playwright test' }), 'e2e/ci.config.ts': '' });
    expect(choose(project, { reports: [blob] }).testCommand).toBe('npx playwright test --config e2e/ci.config.ts');
    expect(choose(projectOf(MONOREPO), { reports: [reportOf()] }).testCommand).toBe('cd apps/web && pnpm run e2e');
  });

  test('is refused with no config, or for another runner', () => {
    expect(`${choose(projectOf({ 'package.json': '{ broken' })).refusal}`).toContain('Set `test-command`');
    expect(choose(projectOf(app({})), { reports: [reportOf(undefined, { runner: 'vitest' })] }).refusal).toBeDefined();
  });

  test('is left as it is when it was given', () => {
    const given = { testCommand: './e2e.sh', setupCommand: 'make' };
    expect(choose(projectOf(app({ build: 'x' }), ['dist/a.js']), given)).toEqual({ ...given, choices: [] });
  });
});

describe('the build', () => {
  const scripts = {
    build: 'vite build',
    preview: 'vite preview',
    start: 'node dist/server.js',
    dev: 'tsx watch main.ts',
  };

  test.each([
    [`'npm run preview'`, [], 'npm run build'],
    [`'npm start'`, ['dist/server.js'], 'npm run build'],
    [`'npx serve -s build'`, ['build/index.html'], 'npm run build'],
    [`'node server.js'`, ['dist/index.html'], 'npm run build'],
    ["process.env.CI ? `npx next start -p ${port}` : 'npx next dev'", [], 'npm run build'],
    ['importedCommand', ['.next/BUILD_ID'], 'npm run build'],
    ['importedCommand', ['.next/dev/trace'], undefined],
    [`'node server.js'`, [], undefined],
    [`'npm run dev'`, ['dist/server.js'], undefined],
    [`'npx vite --port 3000'`, ['dist/index.html'], undefined],
    [`'npm run build && npm run preview'`, ['dist/index.html'], undefined],
  ])('for the server %s, with %j', (command, generated, setupCommand) => {
    const commands = choose(projectOf(app(scripts, serving(command)), generated));
    expect([commands.testCommand, commands.setupCommand]).toEqual(['npx playwright test', setupCommand]);
  });

  test('is not repeated when the test command makes it', () => {
    const project = projectOf(app(scripts, serving(`'npm run preview'`)));
    const ran = 'npm run build && npx playwright test';
    expect(choose(project, { ran })).toEqual({ testCommand: ran, choices: [expect.anything()] });
  });

  test.each([
    ['npx next start', []],
    ['./bin/server', ['bin/server']],
  ])('that no script makes refuses the experiments: %s', (command, generated) => {
    const { refusal } = choose(projectOf(app({}, serving(`'${command}'`)), generated), {
      testCommand: 'npx playwright test',
    });
    expect(`${refusal}`).toContain('Set `setup-command`');
  });

  test('in a monorepo makes the libraries that the app needs, in order, then the app', () => {
    const project = projectOf(MONOREPO, [
      'packages/ui/dist/index.js',
      'packages/money/lib/index.js',
      'apps/docs/dist/a',
    ]);
    const buildFor = (command, cwd) =>
      choose(project, {
        from: 'apps/web',
        reports: [reportOf({ configFile: WEB_CONFIG, webServer: [{ command, cwd }] })],
      }).setupCommand;
    const libraries = '(cd ../../packages/money && pnpm run build) && (cd ../../packages/ui && pnpm run build)';
    expect(buildFor('pnpm dev')).toBe(libraries);
    expect(buildFor('pnpm --filter web start', '/home/runner/work/shop/shop')).toBe(`${libraries} && pnpm run build`);
    expect(buildFor('pnpm build && pnpm --filter web start', '../..')).toBeUndefined();
  });
});

test.each([
  ['npx playwright test', 1, false],
  ['npx playwright test | tee log', 1, false],
  ['npx playwright test || npx playwright test --last-failed', 2, false],
  ['npm run both', 1, true],
  ['npm run both', 2, false],
  ['npx playwright test\nnpm run lint', 1, true],
])('whether %j, failing in run %i of Playwright, leaves commands out', (text, runs, skips) => {
  const project = projectOf(app({ both: 'playwright test -c a && playwright test -c b' }));
  expect(skipsCommands(stepsOf(text, '.', project), runs)).toBe(skips);
});
