// A shard's experiments, through its digest, in the job that triages all shards.
import { expect, test } from 'vitest';
import { NO_PROGRESS } from '../../src/domain/progress.ts';
import { runOfJob } from '../../src/reports/command.ts';
import { readReports } from '../../src/reports/read-run.ts';
import { digestOf } from '../../src/triage/digest.ts';
import { triage } from '../../src/triage/triage.ts';
import { memoryFile, memoryReport } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageReports } from '../support/triage.ts';
import { APP, BREAK, FAILED, FILES, PASSED } from '../triage/shapes.ts';

function brokenApp() {
  const repository = memoryRepository(FILES);
  return { repository, commit: repository.commit('Tidy', BREAK) };
}

const failing = (title) => () => [{ ...FAILED, title, retries: 1 }];
const failingOnHead = (title) => (files) => (files[APP] === FILES[APP] ? [{ ...PASSED, title }] : failing(title)());

async function shard(current, repository, script, { secrets = [], proves = true } = {}) {
  const files = repository.filesAt();
  const reading = await readReports([memoryReport(script(files), { files, shard: { current, total: 2 } })]);
  const testRunner = proves ? scriptedRunner(repository, script) : undefined;
  const { proofs } = await triage(runOfJob(reading), { repository, testRunner, secrets });
  return JSON.stringify(await digestOf(reading, { secrets, progress: NO_PROGRESS, proofs }));
}

const lastJob = async (digests, inputs) =>
  (
    await triageReports(
      digests.map((text, index) => memoryFile(`shard-${index}.json`, text)),
      inputs,
    )
  ).clusters;

test('what two shards confirmed is one cause, in either language, and is not run again', async () => {
  const { repository, commit } = brokenApp();
  const digests = [await shard(1, repository, failingOnHead('a')), await shard(2, repository, failingOnHead('b'))];
  const testRunner = scriptedRunner(repository, failing('a'));
  expect(await lastJob(digests, { repository, testRunner })).toMatchObject([
    { decidedBy: 'experiment', tests: [{}, {}], suspects: [{ commit, grade: 'confirmed' }], experiments: { runs: 3 } },
  ]);
  expect(testRunner.runs).toEqual([]);
  expect((await lastJob(digests, { repository, language: 'zh' }))[0].experiments.summary).toMatch(/\p{Script=Han}/u);
});

test("one shard's failure on the base does not clear the same error in another shard", async () => {
  const { repository } = brokenApp();
  const digests = [await shard(1, repository, failing('a')), await shard(2, repository, failingOnHead('b'))];
  expect(await lastJob(digests, { repository })).toMatchObject([
    { fromChange: true, tests: [{ title: 'b' }] },
    { fromChange: false, rule: 'same-on-base', tests: [{ title: 'a' }] },
  ]);
});

test('nor does it clear the failures of a shard that made no experiments', async () => {
  const { repository } = brokenApp();
  const digests = [
    await shard(1, repository, failing('a')),
    await shard(2, repository, failing('b'), { proves: false }),
  ];
  const clusters = await lastJob(digests, { repository });
  expect(clusters.filter(({ fromChange }) => fromChange === false)).toMatchObject([{ tests: [{ title: 'a' }] }]);
});

test('a proof is ignored for another head, and when it is damaged', async () => {
  const { repository } = brokenApp();
  const digest = await shard(1, repository, failing('a'));
  const decider = async (text) => (await lastJob([text], { repository }))[0].decidedBy;
  expect(await decider(digest)).toBe('experiment');
  expect(await decider(digest.replace(/"verdict":"\w+"/, '"verdict":7'))).toBe('rules');
  expect(await decider(digest.replace('"summary":{', '"summary":null,"x":{'))).toBe('rules');
  repository.commit('More', { 'notes.txt': 'a\n' });
  expect(await decider(digest)).toBe('rules');
});

test("a proof holds none of the shard's secrets", async () => {
  const { repository } = brokenApp();
  const secret = 'made-up-value-9f3';
  const script = (files) =>
    files[APP] === FILES[APP] ? [{ ...FAILED, title: 'a', error: `Error: ${secret}` }] : failing('a')();
  const digest = await shard(1, repository, script, { secrets: [secret] });
  expect(digest).toContain('unresolved');
  expect(digest).not.toContain(secret);
});
