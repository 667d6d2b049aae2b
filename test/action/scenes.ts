import { execFile } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { scratch } from '../support/cli.ts';
import { pullRequestEvent } from '../support/github/events.ts';
import { addCommits, git } from '../support/github/git.ts';
import { checkout, startGitHub } from '../support/runner.ts';

export const SHOP = fileURLToPath(new URL('../fixtures/shop', import.meta.url));
const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));

export const REGRESSION = 'shop-02';
export const RUN_ERROR = 'shop-10';
export const FLAKE = 'shop-19';
export const GREEN_REPORT = { 'report.json': readFileSync(join(SHOP, 'baselines/main-3.json'), 'utf8') };

/** GitHub runs no workflow for a pull request that conflicts, so such a one is shown before its base moved on. */
function mergeableBase(gitDir: string, base: string, head: string) {
  try {
    git(gitDir, 'merge-tree', '--write-tree', base, head);
    return base;
  } catch {
    return git(gitDir, 'merge-base', base, head);
  }
}

/** The pull request of a recorded run, with nothing uploaded yet. */
export async function recordedPull(id = REGRESSION, { fork = false } = {}) {
  const folder = join(SHOP, 'cases', id);
  const { base, head, pr, baseline } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  const github = await startGitHub(join(SHOP, 'repo.bundle'));
  const pull = github.openPull({ base: mergeableBase(github.gitDir, base, head), head, ...pr, fork });
  return {
    github,
    pull,
    event: pullRequestEvent(github, pull),
    artifact: join(folder, 'artifact'),
    baseline: baseline ? join(folder, baseline) : undefined,
    truth: JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8')),
  };
}

/** The same, once the tests' job has uploaded its report. */
export async function recordedRun(id = REGRESSION, options = {}) {
  const scene = await recordedPull(id, options);
  return { ...scene, uploaded: scene.github.upload('playwright-report', scene.artifact) };
}

export const PRICE = `exports.total = (cart) => {
  const sum = cart.items.reduce((all, item) => all + item.cents, 0);
  return sum - (cart.coupon?.cents ?? 0);
};
`;
export const BROKEN_PRICE = PRICE.replace('cart.coupon?.cents ?? 0', 'cart.coupon.cents');
export const spec = (tests: string) => `const { test, expect } = require('@playwright/test');\n${tests}\n`;
export const PRICE_SPEC = spec(`const { total } = require('../src/price.js');

for (const cents of [100, 200]) {
  test('totals ' + cents, () => {
    expect(total({ items: [{ cents }] })).toBe(cents);
  });
}`);

/** A pull request on a small project whose tests need no browser. */
export async function projectPull(base: Record<string, string>, change: Record<string, string>) {
  const github = await startGitHub();
  addCommits(github.gitDir, [{ branch: 'main', files: { 'README.md': 'An app\n', ...base } }]);
  addCommits(github.gitDir, [{ branch: 'topic', from: 'main', message: 'Tidy up', files: change }]);
  const pull = github.openPull({ base: 'main', head: 'topic' });
  return { github, pull, event: pullRequestEvent(github, pull) };
}

/** Runs the installed Playwright on a commit, as the tests' job would, and returns the folder of its report. */
export async function runPlaywright(
  github,
  sha: string,
  { folder = '.', reporter = 'json', args = [], env = {}, workspace = checkout(github, sha) } = {},
) {
  const packages = join(workspace, 'node_modules');
  if (!existsSync(packages)) symlinkSync(NODE_MODULES, packages, 'junction');
  const output = scratch();
  const cli = join(NODE_MODULES, '@playwright/test/cli.js');
  const failure = await promisify(execFile)(process.execPath, [cli, 'test', `--reporter=${reporter}`, ...args], {
    cwd: join(workspace, folder),
    env: {
      PATH: process.env.PATH,
      PLAYWRIGHT_JSON_OUTPUT_FILE: join(output, 'report.json'),
      PLAYWRIGHT_HTML_OUTPUT_DIR: output,
      PLAYWRIGHT_HTML_OPEN: 'never',
      ...env,
    },
    maxBuffer: 1 << 28,
  }).catch((error) => error);
  if (!existsSync(join(output, reporter === 'html' ? 'index.html' : 'report.json'))) throw failure;
  return output;
}

export const messagesOf = (result, name: string) =>
  result.commands.filter((command) => command.name === name).map(({ message }) => message);
