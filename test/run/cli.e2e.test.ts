import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { BROKEN_PRICE, PRICE } from '../action/scenes.ts';
import { faultline, scratch } from '../support/cli.ts';
import { freePort, project } from '../triage/project.ts';
import { BUILT_APP, PASSING, PLAYWRIGHT } from './scene.ts';

function installed(files) {
  const repo = project(scratch(), files);
  symlinkSync(resolve('node_modules'), join(repo.folder, 'node_modules'));
  return repo;
}

function run(args, options) {
  const { status, stdout, stderr } = faultline(['run', '--format', 'json', ...args], options);
  return { status, stderr, document: stdout && JSON.parse(stdout) };
}

test('through a script, on an app that was built before, it proves the hunk and runs nothing that follows the tests', async () => {
  const { folder, commit } = installed({ ...BUILT_APP, 'src/price.js': PRICE });
  commit('Tidy up', { 'src/price.js': BROKEN_PRICE });
  execSync('npm run build', { cwd: folder });
  const env = { PORT: await freePort(), DEPLOYED: join(scratch(), 'deployed') };

  const { status, stderr, document } = run(['--base', 'HEAD~', '--', 'npm', 'run', 'e2e'], { cwd: folder, env });

  expect(status).toBe(1);
  expect(document.clusters).toMatchObject([{ suspects: [{ grade: 'confirmed', file: 'src/price.js' }] }]);
  expect(JSON.stringify(document.clusters[0].evidence)).toContain("reading 'cents'");
  expect(document.run.gaps.join()).toContain('goes on after Playwright');
  expect(stderr).toMatch(/1 failed[\s\S]*first builds with `npm run build`/);
  expect(JSON.parse(readFileSync(join(folder, 'own.json'), 'utf8')).stats.unexpected).toBe(1);
  expect(existsSync(env.DEPLOYED)).toBe(false);
});

test('a command that fails after green tests is not green, and the result quotes why', () => {
  const { folder } = installed({ 'a.spec.js': PASSING });
  const command = `${PLAYWRIGHT} && echo "Error: coverage is too low" && exit 4`;
  const { status, document } = run(['--fail-on', 'change', '--', command], { cwd: folder });
  expect([status, document.totals.passed]).toEqual([1, 1]);
  expect(document.run.gaps.join()).toContain('exited with code 4');
  expect(document.clusters[0].error.message).toContain('coverage is too low');
});

test.each([
  [['echo "Error: no database"; exit 7'], 'no database'],
  [['no-such-program', 'test'], 'could not be started'],
])('%j leaves no report, and fails whatever --fail-on says', (command, why) => {
  const { status, document } = run(['--fail-on', 'never', '--', ...command], { cwd: scratch() });
  expect(status).toBe(1);
  expect(document.run.status).not.toBe('passed');
  expect(document.clusters[0].error.message).toContain(why);
});

test.each([0, 7])("when the triage breaks, the command's exit code %i stands", (code) => {
  const { status, stderr } = run(['--config', 'missing.yml', '--', `exit ${code}`], { cwd: scratch() });
  expect([status, stderr]).toEqual([code, expect.stringContaining('faultline: ')]);
});

test('output comes while the command runs, and a signal reaches the command', async () => {
  const script = `process.on('SIGTERM', () => { console.log('stopping'); process.exit(9); }); console.log('ready'); setTimeout(() => {}, 60000);`;
  const child = spawn(process.execPath, [join(inject('bundle'), 'cli.js'), 'run', '--', 'node', '-e', script]);
  onTestFinished(() => void child.kill());
  let output = '';
  child.stderr.on('data', (chunk) => {
    output += chunk;
  });
  await once(child.stderr, 'data');
  child.kill('SIGTERM');
  const [code] = await once(child, 'close');
  expect([code, output]).toEqual([9, 'ready\nstopping\n']);
});
