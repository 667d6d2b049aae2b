import { describe, expect, test } from 'vitest';
import { memoryFile, memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageReports, triageTests } from '../support/triage.ts';
import { APP, BREAK, FAILED, FILES, SHAPES, SPEC, spec } from './shapes.ts';

const shapes = (files = {}) => memoryRepository({ ...FILES, ...files });
const clustersOf = async (repository, tests = [FAILED], inputs = {}) =>
  (await triageTests(tests, { repository, ...inputs })).clusters;

describe('a baseline', () => {
  test('clears the same failure, as a report or as a stored document, and names the commit before it as context', async () => {
    const repo = shapes();
    const older = repo.commitOnBase('Simplify', BREAK);
    repo.commit('Swap', { [APP]: ['width + height', 'height + width + 0'] });
    const report = memoryReport([FAILED], { files: FILES });
    const stored = memoryFile('triage.json', JSON.stringify(await triageReports([report])));
    for (const baseline of [report, stored]) {
      expect(await clustersOf(repo, [FAILED], { baseline: [baseline] })).toMatchObject([
        { fromChange: false, onBase: 'fails', suspects: [], context: { commit: older, file: APP } },
      ]);
    }
  });

  test('does not clear the same test when it fails in another way', async () => {
    const repo = shapes({ [APP]: SHAPES.replace('*', '+') });
    const commit = repo.commit('Adjust', { [APP]: ['+', '-'] });
    const baseline = [memoryReport([FAILED], { files: FILES })];
    expect(await clustersOf(repo, [{ ...FAILED, error: notToBe(6, -1) }], { baseline })).toMatchObject([
      { fromChange: null, leads: [{ commit }] },
    ]);
  });
});

describe('the commit', () => {
  test('is the one that wrote the fault, not one that moved, re-wrapped or renamed it later', async () => {
    const repo = shapes({
      [APP]: `${SHAPES}\nexport const UNITS = ['millimetres', 'centimetres', 'metres', 'kilometres'];\n`,
    });
    const commit = repo.commit('Tidy', { [APP]: ['width * height;', 'Math.abs(width + height);'] });
    repo.commit('Wrap', { [APP]: ['Math.abs(width + height);', 'Math.abs(\n    width + height\n  );'] });
    repo.commit('Explain', { [APP]: ['export function', '// Flat shapes.\n\nexport function'] });
    expect((await clustersOf(repo))[0].leads[0]).toMatchObject({ commit, file: APP });
  });

  test('keeps its cluster id after another push moves the hunk', async () => {
    const repo = shapes();
    repo.commit('Tidy', BREAK);
    const [first] = await clustersOf(repo);
    repo.commit('Explain', { [APP]: ['export', '// Flat shapes.\n\nexport'], [SPEC]: ['test(', '\ntest('] });
    const [second] = await clustersOf(repo, [{ ...FAILED, at: `${SPEC}:6` }]);
    expect(second.leads[0].lines).not.toEqual(first.leads[0].lines);
    expect(second.id).toBe(first.id);
  });
});

test('a file with the same name on another code path is no suspect', async () => {
  const repo = shapes({
    [APP]: SHAPES.replace('*', '+'),
    'tools/shapes.js': SHAPES,
    'tools/run.js': "import { area } from './shapes.js';\n",
  });
  repo.commit('Adjust the tool', { 'tools/shapes.js': ['*', '/'] });
  expect(await clustersOf(repo)).toMatchObject([
    { fromChange: null, suspects: [], leads: [{ reason: expect.stringMatching(/^No known step/) }] },
  ]);
});

test('a mass failure is reported once, is not taken for an outage, and leaves a second cause alone', async () => {
  const many =
    "for (let side = 1; side <= 6; side++) {\n  test('measures ' + side, () => {\n    expect(area(side, 1)).toBe(side);\n  });\n}";
  const repo = shapes({
    [SPEC]: spec(`${many}\n\ntest('loads', () => {\n  throw new Error('[INFRASTRUCTURE] No licence server');\n});`),
  });
  repo.commit('Guard', { [APP]: ['width * height', 'width.value.length * height'] });
  const error = "TypeError: Cannot read properties of undefined (reading 'length')";
  const clusters = await clustersOf(repo, [
    ...[1, 2, 3, 4, 5, 6].map((side) => ({
      file: SPEC,
      title: `measures ${side}`,
      line: 5,
      error,
      at: [`${APP}:2`, `${SPEC}:6`],
    })),
    { file: SPEC, title: 'loads', error: 'Error: [INFRASTRUCTURE] No licence server', at: `${SPEC}:11` },
  ]);
  expect(clusters).toMatchObject([
    { verdict: 'regression', suspects: [{ grade: 'likely' }] },
    { verdict: 'infrastructure', rule: 'author-tag' },
  ]);
  expect(clusters[0].tests).toHaveLength(6);
  expect(clusters[0].evidence.map(({ kind }) => kind)).toContain('spread');
});

test("a team's own tag decides, from an annotation and the config at head", async () => {
  const repo = shapes({ '.github/faultline.yml': 'tags:\n  VENDOR: environment\n' });
  repo.commit('Describe', { 'README.md': 'Shapes\n' });
  expect(
    await clustersOf(repo, [{ ...FAILED, annotations: [{ type: 'note', description: '[VENDOR]' }] }]),
  ).toMatchObject([{ verdict: 'environment', fromChange: false, rule: 'author-tag' }]);
});

test('a pass on retry is a flake, and is left open when the change alters timing on its path', async () => {
  const racy = "test('races', async () => {\n  await area(1, 1);\n  expect(test.info().retry).toBe(1);\n});";
  const repo = shapes({ [SPEC]: spec(racy) });
  const run = [{ file: SPEC, title: 'races', outcome: 'flaky', error: notToBe(1, 0), at: `${SPEC}:6` }];
  repo.commit('Tidy', { [APP]: ['width * height', 'Math.abs(width * height)'] });
  expect(await clustersOf(repo, run)).toMatchObject([{ verdict: 'flake', fromChange: false, suspects: [] }]);
  repo.commit('Defer', {
    [APP]: ['Math.abs(width * height)', 'new Promise((done) => setTimeout(done, 1, width * height))'],
  });
  expect(await clustersOf(repo, run)).toMatchObject([{ verdict: 'flake', fromChange: null, suspects: [] }]);
});
