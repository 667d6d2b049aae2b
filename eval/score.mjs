// Scores a built CLI on recorded pull requests whose causes are known.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { program } from 'commander';
import { countsByRule, figuresOf, gradeRun, missesOf } from './grade.mjs';

const MODEL_SETTINGS =
  'base-url model command max-tokens temperature timeout max-calls prompt-size extra-body images'.split(' ');

const run = promisify(execFile);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const isApp = (folder) => existsSync(join(folder, 'repo.bundle')) && existsSync(join(folder, 'cases'));

program
  .name('node eval/score.mjs')
  .argument('<folders...>', 'apps (each with repo.bundle and cases/), or folders of apps')
  .option('--cli <file>', 'the CLI to score', fileURLToPath(new URL('../dist/cli.js', import.meta.url)))
  .option('--only <prefixes>', 'score the cases whose id starts with one of these, separated by commas')
  .option('--misses', 'list each wrong answer on stderr')
  .option('--rules <file>', "write each rule's counts of right and wrong answers there, as JSON")
  .option('--json', 'print the figures as JSON')
  .option('--llm-agent', 'as for `faultline analyze`');
for (const name of MODEL_SETTINGS) program.option(`--llm-${name} <value>`, 'as for `faultline analyze`');
const options = program.parse().opts();

const modelFlags = program.options
  .filter((option) => option.long.startsWith('--llm-') && option.attributeName() in options)
  .map((option) => (option.required ? `${option.long}=${options[option.attributeName()]}` : option.long));
const modelUse = { calls: 0, inputTokens: 0, outputTokens: 0, answered: 0, fellBack: 0 };

function countModelUse({ modelUsage, clusters }) {
  for (const name of ['calls', 'inputTokens', 'outputTokens']) modelUse[name] += modelUsage?.[name] ?? 0;
  for (const { diagnosis } of clusters) {
    if (diagnosis.analysisMode === 'fallback') modelUse.fellBack += 1;
    else if (diagnosis.analysisMode !== 'rules') modelUse.answered += 1;
  }
}

function appsIn(folder) {
  if (isApp(folder)) return [folder];
  const apps = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  if (!apps.some(isApp)) program.error(`${folder} holds no app. Name a folder with repo.bundle and cases/ in it.`);
  return apps.filter(isApp).sort();
}

function caseIdsOf(app) {
  const prefixes = options.only?.split(',') ?? [''];
  return readdirSync(join(app, 'cases'))
    .filter((id) => prefixes.some((prefix) => id.startsWith(prefix)))
    .sort();
}

async function triageOf(folder, repo) {
  const { base, head, pr, baseline } = readJson(join(folder, 'case.json'));
  await run('git', ['-C', repo, 'checkout', '--quiet', '--force', '--detach', head]);
  const args = [resolve(options.cli), 'analyze', join(folder, 'artifact'), '--format', 'json'];
  args.push('--repo', repo, '--base', base, '--head', head, '--pr-title', pr.title, '--pr-body', pr.body);
  args.push(...modelFlags);
  if (baseline) args.push('--baseline', join(folder, baseline));
  // An exit code other than 0 can still come with a document.
  const { stdout, stderr } = await run(process.execPath, args, { cwd: repo, maxBuffer: 2 ** 28 }).catch((exit) => exit);
  try {
    return JSON.parse(stdout);
  } catch {
    console.error(`${basename(folder)}: the CLI printed no document. ${stderr.trim()}`);
    return undefined;
  }
}

async function gradeApp(app) {
  const repo = mkdtempSync(join(tmpdir(), 'faultline-score-'));
  try {
    await run('git', ['clone', '--quiet', '--no-checkout', join(app, 'repo.bundle'), repo]);
    const runs = [];
    for (const id of caseIdsOf(app)) {
      const folder = join(app, 'cases', id);
      const triage = await triageOf(folder, repo);
      if (triage?.modelUsage) countModelUse(triage);
      const graded = gradeRun(readJson(join(folder, 'truth.json')).causes, triage);
      if (options.misses) for (const miss of missesOf(graded)) console.error(`${id}  ${miss}`);
      runs.push(graded);
    }
    return runs;
  } finally {
    rmSync(repo, { recursive: true, force: true });
  }
}

function tableOf(columns) {
  const cell = (value) => (value === null ? '-' : String(Math.round(value * 100) / 100));
  const row = (label, cells) => label.padEnd(16) + cells.map((text) => ` ${text.padStart(10)}`).join('');
  const valuesOf = (name) => columns.map(([, figures]) => cell(figures[name]));
  const headings = columns.map(([heading]) => heading);
  return [row('', headings), ...Object.keys(columns[0][1]).map((name) => row(name, valuesOf(name)))].join('\n');
}

if (!existsSync(options.cli)) program.error(`${options.cli} does not exist. Run \`npm run bundle\`, or pass --cli.`);
const apps = program.args.flatMap((folder) => appsIn(resolve(folder))).filter((app) => caseIdsOf(app).length > 0);
if (apps.length === 0) program.error('No case to score. Check the folders and --only.');

const runs = [];
const byApp = [];
for (const app of apps) {
  const graded = await gradeApp(app);
  runs.push(...graded);
  byApp.push([basename(app), figuresOf(graded)]);
}
const total = figuresOf(runs);
if (options.rules) writeFileSync(options.rules, `${JSON.stringify(countsByRule(runs), null, 2)}\n`);
const model = modelUse.answered + modelUse.fellBack > 0 ? modelUse : undefined;
if (options.json) console.log(JSON.stringify({ apps: Object.fromEntries(byApp), total, model }));
else {
  console.log(tableOf([...byApp, ['total', total]]));
  if (model) console.log(`\n${tableOf([['model', model]])}`);
}
if (modelFlags.length > 0 && modelUse.answered === 0)
  program.error(
    'The model answered nothing, so these figures are of the rules alone. Check it with `faultline doctor`.',
  );
