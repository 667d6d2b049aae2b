import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze, scratch } from '../support/cli.ts';
import { pullRequestEvent } from '../support/github/events.ts';
import { addCommits, git } from '../support/github/git.ts';
import { checkout, runAction, startGitHub } from '../support/runner.ts';
import { BROKEN_PRICE, PRICE, PRICE_SPEC, recordedRun, runPlaywright, SHOP } from './scenes.ts';

test.each(readdirSync(join(SHOP, 'cases')))('%s: the same triage as the CLI with the whole history', async (id) => {
  const { github, pull, event, artifact, baseline } = await recordedRun(id);
  const clone = scratch();
  git(clone, 'clone', '--quiet', github.gitDir, '.');
  const { clusters, totals, change } = analyze([
    ...[artifact, '--repo', clone, '--base', pull.base.sha, '--head', pull.head.sha],
    ...['--pr-title', pull.title, '--pr-body', pull.body, ...(baseline ? ['--baseline', baseline] : [])],
  ]);
  expect(clusters).not.toEqual([]);

  for (const workspace of [checkout(github, event.sha), scratch()]) {
    const callsBefore = github.apiCalls.length;
    const { document } = await runAction(github, event, { workspace, inputs: baseline ? { baseline } : {} });
    expect(document.clusters).toEqual(clusters);
    expect([document.totals, document.change]).toEqual([totals, change]);
    expect(github.apiCalls.length - callsBefore).toBeLessThanOrEqual(30);
  }
});

test('a pull request of 3,000 files and 250 commits takes at most 100 API calls', async () => {
  const github = await startGitHub();
  addCommits(github.gitDir, [{ branch: 'main', files: { 'src/price.js': PRICE, 'tests/price.spec.js': PRICE_SPEC } }]);
  const names = Array.from({ length: 2999 }, (_, n) => `lib/part${n}.js`);
  const commits = Array.from({ length: 250 }, (_, n) => ({
    branch: 'topic',
    from: 'main',
    files: {
      ...Object.fromEntries(
        names.slice(12 * n, 12 * n + 12).map((name) => [name, `exports.${name.slice(4, -3)} = ${n};\n`]),
      ),
      ...(n === 77 && { 'src/price.js': BROKEN_PRICE }),
    },
  }));
  const shas = addCommits(github.gitDir, commits);
  const event = pullRequestEvent(github, github.openPull({ base: 'main', head: 'topic' }));
  github.upload('playwright-report', await runPlaywright(github, event.sha));

  const { document } = await runAction(github, event);

  expect(document.change).toMatchObject({ commits: 250, files: 3000 });
  expect(document.clusters[0].suspects[0]).toMatchObject({ commit: shas[77], file: 'src/price.js', lines: [3, 3] });
  expect(github.apiCalls.length).toBeLessThanOrEqual(100);
});

test("lines are head's when the tests ran on a merge with a base that moved them", async () => {
  const github = await startGitHub();
  const banner = '// Copyright\n'.repeat(20);
  addCommits(github.gitDir, [{ branch: 'main', files: { 'src/price.js': PRICE, 'tests/price.spec.js': PRICE_SPEC } }]);
  addCommits(github.gitDir, [{ branch: 'topic', from: 'main', files: { 'src/price.js': BROKEN_PRICE } }]);
  addCommits(github.gitDir, [{ branch: 'main', files: { 'src/price.js': banner + PRICE } }]);
  const event = pullRequestEvent(github, github.openPull({ base: 'main', head: 'topic' }));
  github.upload('playwright-report', await runPlaywright(github, event.sha));

  const { document } = await runAction(github, event, { workspace: checkout(github, event.sha) });

  expect(document.clusters[0].error).toMatchObject({ file: 'src/price.js', line: 3 });
  expect(github.checkRuns[0].output.annotations).toMatchObject([{ path: 'src/price.js', start_line: 3 }]);
});
