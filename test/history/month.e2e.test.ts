import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultline, scratch } from '../support/cli.ts';
import { BREAK, FIX, harmless, OTHER_BREAK, recordIn, startProject } from './project.ts';

const lead = ({ document }) => document.clusters[0];

test('a month of a repository', { timeout: 400_000 }, async () => {
  const project = await startProject();

  // Week 1: main is green, and flakes once. A pull request breaks a test and mends it.
  const lastGreen = async () => (await project.push()).event.sha;
  await project.push();
  await project.push(harmless(), { busy: 'once' });
  await lastGreen();

  const careless = project.openPull(BREAK);
  await careless.run();
  expect(careless.comment()).toContain('Needs a fix: the failure comes from this pull request');
  expect(careless.comment()).toContain('The test passes on the base branch.');
  expect(careless.comment()).toContain('base: ✅✅✅ 0% flaky in 3 runs');
  careless.push(FIX);
  await careless.run();
  expect(careless.comment()).toContain('All clear');
  expect(careless.comment()).toMatch(/Fixed since the last push\*\*\n\n- .*cents.* \(1 test\)/);

  const unlucky = project.openPull(harmless());
  await unlucky.run({ busy: 'once' });
  expect(unlucky.comment()).toContain('The test flaked in 1 of its last 3 runs on the base branch (33%).');
  expect(unlucky.comment()).toMatch(/100% alike · .* → `flake`, passed on a re-run/);

  // Week 2: main breaks.
  const beforeBreak = await lastGreen();
  const breaking = await project.push(BREAK);
  expect(lead(breaking)).toMatchObject({ fromChange: true, suspects: [{ commit: breaking.event.sha }] });
  expect(breaking.document.sinceLastPush).toEqual({ commit: beforeBreak, new: [lead(breaking).id], fixed: [] });
  expect(lead(await project.push())).toMatchObject({ fromChange: false, failingSince: { runs: 1 } });

  const innocent = project.openPull(harmless());
  expect(lead(await innocent.run({ inputs: { 'fail-on': 'change' } }))).toMatchObject({
    fromChange: false,
    suspects: [],
    failingSince: { commit: breaking.event.sha, runs: 2 },
  });
  expect(innocent.comment()).toContain('Not this pull request: the base branch fails in the same way');
  expect(innocent.comment()).toContain(`It has failed there since [\`${breaking.event.sha.slice(0, 7)}\`]`);

  const breaksOtherwise = project.openPull(OTHER_BREAK);
  expect(lead(await breaksOtherwise.run()).fromChange).not.toBe(false);
  expect(breaksOtherwise.comment()).toContain('in another way, so this failure is new');

  // Its base is from before the break, so what main did later is no excuse.
  const behind = project.openPull(BREAK, { from: beforeBreak });
  await behind.run();
  expect(behind.comment()).toContain('Needs a fix');

  // Week 3: main is fixed, and its old break excuses nobody.
  expect((await project.push(FIX)).document.sinceLastPush.fixed).toHaveLength(1);
  innocent.catchUp();
  await innocent.run();
  expect(innocent.comment()).toContain('All clear');

  // A fork whose branch is called main passes its failure off as main's record.
  const fork = project.openPull(BREAK, { fork: true, branch: 'main' });
  const forkRun = await fork.run();
  const [forged] = project.records(`faultline-history-pull-${fork.pull.number}`);
  project.github.upload('faultline-history-branch-main', {}, { runId: forkRun.runId, bytes: forged.bytes });
  await project.push();
  expect(project.latestRecord().runs.filter(({ change }) => change)).toEqual([]);
  const again = project.openPull(BREAK);
  await again.run();
  expect(again.comment()).toContain('Needs a fix');

  // Week 4: nothing explains a failure, until a person does.
  const puzzling = project.openPull(harmless());
  const { id, fromChange } = lead(await puzzling.run({ busy: 'always' }));
  expect(fromChange).toBe(null);
  expect(puzzling.comment()).toContain(`\`/faultline ${id} VERDICT\``);
  puzzling.say('mallory', `/faultline ${id} flake`);
  expect(lead(await puzzling.run({ busy: 'always' }))).toMatchObject({ decidedBy: 'rules', fromChange: null });
  puzzling.say('ada', `/faultline ${id} environment The queue was being migrated.`);
  puzzling.say('mallory', `/faultline ${id} flake`);
  expect(lead(await puzzling.run({ busy: 'always' }))).toMatchObject({
    decidedBy: 'person',
    verdict: 'environment',
    fromChange: false,
  });
  expect(puzzling.comment()).toContain('`ada` set the verdict to `environment`.');
  await puzzling.run();
  await project.run(puzzling.merge());

  const later = project.openPull(harmless());
  await later.run({ busy: 'always' });
  expect(later.comment()).toContain('Needs a look');
  expect(later.comment()).toContain('`environment`, said a person');

  await project.push(BREAK, { busy: 'once' });
  await project.push();

  // One download is enough, and the command line reads it.
  const folder = scratch();
  writeFileSync(join(folder, 'faultline-history.json.gz'), recordIn(project.records().at(-1)));
  const trends = JSON.parse(faultline(['history', '--history', folder, '--format', 'json']).stdout);
  expect(trends).toMatchObject({
    runs: 11,
    flakiest: [{ title: 'empties the queue', flaky: 2 }],
    longestFailing: [{ title: 'totals a cart', failingSince: { runs: 2 } }],
    recurring: [{ times: 2 }, { times: 2 }],
  });
});
