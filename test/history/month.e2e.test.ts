import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultline, scratch } from '../support/cli.ts';
import { BREAK, FIX, harmless, OTHER_BREAK, QUEUE_BREAK, recordIn, startProject } from './project.ts';

/** The variables that put a step this many days into the future. */
function daysLater(days) {
  const script = join(scratch(), 'clock.cjs');
  writeFileSync(
    script,
    `globalThis.Date = class extends Date {
      constructor(...args) { super(...(args.length > 0 ? args : [Date.now() + ${days} * 86_400_000])); }
    };`,
  );
  return { NODE_OPTIONS: `--require ${script}` };
}

const lead = ({ document }) => document.clusters[0];

test('a month of a repository', { timeout: 900_000 }, async () => {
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

  // Week 5: the queue's test has flaked twice. Its quarantine is offered, and the team turns the issue on.
  const { github } = project;
  const gate = { inputs: { 'fail-on': 'any' }, busy: 'always' };
  const tracked = { inputs: { 'flaky-issue': 'true' } };
  await project.push({ ...FIX, '.github/CODEOWNERS': '* @acme/all\n/tests/ @acme/qa\n' });
  const refused = await project.push(harmless(), tracked);
  expect(refused.log).toContain('`issues: write`');
  expect(refused.summary).toMatch(/Flakiest.*empties the queue/s);
  github.permissions.issues = 'write';
  await project.push(harmless(), tracked);
  expect(github.issues).toMatchObject([{ state: 'open' }]);
  const [issue] = github.issues;
  expect(issue.body).toMatch(
    /\| empties the queue.* \| 2 of 14 \| .* \| `@acme\/qa` \| .*waiting.* \| .*commit.* \| .* min \|/,
  );

  const blocked = project.openPull(harmless());
  await blocked.run({ ...gate, status: 1 });
  const [, entry] = /```yaml\n(.*?)\n```/s.exec(blocked.comment());
  const config = { '.github/faultline.yml': `${entry}\n` };

  const stranger = project.openPull(config, { fork: true });
  await stranger.run({ ...gate, status: 1 });
  expect(stranger.comment()).toContain('From a fork, that counts only once it is merged');

  const quarantining = project.openPull(config);
  await quarantining.run();
  expect(quarantining.comment().split('\n').slice(0, 8).join('\n')).toContain('This pull request quarantines 1 test');
  await project.run(quarantining.merge(), tracked);
  expect(issue.body).toMatch(/Quarantined.*Mend the test/s);

  // The entry reaches a branch that is older than it.
  blocked.catchUp();
  expect((await blocked.run(gate)).outputs).toMatchObject({ failed: '1', quarantined: '1' });
  expect(blocked.comment()).toContain('Not blocked: the failure is quarantined');
  expect(github.checkRuns.at(-1).conclusion).toBe('neutral');

  // A real break of the quarantined test blocks. Merged anyway, its pull request is told once.
  const reckless = project.openPull(QUEUE_BREAK);
  await reckless.run({ inputs: gate.inputs, status: 1 });
  expect(reckless.comment()).toContain('does not cover');
  expect(github.checkRuns.at(-1).conclusion).toBe('failure');
  const merge = reckless.merge();
  const broken = await project.run(merge, tracked);
  expect(broken.summary).toContain(`It came with pull request [#${reckless.pull.number}]`);
  expect(issue.body).toMatch(new RegExp(`Longest failing.*${merge.sha}`, 's'));
  await project.run(merge, tracked);
  const told = github.comments.filter(({ body }) => body.includes('This pull request broke `main`'));
  expect(told).toMatchObject([{ pull: reckless.pull.number, body: expect.stringContaining('src/queue.js') }]);
  await project.push({ 'src/queue.js': "exports.size = () => 'empty';\n" }, tracked);

  // The quarantine nears its end, and then ends.
  await project.push(harmless(), { ...tracked, env: daysLater(25) });
  expect(issue.body).toContain('Ends soon');
  blocked.catchUp();
  await blocked.run({ ...gate, env: daysLater(31), status: 1 });
  expect(blocked.comment()).toMatch(/The quarantine of `empties the queue` ended on/);

  // After twenty steady runs the entry goes, and the issue closes.
  const steady = { ...tracked, env: daysLater(26) };
  for (let run = 0; run < 18; run++) await project.push(harmless(), steady);
  expect(issue).toMatchObject({ state: 'open', body: expect.stringContaining('Can be lifted') });
  const lifted = await project.push({ '.github/faultline.yml': 'quarantine: []\n' }, steady);
  expect(github.issues).toMatchObject([{ state: 'closed' }]);
  expect(lifted.summary).not.toContain('health');
});
