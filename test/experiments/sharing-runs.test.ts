// How several tests and causes share runs, and what the runs do to the grouping.
import { describe, expect, test } from 'vitest';
import { say } from '../../src/messages/message.ts';
import { notFound } from '../support/captures.ts';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';

const NAMES = ['alpha', 'beta', 'gamma'];
const source = (name) => `src/${name}.js`;
const specOf = (name) => `tests/${name}.spec.js`;
const FILES = Object.fromEntries(
  NAMES.flatMap((name) => [
    [source(name), `export function ${name}() {\n  return 1 + 1;\n}\n`],
    [
      specOf(name),
      `import { expect, test } from '@playwright/test';\nimport { ${name} } from '../${source(name)}';\n\ntest('${name}', () => {\n  expect(${name}()).toBe(2);\n});\n`,
    ],
  ]),
);
const broken = (name) => ({ [source(name)]: ['1 + 1', '1 - 1'] });
const isBroken = (files, name) => files[source(name)].includes('1 - 1');
const result = (name, fails, error = notToBe(`all of ${name}`, `no ${name}`)) => ({
  file: specOf(name),
  title: name,
  retries: 1,
  ...(fails && { error, at: `${specOf(name)}:5` }),
});
const eachAlone = (files) => NAMES.map((name) => result(name, isBroken(files, name)));
const titlesIn = ({ test, others }) => [test, ...others].map(({ title }) => title);
const summaryOf = ({ tests, fromChange, suspects }) => ({
  tests: tests.map(({ title }) => title).sort(),
  fromChange,
  confirmed: suspects.filter(({ grade }) => grade === 'confirmed').map(({ file }) => file),
});
const causesIn = ({ clusters }) => clusters.map(summaryOf).sort((a, b) => a.tests[0].localeCompare(b.tests[0]));

async function prove(repository, script, { onCI = script(repository.filesAt(), {}), wrap = (runner) => runner } = {}) {
  const runner = scriptedRunner(repository, script);
  return { ...(await triageTests(onCI, { repository, testRunner: wrap(runner) })), runs: runner.runs };
}

const withBudget = (most) => (runner) => ({
  run: async (run) => (runner.runs.length < most ? runner.run(run) : { stop: say.experiments.overBudget(10) }),
});

describe('three causes, of which the base has one', () => {
  function scene() {
    const repository = memoryRepository(FILES);
    const base = repository.commitOnBase('Old fault', broken('gamma'));
    repository.commit('Tidy alpha', broken('alpha'));
    repository.commit('Tidy beta', broken('beta'));
    return { repository, base };
  }

  test('one run on the base serves all', async () => {
    const { repository, base } = scene();
    const document = await prove(repository, eachAlone);
    expect(causesIn(document)).toEqual([
      { tests: ['alpha'], fromChange: true, confirmed: [source('alpha')] },
      { tests: ['beta'], fromChange: true, confirmed: [source('beta')] },
      { tests: ['gamma'], fromChange: false, confirmed: [] },
    ]);
    expect(document.runs.filter(({ commit }) => commit === base).map((run) => titlesIn(run).sort())).toEqual([NAMES]);
    expect(document.runs.length).toBeLessThanOrEqual(5);
  });

  test('a budget of two runs says whose each is', async () => {
    const document = await prove(scene().repository, eachAlone, { wrap: withBudget(2) });
    expect(causesIn(document).map(({ fromChange, confirmed }) => [fromChange, confirmed])).toEqual([
      [true, []],
      [true, []],
      [false, []],
    ]);
    expect(document.notes.join()).toContain('budget');
  });
});

test('causes that one revert cures become one, in three runs', async () => {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', broken('alpha'));
  const script = (files) => NAMES.map((name) => result(name, isBroken(files, 'alpha')));
  expect((await triageTests(script(repository.filesAt()), { repository })).clusters.length).toBeGreaterThan(1);
  const document = await prove(repository, script);
  expect(causesIn(document)).toEqual([{ tests: NAMES, fromChange: true, confirmed: [source('alpha')] }]);
  expect(document.runs).toHaveLength(3);
});

describe('tests that the rules put in one cause', () => {
  const USES_ALPHA = `import { expect, test } from '@playwright/test';\nimport { alpha } from '../src/alpha.js';\n\ntest('beta', () => {\n  expect(alpha() * 2).toBe(4);\n});\n`;
  const files = { ...FILES, [specOf('beta')]: USES_ALPHA, 'limit.txt': '1\n' };
  const thrown = (name, fails) => ({
    ...result(name, fails, 'RangeError: too small'),
    at: [`${source('alpha')}:2`, `${specOf(name)}:5`],
  });

  test('one that the revert does not cure gets a cause of its own', async () => {
    const repository = memoryRepository(files);
    repository.commit('Tidy', broken('alpha'));
    repository.commit('Raise the limit', { 'limit.txt': '9\n' });
    const script = (state) => [thrown('alpha', isBroken(state, 'alpha')), thrown('beta', state['limit.txt'] === '9\n')];
    expect((await triageTests(script(repository.filesAt()), { repository })).clusters).toHaveLength(1);
    expect(causesIn(await prove(repository, script))).toEqual([
      { tests: ['alpha'], fromChange: true, confirmed: [source('alpha')] },
      { tests: ['beta'], fromChange: true, confirmed: ['limit.txt'] },
    ]);
  });

  test.each(['alpha', 'beta'])('when the base fails only %s, the other is not cleared with it', async (old) => {
    const repository = memoryRepository(files);
    repository.commit('Tidy', broken('alpha'));
    const script = (state) => ['alpha', 'beta'].map((name) => thrown(name, name === old || isBroken(state, 'alpha')));
    expect(causesIn(await prove(repository, script)).map(({ tests, fromChange }) => [tests, fromChange])).toEqual([
      [['alpha'], old !== 'alpha'],
      [['beta'], old !== 'beta'],
    ]);
  });
});

test('a base on which the tests that had passed fail too clears nothing', async () => {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', broken('alpha'));
  const neverBuilt = () => NAMES.map((name) => result(name, true));
  const { clusters } = await prove(repository, neverBuilt, { onCI: eachAlone(repository.filesAt()) });
  expect(clusters).toMatchObject([
    { fromChange: null, experiments: { summary: expect.stringContaining('tests that had passed fail there too') } },
  ]);
});

describe('a failure that passes alone', () => {
  function scene() {
    const repository = memoryRepository(FILES);
    const commit = repository.commit('Tidy', broken('alpha'));
    const error = 'Error: browser.newContext: Target page, context or browser has been closed';
    // The first file passes, and leaves things broken for the second.
    const script = (files, run) => {
      const followsAlpha = !run.test || titlesIn(run).includes('alpha');
      return [result('alpha', false), result('beta', followsAlpha && isBroken(files, 'alpha'), error), result('gamma')];
    };
    return { repository, commit, script };
  }

  test('is run after the files before it, and not those after it', async () => {
    const { repository, commit, script } = scene();
    const { clusters, runs } = await prove(repository, script);
    expect(clusters).toMatchObject([{ fromChange: true, suspects: [{ commit, grade: 'confirmed' }] }]);
    expect(clusters[0].experiments.summary).toContain('head after the files before it: fails');
    expect(titlesIn(runs.at(-1))).toEqual(['beta', 'alpha']);
  });

  test('does not clear the change before that', async () => {
    const { repository, script } = scene();
    expect((await prove(repository, script, { wrap: withBudget(1) })).clusters).toMatchObject([{ fromChange: null }]);
  });
});

test('when no revert passes, the commit that bisection found is named', async () => {
  const repository = memoryRepository(FILES);
  repository.commit('Respace', { [source('alpha')]: ['1 + 1', '1 + 1 + 0'] });
  const commit = repository.commit('Add a switch', { 'switch.txt': 'on\n' });
  repository.commit('Notes', { 'notes.txt': 'a\n' });
  const script = (files, { edits }) =>
    edits?.size ? { problem: { kind: 'set-up-failed', output: '' } } : [result('alpha', 'switch.txt' in files)];
  expect((await prove(repository, script)).clusters).toMatchObject([
    { rule: 'passes-on-base', fromChange: true, suspects: [{ commit, file: 'switch.txt', grade: 'possible' }] },
  ]);
});

describe('against a deployed preview', () => {
  const notComparable = say.experiments.remoteServer('`preview.example.invalid`');
  const wrap = (runner) => ({ run: async (run) => ({ ...(await runner.run(run)), notComparable }) });

  test.each([
    ['passes', () => false, { verdict: 'flake', rule: 'does-not-repeat' }],
    ['comes and goes', (repeat) => repeat % 2 === 1, { verdict: 'flake', rule: 'does-not-repeat' }],
    ['fails', () => true, { verdict: 'regression', decidedBy: 'rules' }],
  ])('a test that %s is run again on head only, and the change is not cleared', async (_, fails, expected) => {
    const repository = memoryRepository(FILES);
    const head = repository.commit('Tidy', broken('beta'));
    const script = (_files, { repeat }) => [result('alpha'), result('beta', fails(repeat))];
    const { clusters, notes, runs } = await prove(repository, script, { onCI: eachAlone(repository.filesAt()), wrap });
    expect(clusters).toMatchObject([{ ...expected, fromChange: null }]);
    expect(notes.join()).toContain('preview.example.invalid');
    expect(runs.filter(({ commit, edits, scope }) => commit !== head || edits.size || scope !== 'test')).toEqual([]);
  });
});

describe('texts that one commit rewords', () => {
  const view = (...texts) => texts.map((text, at) => `export const part${at} = () => '<h1>${text}</h1>';\n`).join('\n');
  const spec = (text) =>
    `test('${text}', async ({ page }) => {\n  await expect(page.getByText('${text}')).toBeVisible();\n});\n`;
  const seeks = (text, fails) => ({
    ...result(text, fails, notFound(`getByText('${text}')`)),
    ...(fails && { at: `${specOf(text)}:2` }),
  });

  // A word that is gone from the whole file would be taken for a rename, and undone everywhere at once.
  const UNTOUCHED = 'Past loans';

  function reworded(texts, tested) {
    const repository = memoryRepository({
      'src/view.js': view(...texts, UNTOUCHED),
      ...Object.fromEntries(tested.map((text) => [specOf(text), spec(text)])),
    });
    repository.commit('Say bookings, not loans', {
      'src/view.js': view(...texts.map((text) => text.replace('loans', 'bookings')), UNTOUCHED),
    });
    return repository;
  }

  test('stay one cause, with each hunk confirmed by its own test', async () => {
    const texts = ['Open loans', 'Renew all loans'];
    const script = (files) => texts.map((text) => seeks(text, !files['src/view.js'].includes(text)));
    const { clusters } = await prove(reworded(texts, texts), script);
    expect(clusters).toMatchObject([{ verdict: 'drift', suspects: [{ grade: 'confirmed' }, { grade: 'confirmed' }] }]);
    expect(clusters[0].suspects.map(({ lines }) => lines[0]).sort()).toEqual([1, 3]);
    expect(clusters[0].experiments.summary).toMatch(/loans` without `src\/view\.js:\d`: passes/);
    // Head, the base and two reverts, though the first revert is told for both tests.
    expect(clusters[0].experiments).toMatchObject({ runs: 4, summary: expect.stringMatching(/^4 runs/) });
  });

  test.each([0, 1, 2])('a text that three hunks had is found in hunk %i without a bisection', async (at) => {
    const text = 'Open loans';
    const script = (files) => [seeks(text, !files['src/view.js'].includes(`part${at} = () => '<h1>${text}`))];
    const { clusters, runs } = await prove(reworded([text, text, text], [text]), script);
    expect(clusters).toMatchObject([{ suspects: [{ grade: 'confirmed', lines: [2 * at + 1, 2 * at + 1] }] }]);
    expect(runs.every(({ edits }) => ([...edits.values()][0]?.match(/Open loans/g)?.length ?? 1) === 1)).toBe(true);
  });
});
