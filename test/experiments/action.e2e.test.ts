import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BROKEN_PRICE, PRICE, PRICE_SPEC, projectPull, recordedRun, runPlaywright } from '../action/scenes.ts';
import { scratch } from '../support/cli.ts';
import { pullRequestTargetEvent, workflowRunEvent } from '../support/github/events.ts';
import { REPOSITORY, RUN_ID, TOKEN } from '../support/github/server.ts';
import { checkout, runAction } from '../support/runner.ts';

test('on a depth-1 merge checkout, the action fetches head and base and confirms the hunk, keeping its token to itself', async () => {
  const { github, event } = await projectPull(
    { 'src/price.js': PRICE, 'tests/price.spec.js': PRICE_SPEC },
    { 'src/price.js': BROKEN_PRICE },
  );
  const workspace = checkout(github, event.sha);
  github.upload('playwright-report', await runPlaywright(github, event.sha, { workspace }));
  // The loopback GitHub speaks no git, so its address is mapped to the repository behind it.
  const [config, seen] = [join(scratch(), 'gitconfig'), join(scratch(), 'env')];
  writeFileSync(config, `[url "file://${github.gitDir}"]\n\tinsteadOf = ${github.serverUrl}/${REPOSITORY.full_name}\n`);

  const { document, summary } = await runAction(github, event, {
    workspace,
    inputs: { prove: 'true', 'test-command': `env > ${seen}; node node_modules/@playwright/test/cli.js test` },
    env: { GIT_CONFIG_GLOBAL: config, COPY_OF_TOKEN: TOKEN, E2E_PASSWORD: 'made-up-password' },
  });

  expect(document.clusters).toMatchObject([
    { decidedBy: 'experiment', suspects: [{ grade: 'confirmed', file: 'src/price.js' }] },
  ]);
  expect(summary).toContain('**Experiments:** 4 runs');
  expect(readFileSync(seen, 'utf8')).not.toMatch(new RegExp(`${TOKEN}|ACTIONS_RUNTIME_TOKEN|GITHUB_OUTPUT`));
  // Without the job's own secrets a test would fail on the base too, and clear the change.
  expect(readFileSync(seen, 'utf8')).toContain('E2E_PASSWORD=made-up-password');
});

test.each(['pull_request_target', 'workflow_run'])(
  "under %s, a fork's code is not run, and the result says why",
  async (name) => {
    const { github, pull } = await recordedRun(undefined, { fork: true });
    const event =
      name === 'workflow_run'
        ? workflowRunEvent({ id: RUN_ID, defaultBranchSha: pull.base.sha, head: pull.head })
        : pullRequestTargetEvent(pull);
    const ran = join(scratch(), 'ran');
    const { document } = await runAction(github, event, {
      runId: name === 'workflow_run' ? RUN_ID + 1 : RUN_ID,
      workspace: checkout(github, pull.base.sha),
      inputs: { prove: 'true', 'test-command': `touch ${ran}; :` },
    });
    expect(existsSync(ran)).toBe(false);
    expect(document.notes.join()).toContain("a fork's code");
    expect(document.clusters).toMatchObject([{ decidedBy: 'rules', fromChange: true }]);
  },
);
