// Measures how often each verdict rule is right, and adds the counts to the table that `confidence` comes from:
//   node eval/calibrate.mjs APP_DIR...
// An app's folder is as eval/record.mjs writes it. Add an app once, before any rule is changed to suit it: the table
// holds held-out results only. Run `npm run bundle` before and after.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cli = process.env.FAULTLINE_CLI ?? fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const table = new URL('../src/verdicts/hit-rates.json', import.meta.url);

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const nameOf = ({ file, title, project }) => `${basename(file)} ${title} ${project}`;

function clustersIn(folder, repo) {
  const { base, head, pr, baseline } = readJson(join(folder, 'case.json'));
  const args = [
    'analyze',
    join(folder, 'artifact'),
    '--format',
    'json',
    '--repo',
    repo,
    '--base',
    base,
    '--head',
    head,
  ];
  args.push('--pr-title', pr.title, '--pr-body', pr.body, ...(baseline ? ['--baseline', join(folder, baseline)] : []));
  return JSON.parse(execFileSync(process.execPath, [cli, ...args], { stdio: ['ignore', 'pipe', 'ignore'] })).clusters;
}

/** A cluster is right when its verdict fits every cause that it holds a test of, and it never says the opposite of whose it is. */
function isRight(cluster, causes) {
  const names = new Set(cluster.tests.map(nameOf));
  const held = causes.filter(({ tests }) =>
    names.size === 0 ? tests.length === 0 : tests.some((test) => names.has(nameOf(test))),
  );
  const fits = ({ verdict, alsoAccept = [], fromChange }) =>
    [verdict, ...alsoAccept].includes(cluster.verdict) && cluster.fromChange !== !fromChange;
  return held.length > 0 && held.every(fits);
}

const apps = process.argv.slice(2);
if (apps.length === 0 || !apps.every((app) => existsSync(join(app, 'cases')))) {
  console.error('Usage: node eval/calibrate.mjs APP_DIR...');
  process.exit(2);
}

const rates = readJson(table);
for (const app of apps) {
  const repo = mkdtempSync(join(tmpdir(), 'faultline-calibrate-'));
  execFileSync('git', ['clone', '--quiet', join(app, 'repo.bundle'), repo], { stdio: 'ignore' });
  for (const id of readdirSync(join(app, 'cases'))) {
    const folder = join(app, 'cases', id);
    const { causes } = readJson(join(folder, 'truth.json'));
    for (const cluster of clustersIn(folder, repo).filter(({ verdict }) => verdict !== 'unknown')) {
      rates[cluster.rule] ??= { right: 0, of: 0 };
      rates[cluster.rule].of += 1;
      rates[cluster.rule].right += Number(isRight(cluster, causes));
    }
  }
  rmSync(repo, { recursive: true, force: true });
}

const rows = Object.entries(rates)
  .sort()
  .map(([rule, { right, of }]) => `  "${rule}": { "right": ${right}, "of": ${of} }`);
writeFileSync(table, `{\n${rows.join(',\n')}\n}\n`);
console.table(rates);
