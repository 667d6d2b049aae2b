#!/usr/bin/env node
// Records real Playwright runs of the pull requests in eval/apps/*/cases.json, laid out as a corpus:
//   node eval/record.mjs OUT_DIR [app or case...]
// Exits with 1 if a run's failed and flaky tests are not exactly those that its truth names.
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const APPS = fileURLToPath(new URL('apps', import.meta.url));
const REPORT = 'report.json';
const OUTPUTS = [REPORT, 'test-results'];

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'pipe' });
const keyOf = ({ file, title, project }) => `${file} › ${title} [${project}]`;

function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

function* testsOf(suite) {
  for (const { file, title, tests } of suite.specs ?? []) {
    for (const { projectName, status } of tests) yield { file, title, project: projectName, status };
  }
  for (const child of suite.suites ?? []) yield* testsOf(child);
}

/** How a report differs from the causes that should explain it. */
function mismatches(report, causes) {
  const red = [...testsOf(report)].filter(({ status }) => status === 'unexpected' || status === 'flaky');
  const actual = new Map(red.map((test) => [keyOf(test), test.status]));
  const problems = [];
  for (const cause of causes) {
    const wanted = cause.verdict === 'flake' ? 'flaky' : 'unexpected';
    for (const key of cause.tests.map(keyOf)) {
      if (actual.get(key) !== wanted) problems.push(`should be ${wanted}: ${key}`);
      actual.delete(key);
    }
  }
  for (const [key, status] of actual) problems.push(`${status} without a cause: ${key}`);

  const runFailed = report.errors.length > 0;
  if (runFailed !== causes.some((cause) => cause.tests.length === 0)) {
    problems.push(runFailed ? `run error without a cause: ${report.errors[0].message}` : 'should have a run error');
  }
  return problems;
}

/** Stands in for a process that an earlier job left on the runner. */
async function occupy(port) {
  const server = createServer((_request, response) => response.end('ok')).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** Runs the tests at a commit, and returns the directory that holds their outputs. */
async function runTests(app, repo, commit, { env = {}, flags = [], occupyPort }) {
  const cwd = join(repo, app.workingDirectory);
  git(repo, 'checkout', '--quiet', '--force', '--detach', commit);
  git(repo, 'clean', '-fdxq', '--exclude=node_modules');

  const squatter = occupyPort && (await occupy(occupyPort));
  const log = [];
  try {
    const command = [app.test, ...flags].join(' ');
    const child = spawn(command, { cwd, shell: true, env: { ...process.env, CI: 'true', ...env } });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => log.push(chunk));
    await once(child, 'close');
  } finally {
    squatter?.close();
  }
  if (!existsSync(join(cwd, REPORT))) throw new Error(`The run at ${commit} wrote no report:\n${Buffer.concat(log)}`);
  return cwd;
}

function check(name, directory, causes) {
  const report = readJson(join(directory, REPORT));
  const problems = mismatches(report, causes);
  console.log(`${name}: ${problems.length ? 'MISMATCH' : 'ok'} (${Math.round(report.stats.duration / 1000)} s)`);
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length) process.exitCode = 1;
}

async function recordBaseline(app, repo, name, path) {
  const { commit, causes } = app.baselines[name];
  const directory = await runTests(app, repo, commit, {});
  cpSync(join(directory, REPORT), path);
  check(`baseline ${name}`, directory, causes);
}

async function recordCase(app, repo, testCase, target) {
  const { id, base, head, pr, baseline, causes, env = {} } = testCase;
  const directory = await runTests(app, repo, head, testCase);
  rmSync(target, { recursive: true, force: true });
  for (const output of OUTPUTS.filter((name) => existsSync(join(directory, name)))) {
    cpSync(join(directory, output), join(target, 'artifact', output), { recursive: true });
  }
  writeJson(join(target, 'case.json'), { base, head, pr, baseline: baseline && `../../baselines/${baseline}.json` });
  writeJson(join(target, 'truth.json'), { causes, env });
  check(id, directory, causes);
}

async function recordApp({ name, app, cases }, out) {
  const { install, test, workingDirectory } = app;
  writeJson(join(out, 'app.json'), { install, test, workingDirectory });
  for (const file of ['README.md', 'repo.bundle']) cpSync(join(APPS, name, file), join(out, file));

  const scratch = mkdtempSync(join(tmpdir(), 'ci-'));
  try {
    const repo = join(scratch, name);
    git(scratch, 'clone', '--quiet', join(out, 'repo.bundle'), repo);
    execSync(install, { cwd: repo, stdio: 'pipe' });
    for (const testCase of cases) {
      const baseline = testCase.baseline && join(out, 'baselines', `${testCase.baseline}.json`);
      if (baseline && !existsSync(baseline)) await recordBaseline(app, repo, testCase.baseline, baseline);
      await recordCase(app, repo, testCase, join(out, 'cases', testCase.id));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const [outDir, ...wanted] = process.argv.slice(2);
const selected = readdirSync(APPS)
  .filter((name) => existsSync(join(APPS, name, 'cases.json')))
  .map((name) => {
    const app = readJson(join(APPS, name, 'cases.json'));
    const whole = wanted.length === 0 || wanted.includes(name);
    return { name, app, cases: app.cases.filter(({ id }) => whole || wanted.includes(id)) };
  })
  .filter(({ cases }) => cases.length > 0);
const known = selected.flatMap(({ name, cases }) => [name, ...cases.map(({ id }) => id)]);
const unknown = wanted.filter((name) => !known.includes(name));

if (!outDir || unknown.length > 0) {
  if (unknown.length > 0) console.error(`No such app or case: ${unknown.join(', ')}`);
  console.error('Usage: node eval/record.mjs OUT_DIR [app or case...]');
  process.exit(2);
}
for (const selection of selected) await recordApp(selection, resolve(outDir, selection.name));
