import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { BROKEN_PRICE, PRICE, PRICE_SPEC, projectPull } from '../action/scenes.ts';
import { scratch } from '../support/cli.ts';
import { REPOSITORY } from '../support/github/server.ts';
import { checkout, runAction } from '../support/runner.ts';
import { FAILING, PASSING, PLAYWRIGHT } from './scene.ts';

async function pullWith(base, change) {
  const { github, event } = await projectPull({ '.gitignore': 'node_modules\ntest-results\n', ...base }, change);
  const workspace = checkout(github, event.sha);
  symlinkSync(resolve('node_modules'), join(workspace, 'node_modules'));
  // The loopback GitHub speaks no git, so its address is mapped to the repository behind it.
  const config = join(scratch(), 'gitconfig');
  writeFileSync(config, `[url "file://${github.gitDir}"]\n\tinsteadOf = ${github.serverUrl}/${REPOSITORY.full_name}\n`);
  const step = (inputs, env = {}) =>
    runAction(github, event, { workspace, inputs, env: { GIT_CONFIG_GLOBAL: config, ...env } });
  return { github, event, step };
}

test('a green run passes, with a green check run and no comment', async () => {
  const { github, step } = await pullWith({ 'a.spec.js': PASSING }, { 'notes.txt': 'a\n' });
  const { status, log } = await step({ run: PLAYWRIGHT });
  expect([status, github.comments, github.checkRuns.at(-1).conclusion]).toEqual([0, [], 'success']);
  expect(log).toContain('Running 1 test');
});

test('a build that fails in the command fails the step, and the comment quotes it', async () => {
  const { github, step } = await pullWith({ 'a.spec.js': PASSING }, { 'build.js': 'missing();\n' });
  const { status } = await step({ run: `node build.js\n${PLAYWRIGHT}`, 'fail-on': 'change' });
  expect(status).toBe(1);
  expect(github.comments[0].body).toContain('missing is not defined');
});

test('each shard comments, proves its failures and updates the comment, and the last job takes their place', async () => {
  const { github, event, step } = await pullWith(
    {
      'a.spec.js': FAILING,
      'tests/price.spec.js': PRICE_SPEC,
      'src/price.js': PRICE,
      'z.spec.js': PASSING,
      'a2.spec.js': PASSING,
      'a3.spec.js': PASSING,
    },
    { 'src/price.js': BROKEN_PRICE },
  );
  const shard = (number) =>
    step({ run: `${PLAYWRIGHT} --shard=${number}/2`, 'fail-on': 'change', matrix: `{"shard":${number}}` });
  const bodies = new Set();
  github.beforeAnswer = async () => void (github.comments[0] && bodies.add(github.comments[0].body));

  const old = await shard(1);
  expect(old.document.clusters).toMatchObject([{ rule: 'same-on-base', fromChange: false }]);
  expect(old.status).toBe(0);
  expect([...bodies][0]).toContain('now runs the failed tests again, for up to 10 min');
  expect(github.comments[0].body).not.toContain('now runs the failed tests again');

  const broken = await shard(2);
  expect(broken.document.clusters).toMatchObject([{ suspects: [{ grade: 'confirmed', file: 'src/price.js' }] }]);
  expect(broken.status).toBe(1);

  const last = await runAction(github, event, { env: { GITHUB_JOB: 'triage' } });
  expect(last.document.run).toMatchObject({ gaps: [], shards: { found: 2, total: 2 } });
  const gist = ({ rule, verdict, experiments, suspects }) => ({ rule, verdict, experiments, suspects });
  expect(last.document.clusters.map(gist)).toEqual([...broken.document.clusters, ...old.document.clusters].map(gist));
  expect(github.comments).toHaveLength(1);
  expect(github.comments[0].body).not.toContain('test (');
});

test('a new test that is flaky from birth is named, also by the job that reads the shard', async () => {
  const flaky = `${PASSING}\ntest('is new', () => expect(test.info().repeatEachIndex % 2).toBe(0));\n`;
  const { github, event, step } = await pullWith(
    { 'a.spec.js': PASSING, 'b.spec.js': PASSING },
    { 'a.spec.js': flaky },
  );
  const shards = [];
  for (const shard of [1, 2]) shards.push(await step({ run: `${PLAYWRIGHT} --shard=${shard}/2`, matrix: `${shard}` }));
  expect(shards.map(({ status }) => status)).toEqual([0, 0]);
  const last = await runAction(github, event, { env: { GITHUB_JOB: 'triage' } });
  expect(last.document.repeatedTests).toMatchObject([{ title: 'is new', runs: 5, failed: 2 }]);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('flaky from birth') }]);
});
