// Triages a real failed run that ships with the tests. Needs only Node and git. Extra arguments go to `analyze`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const run = inProject('test/fixtures/shop/cases/shop-35');
const { base, head, pr, baseline } = JSON.parse(readFileSync(join(run, 'case.json'), 'utf8'));

const repo = mkdtempSync(join(tmpdir(), 'faultline-demo-'));
try {
  execFileSync('git', ['clone', '--quiet', inProject('test/fixtures/shop/repo.bundle'), repo]);
  const change = ['--repo', repo, '--base', base, '--head', head, '--pr-title', pr.title, '--pr-body', pr.body];
  const args = [
    'analyze',
    join(run, 'artifact'),
    ...change,
    '--baseline',
    join(run, baseline),
    ...process.argv.slice(2),
  ];
  process.exitCode = spawnSync(process.execPath, [inProject('dist/cli.js'), ...args], { stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(repo, { recursive: true, force: true });
}
