// Plays the workflows of docs/gate.md on the loopback GitHub, with Playwright really running.
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BROKEN_PRICE, PRICE, PRICE_SPEC, projectPull } from '../action/scenes.ts';
import { FAILING } from '../run/scene.ts';
import { scratch } from '../support/cli.ts';
import { mergeGroupEvent } from '../support/github/events.ts';
import { REPOSITORY } from '../support/github/server.ts';
import { checkout, runAction } from '../support/runner.ts';

const page = readFileSync(new URL('../../docs/gate.md', import.meta.url), 'utf8');
const WORKFLOWS = [...page.matchAll(/^## (.+)\n[^#]*?```yaml\n([^`]*)```/gm)].map(([, name, text]) => [
  name,
  parse(text).jobs,
]);

const BASE = {
  '.gitignore': 'node_modules\ntest-results\nblob-report\n',
  '.github/faultline.yml': 'quarantine:\n  - { test: TITLE, until: 2999-01-01, reason: Races }\n'.replace(
    'TITLE',
    /test\('(.+?)'/.exec(FAILING)[1],
  ),
  'a.spec.js': FAILING,
  'tests/price.spec.js': PRICE_SPEC,
  'src/price.js': PRICE,
};

/** Whether the job `gate` passes. `lostShard` never runs. */
async function gatePasses(jobs, change, { queued = false, lostShard = 0 } = {}) {
  const { github, event: pushed } = await projectPull(BASE, change);
  const event = queued ? mergeGroupEvent(github, github.pulls[0]) : pushed;
  const config = join(scratch(), 'gitconfig');
  writeFileSync(config, `[url "file://${github.gitDir}"]\n\tinsteadOf = ${github.serverUrl}/${REPOSITORY.full_name}\n`);

  async function passes(name, shard) {
    let workspace = scratch();
    for (const step of JSON.parse(JSON.stringify(jobs[name].steps).replaceAll('${{ matrix.shard }}', shard))) {
      if (step.uses?.startsWith('actions/checkout')) workspace = checkout(github, event.sha);
      else if (step.run?.startsWith('npm ci')) symlinkSync(resolve('node_modules'), join(workspace, 'node_modules'));
      else {
        const inputs = { ...step.with, matrix: JSON.stringify({ shard }) };
        const { status } = step.run
          ? spawnSync('sh', ['-c', step.run], { cwd: workspace, env: { PATH: process.env.PATH, HOME: scratch() } })
          : await runAction(github, event, { workspace, inputs, env: { GIT_CONFIG_GLOBAL: config, GITHUB_JOB: name } });
        if (status !== 0 && !step['continue-on-error']) return false;
      }
    }
    return true;
  }

  for (const shard of jobs.test?.strategy.matrix.shard ?? []) if (shard !== lostShard) await passes('test', shard);
  return passes('gate');
}

test('the page has its three workflows', () => {
  expect(WORKFLOWS).toHaveLength(3);
});

describe.each(WORKFLOWS)('%s', (_, jobs) => {
  test('a quarantined failure passes in the merge queue', async () => {
    expect(await gatePasses(jobs, { 'README.md': 'Words\n' }, { queued: true })).toBe(true);
  });

  test('a break beside it blocks the pull request', async () => {
    expect(await gatePasses(jobs, { 'src/price.js': BROKEN_PRICE })).toBe(false);
  });
});

test('a lost shard blocks', async () => {
  expect(await gatePasses(WORKFLOWS[2][1], { 'README.md': 'Words\n' }, { lostShard: 2 })).toBe(false);
});
