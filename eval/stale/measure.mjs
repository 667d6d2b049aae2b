#!/usr/bin/env node
// Measures the patches for a file of SCENES, in a folder that it may fill:
//   node eval/stale/measure.mjs SCENES DIR record          runs every test on its base and on its head
//   node eval/stale/measure.mjs SCENES DIR draft [ID...]   asks Faultline for patches, without --prove
//   node eval/stale/measure.mjs SCENES DIR run [ID...]     applies those patches, and runs their tests
// CHROMIUM_PATH picks the browser.
// Exits with 1 if a scene is not green on its base and red on its head, or a bug gets a patch.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scenesIn } from './scenes.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const cli = process.env.FAULTLINE_CLI ?? here('../../dist/cli.js');
const [file, folder, step, ...wanted] = process.argv.slice(2);
const action = { record, draft, run }[step];
if (!action) {
  console.error('Usage: node eval/stale/measure.mjs SCENES DIR record|draft|run [ID...]');
  process.exit(2);
}
const scenes = scenesIn(file).filter(({ id }) => wanted.length === 0 || wanted.includes(id));

const at = (...path) => resolve(folder, ...path);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const IDENTITY = ['-c', 'user.name=Faultline', '-c', 'user.email=faultline@example.invalid'];
const git = (cwd, args, input) => execFileSync('git', [...IDENTITY, ...args], { cwd, input, stdio: 'pipe' });

function write(root, files) {
  for (const [file, text] of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
}

/** Only the run that is meant to fail keeps traces, and it does not wait long. */
const configOf = (isRed, patience = isRed ? 2_500 : 10_000) => `export default {
  workers: 2,
  timeout: 90_000,
  expect: { timeout: ${patience} },
  reporter: [['json', { outputFile: 'report.json' }]],
  use: {
    baseURL: 'http://127.0.0.1:5630',
    actionTimeout: ${patience},
    trace: { mode: '${isRed ? 'retain-on-failure' : 'off'}', screenshots: false },
    launchOptions: { executablePath: process.env.CHROMIUM_PATH },
  },
  webServer: { command: ${JSON.stringify(`node "${here('server.mjs')}"`)}, port: 5630, env: { PORT: '5630' } },
};
`;

/** One Playwright run for all the scenes, since each start of it costs more than a test. Returns the ids that passed. */
function play(name, among, prepare) {
  rmSync(at(name), { recursive: true, force: true });
  write(at(name), [['playwright.config.mjs', configOf(name === 'head')]]);
  symlinkSync(here('../../node_modules'), at(name, 'node_modules'));
  for (const scene of among) prepare(scene, at(name, scene.id));
  spawnSync(process.execPath, [here('../../node_modules/@playwright/test/cli.js'), 'test'], { cwd: at(name) });
  const { suites } = readJson(at(name, 'report.json'));
  return new Set(suites.filter(({ specs }) => specs.every(({ ok }) => ok)).map(({ file }) => file.split('/')[0]));
}

function commit({ id, base, head, message }) {
  const repo = at('repos', id);
  const isBystander = ([file]) => file === 'src/footer.jsx';
  rmSync(repo, { recursive: true, force: true });
  mkdirSync(repo, { recursive: true });
  git(repo, ['init', '--quiet']);
  for (const [subject, files] of [
    ['Start', base],
    [message, head.filter((file) => !isBystander(file))],
    ['Update the footer', head.filter(isBystander)],
  ]) {
    write(repo, files);
    git(repo, ['add', '--all']);
    git(repo, ['commit', '--quiet', '--message', subject]);
  }
}

function record() {
  const onBase = play('base', scenes, ({ base }, root) => write(root, base));
  if (onBase.size === 0)
    throw new Error(`No test passed on its base. Is CHROMIUM_PATH set? See ${at('base', 'report.json')}`);
  const onHead = play('head', scenes, ({ head }, root) => write(root, head));
  const report = readJson(at('head', 'report.json'));
  for (const scene of scenes) {
    const { id } = scene;
    commit(scene);
    const suites = report.suites.filter(({ file }) => file.startsWith(`${id}/`));
    const config = { ...report.config, rootDir: at('head', id) };
    const own = { ...report, config, suites, stats: { ...report.stats, expected: 0, unexpected: 1 } };
    writeFileSync(at('head', `${id}.json`), JSON.stringify(own).replaceAll(`"${id}/e2e/`, '"e2e/'));
    if (onBase.has(id) && !onHead.has(id)) continue;
    console.log(`${id}: should pass on its base and fail on its head`);
    process.exitCode = 1;
  }
}

function draft() {
  for (const { id, kind } of scenes) {
    const args = [
      'analyze',
      at('head', `${id}.json`),
      '--format',
      'json',
      '--repo',
      at('repos', id),
      '--base',
      'HEAD~2',
    ];
    const { stdout } = spawnSync(process.execPath, [cli, ...args], { encoding: 'utf8' });
    write(at('drafts'), [[`${id}.json`, stdout]]);
    const [{ verdict, rule, fix }] = JSON.parse(stdout).clusters;
    console.log(`${kind} ${id}: ${verdict} by ${rule}${fix ? ', patched' : ''}`);
  }
}

function run() {
  const causeOf = ({ id }) => readJson(at('drafts', `${id}.json`)).clusters[0];
  const patched = scenes.filter((scene) => causeOf(scene).fix);
  const prepare = (scene, root) => {
    write(root, scene.head);
    git(root, ['init', '--quiet']);
    git(root, ['apply'], causeOf(scene).fix.diff);
  };
  const green = play('patched', patched, prepare);
  const counts = {};
  for (const scene of scenes) {
    const { id, kind } = scene;
    const { verdict, fix } = causeOf(scene);
    counts[kind] ??= { scenes: 0, drift: 0, patched: 0, green: 0 };
    const row = counts[kind];
    for (const [column, is] of Object.entries({
      scenes: true,
      drift: verdict === 'drift',
      patched: fix,
      green: green.has(id),
    }))
      if (is) row[column]++;
    if (fix && (kind === 'bug' || !green.has(id)))
      console.log(`${id}: ${kind === 'bug' ? 'a bug is PATCHED' : 'still red'}`);
    if (fix && kind === 'bug') process.exitCode = 1;
  }
  console.table(counts);
}

action();
