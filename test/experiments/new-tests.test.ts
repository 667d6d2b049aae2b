import { expect, test } from 'vitest';
import { shouldFail } from '../../src/document/fail-on.ts';
import { renderCheck } from '../../src/outputs/check.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';

const SPEC = 'tests/a.spec.js';
const specOf = (...titles) => titles.map((title) => `test('${title}', () => {\n  run('${title}');\n});\n`).join('\n');

async function repeated(change, script = () => undefined) {
  const repository = memoryRepository({ [SPEC]: specOf('first', 'second'), 'src/a.js': '1\n' });
  repository.commit('Edit', change);
  const titles = [...repository.filesAt()[SPEC].matchAll(/test\('(\w+)'/g)].map(([, title]) => title);
  const runner = scriptedRunner(
    repository,
    (_, run) => script(run)?.instead ?? titles.map((title) => ({ file: SPEC, title, ...script(run) })),
  );
  const document = await triageTests(
    titles.map((title) => ({ title })),
    { repository, runnerForNewTests: async () => runner },
  );
  return { document, runs: runner.runs, check: renderCheck(document, {}) };
}

test.each([
  ['adds a test at the end', { [SPEC]: specOf('first', 'second', 'third') }, ['third']],
  ['adds a test between two', { [SPEC]: specOf('first', 'third', 'second') }, ['third']],
  ['edits a test', { [SPEC]: ["run('first')", 'walk()'] }, ['first']],
  ['edits only the app', { 'src/a.js': '2\n' }, undefined],
])('a change that %s has just those tests repeated', async (_, change, titles) => {
  const { document, runs, check } = await repeated(change);
  expect(document.repeatedTests?.map(({ title }) => title)).toEqual(titles);
  expect([runs.length, check.conclusion]).toEqual([titles ? 1 : 0, 'success']);
});

const ADDED = { [SPEC]: specOf('first', 'second', 'third') };

test.each([
  [2, 'is flaky from birth'],
  [5, 'It may need another test to run first'],
])('a new test that fails %i of five repeats is named, and fails nothing', async (failed, said) => {
  const { document, check } = await repeated(ADDED, ({ repeat }) => repeat < failed && { error: 'Error: too early' });
  expect(document.repeatedTests).toMatchObject([{ title: 'third', runs: 5, failed, error: 'Error: too early' }]);
  expect([shouldFail(document, 'any'), check.conclusion]).toEqual([false, 'neutral']);
  expect(check.title).toBe('Passed, but a new or edited test failed when repeated');
  expect(check.summary).toContain(said);
});

test('a repeat that cannot run is a note, and calls no test steady', async () => {
  const { document } = await repeated(ADDED, () => ({ instead: { problem: { kind: 'too-slow', minutes: 3 } } }));
  expect([document.repeatedTests, document.notes]).toEqual([undefined, [expect.stringContaining('were not repeated')]]);
});
