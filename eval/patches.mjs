#!/usr/bin/env node
// Measures the patches for stale tests: applies each with git, and runs the tests of its cause.
//   node eval/patches.mjs CORPUS_DIR [--prove] [app or case...]
// The corpus is laid out as eval/record.mjs writes it. With --prove, Faultline may run the tests while it drafts.
// Exits with 1 if a cause that is not drift gets a patch, or a patch is called verified and its tests fail.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const cli = process.env.FAULTLINE_CLI ?? fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const { values, positionals } = parseArgs({ options: { prove: { type: 'boolean' } }, allowPositionals: true });
const [corpus, ...wanted] = positionals;

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const git = (cwd, args, input) => execFileSync('git', args, { cwd, input, stdio: 'pipe' });
const nameOf = ({ file, title, project }) => `${basename(file)} ${title} ${project}`;
const literal = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

function* passedIn(suite) {
  for (const { file, title, tests } of suite.specs ?? []) {
    for (const { projectName, status } of tests)
      if (status === 'expected') yield nameOf({ file, title, project: projectName });
  }
  for (const child of suite.suites ?? []) yield* passedIn(child);
}

function clustersIn(folder, { app, repo }, prove) {
  const { base, head, pr, baseline } = readJson(folder, 'case.json');
  const args = [
    ...['analyze', join(folder, 'artifact'), '--format', 'json', '--repo', repo, '--base', base, '--head', head],
    ...['--pr-title', pr.title, '--pr-body', pr.body, ...(baseline ? ['--baseline', join(folder, baseline)] : [])],
    ...(prove ? ['--prove', '--test-command', app.test, '--working-directory', join(repo, app.workingDirectory)] : []),
  ];
  const options = { stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: 1 << 28 };
  return JSON.parse(execFileSync(process.execPath, [cli, ...args], options)).clusters;
}

/** Whether each of the tests passes at its first attempt. */
function pass(tests, { app, repo, scratch }) {
  const report = join(scratch, 'report.json');
  rmSync(report, { force: true });
  const args = [
    ...new Set(tests.flatMap(({ file, project }) => [literal(file), `--project=${project}`])),
    ...[`--grep=${tests.map(({ title }) => literal(title)).join('|')}`, '--retries=0', '--reporter=json'],
  ];
  spawnSync('sh', ['-c', `${app.test} "$@"`, 'sh', ...args], {
    cwd: join(repo, app.workingDirectory),
    env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report, PLAYWRIGHT_JSON_OUTPUT_NAME: report },
    stdio: 'ignore',
  });
  const passed = new Set(existsSync(report) ? passedIn(readJson(report)) : []);
  return tests.every((test) => passed.has(nameOf(test)));
}

function outcomeOf({ verdict, tests }, clusters, bench) {
  const names = new Set(tests.map(nameOf));
  const fixes = clusters.flatMap(
    (cluster) => (cluster.tests.some((test) => names.has(nameOf(test))) && cluster.fix) || [],
  );
  if (verdict !== 'drift') return fixes.length > 0 ? 'not drift, PATCHED' : 'not drift, no patch';
  if (fixes.length === 0) return 'drift, no patch';
  git(bench.repo, ['checkout', '--quiet', '--force', 'HEAD']);
  for (const diff of new Set(fixes.map((fix) => fix.diff))) git(bench.repo, ['apply'], diff);
  if (pass(tests, bench)) return 'drift, green';
  return fixes.every(({ verified }) => verified) ? 'drift, red though VERIFIED' : 'drift, red';
}

function* outcomesIn(home, ids, scratch) {
  const bench = { app: readJson(home, 'app.json'), repo: join(scratch, basename(home)), scratch };
  git(scratch, ['clone', '--quiet', join(home, 'repo.bundle'), bench.repo]);
  for (const id of ids) {
    const folder = join(home, 'cases', id);
    const { causes } = readJson(folder, 'truth.json');
    const hasDrift = causes.some(({ verdict }) => verdict === 'drift');
    git(bench.repo, ['checkout', '--quiet', '--force', '--detach', readJson(folder, 'case.json').head]);
    if (hasDrift && !existsSync(join(bench.repo, 'node_modules')))
      execSync(bench.app.install, { cwd: bench.repo, stdio: 'pipe' });
    const clusters = clustersIn(folder, bench, values.prove && hasDrift);
    for (const cause of causes) {
      const outcome = outcomeOf(cause, clusters, bench);
      if (outcome !== 'not drift, no patch') console.log(`${id}: ${outcome}. ${cause.why}`);
      yield outcome;
    }
  }
}

const apps =
  corpus && existsSync(corpus) ? readdirSync(corpus).filter((app) => existsSync(join(corpus, app, 'cases'))) : [];
if (apps.length === 0) {
  console.error('Usage: node eval/patches.mjs CORPUS_DIR [--prove] [app or case...]');
  process.exit(2);
}
const counts = {};
const scratch = mkdtempSync(join(tmpdir(), 'faultline-patches-'));
try {
  for (const app of apps) {
    const isWanted = (id) => wanted.length === 0 || wanted.includes(app) || wanted.includes(id);
    const ids = readdirSync(join(corpus, app, 'cases'))
      .filter(isWanted)
      .sort();
    for (const outcome of outcomesIn(resolve(corpus, app), ids, scratch)) counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.table(counts);
if (Object.keys(counts).some((outcome) => /PATCHED|VERIFIED/.test(outcome))) process.exitCode = 1;
