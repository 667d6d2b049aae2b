// What experiments conclude, on a repository in memory and a scripted runner.
import { describe, expect, test } from 'vitest';
import { say } from '../../src/messages/message.ts';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';
import { APP, BREAK, FAILED, FILES, PASSED, SPEC, spec } from '../triage/shapes.ts';

const SHAPES =
  'export function area(width, height) {\n  return scale(width * height);\n}\n\n// One.\n// Two.\n\nfunction scale(size) {\n  return size;\n}\n';

const shapes = (files = {}) => memoryRepository({ ...FILES, [APP]: SHAPES, ...files });

/** The app's `area` in that state of the repository. */
const areaIn = (files) =>
  new Function('readFileSync', `${files[APP].replace(/^import .*|^export /gm, '')}\nreturn area;`)(
    (path) => files[path],
  );

/** A test with one `toBe`, on what `measure` gives. */
function checked(measure, expected, { file = SPEC, title = 'measures', line = 5 } = {}) {
  const entry = { file, title, at: `${file}:${line}`, retries: 1 };
  try {
    const received = measure();
    return received === expected ? entry : { ...entry, error: notToBe(expected, received) };
  } catch (error) {
    return { ...entry, error: String(error) };
  }
}

function measures(files) {
  try {
    const area = areaIn(files);
    return [checked(() => area(2, 3), 6)];
  } catch (error) {
    return { errors: [{ error: String(error), at: `${APP}:1` }] };
  }
}

/** `onCI` is the failed run, which by default is what the script says of head. */
const prove = (repository, script = measures, onCI = script(repository.filesAt(), { scope: 'suite' })) =>
  triageTests(onCI, { repository, testRunner: scriptedRunner(repository, script) });

test('a revert that passes confirms the hunk', async () => {
  const repo = shapes();
  const commit = repo.commit('Tidy', BREAK);
  expect((await prove(repo)).clusters).toMatchObject([
    {
      rule: 'confirmed-by-revert',
      decidedBy: 'experiment',
      fromChange: true,
      suspects: [{ commit, grade: 'confirmed', lines: [2, 2] }],
      experiments: { summary: '3 runs. Head: fails; base: passes; without `src/shapes.js:2`: passes.' },
    },
  ]);
});

test.each(['const tall = 4;', 'const { tall } = { tall: 4 };', 'const [tall] = [4];'])(
  'the new value that a confirmed line uses is listed too: %s',
  async (definition) => {
    const body = (...lines) => `export function area(width, height) {\n${lines.join('\n\n  // Next.\n')}\n}\n`;
    const repo = shapes({ [APP]: body('', '  const wide = width;', '  return wide * height;') });
    const after = body(`  ${definition}`, '  const wide = width + tall - tall;', '  return wide * tall;');
    repo.commit('Tidy', { [APP]: after });
    const [{ suspects }] = (await prove(repo)).clusters;
    expect(suspects.map(({ lines, grade }) => [lines[0], grade === 'confirmed']).sort()).toEqual([
      [2, false],
      [8, true],
    ]);
  },
);

test('a run in which the same assertion receives another value is unresolved, and gives that value', async () => {
  const repo = shapes({ [APP]: SHAPES.replace('return size;', 'return size * 2;') });
  repo.commit('Tidy', BREAK);
  const [{ experiments }] = (await prove(repo)).clusters;
  expect(experiments.summary).toContain('base: unresolved (the test received `12`)');
});

test('the evidence speaks of no baseline where only an experiment ran the base', async () => {
  const repo = shapes();
  repo.commit('Tidy', BREAK);
  const [{ onBase, evidence }] = (await prove(repo)).clusters;
  expect(onBase).toBe('passes');
  expect(evidence.map(({ kind }) => kind)).not.toContain('baseline');
});

test('a race that only the change has is told by counts', async () => {
  const repo = shapes();
  repo.commit('Tidy', BREAK);
  const everyOtherTime = (files, { repeat }) => (repeat % 2 ? [PASSED] : measures(files));
  const onCI = [{ ...FAILED, outcome: 'flaky' }];
  expect((await prove(repo, everyOtherTime, onCI)).clusters).toMatchObject([
    {
      rule: 'flakes-only-on-head',
      verdict: 'flake',
      fromChange: true,
      experiments: { summary: '4 runs. Head: 3 of 5 fail; base: 0 of 5 fail; base: 0 of 5 fail; head: 3 of 5 fail.' },
    },
  ]);
});

test('a failure that comes and goes on the base too is not from the change', async () => {
  const repo = shapes();
  repo.commit('Scale', { [APP]: ['return size;', 'return size * 1;'] });
  const everyOtherTime = (_, { repeat }) => [repeat % 2 ? PASSED : FAILED];
  expect((await prove(repo, everyOtherTime, [{ ...FAILED, outcome: 'flaky' }])).clusters).toMatchObject([
    { rule: 'flakes-on-both', verdict: 'flake', fromChange: false, suspects: [] },
  ]);
});

test.each([
  [1, { rule: 'worse-on-head', verdict: 'unknown', fromChange: null, leads: [{ file: APP }] }],
  [3, { rule: 'flakes-on-both', verdict: 'flake', fromChange: false }],
])('five failures of five on head, against %i on the base', async (onBase, expected) => {
  const repo = shapes();
  repo.commit('Tidy', BREAK);
  const script = (files, { repeat }) => (repeat < onBase ? [FAILED] : measures(files));
  expect((await prove(repo, script, [{ ...FAILED, outcome: 'flaky' }])).clusters).toMatchObject([expected]);
});

test('the same failure on the base clears a hunk that the rules gave as a lead', async () => {
  const repository = shapes({ [APP]: SHAPES.replace('*', '+') });
  repository.commit('Scale', { [APP]: ['return size;', 'return size * 1;'] });
  expect((await triageTests([FAILED], { repository })).clusters).toMatchObject([
    { fromChange: null, leads: [{ file: APP }] },
  ]);
  expect((await prove(repository)).clusters).toMatchObject([
    { rule: 'same-on-base', decidedBy: 'experiment', fromChange: false, suspects: [], experiments: { runs: 2 } },
  ]);
});

test('bisection finds a fault that no rule sees, past a commit that does not load', async () => {
  const reads =
    "import { readFileSync } from 'node:fs';\nexport const area = (width, height) => width * height * Number(readFileSync('unit.txt', 'utf8'));\n";
  const repo = shapes({ [APP]: reads, 'unit.txt': '1\n' });
  repo.commit('Notes', { 'a.txt': 'a\n' });
  repo.commit('Break the syntax', { [APP]: ['export const', 'export cnost'] });
  repo.commit('Mend it', { [APP]: ['export cnost', 'export const'] });
  const commit = repo.commit('More notes', { 'b.txt': 'b\n', 'unit.txt': '2\n' });
  const [cluster] = (await prove(repo)).clusters;
  expect(cluster).toMatchObject({ fromChange: true, suspects: [{ commit, file: 'unit.txt', grade: 'confirmed' }] });
  expect(cluster.experiments.summary).toContain('unresolved');
});

test('two hunks that must be undone together are both confirmed', async () => {
  const repo = shapes();
  repo.commit('Rename', {
    [APP]: SHAPES.replace('scale(width * height)', 'grow(width * height)').replace(
      'scale(size) {\n  return size;',
      'grow(size) {\n  return size + 1;',
    ),
  });
  expect((await prove(repo)).clusters[0].suspects.map(({ grade }) => grade)).toEqual(['confirmed', 'confirmed']);
});

test('of hunks that only pass when all are undone, an import is named last', async () => {
  const view = (imports, tag) => `// A view.\n${imports}\nexport const view = (\n  <${tag}>\n    Go\n  </${tag}>\n);\n`;
  const [before, after] = [view('', 'a'), view("import { Go } from './go.jsx';\n", 'Go')];
  const repo = shapes({ 'src/view.jsx': before, 'src/go.jsx': 'export const Go = () => null;\n' });
  repo.commit('Tidy', { 'src/view.jsx': after });
  const broken = { errors: [{ error: 'SyntaxError: Unexpected token', at: 'src/view.jsx:1' }] };
  const script = (files) => ({ [before]: [PASSED], [after]: [FAILED] })[files['src/view.jsx']] ?? broken;
  const [{ suspects }] = (await prove(repo, script)).clusters;
  expect(suspects.map(({ grade, lines }) => `${grade} ${lines[0]}`)).toEqual([
    'confirmed 5',
    'confirmed 7',
    'confirmed 2',
  ]);
});

test('where no revert can be run, a pass on the base still ties the failure to the change, and confirms no hunk', async () => {
  const repo = shapes();
  const commit = repo.commit('Tidy', BREAK);
  const script = (files, { edits }) =>
    edits?.size ? { problem: { kind: 'set-up-failed', output: '' } } : measures(files);
  expect((await prove(repo, script)).clusters).toMatchObject([
    { rule: 'passes-on-base', fromChange: true, suspects: [{ commit, grade: 'possible' }] },
  ]);
});

describe('a new test is run on the old app', () => {
  const file = 'tests/square.spec.js';
  function withNewTest(repo, measure, expected) {
    repo.commit('Cover squares', { [file]: spec("test('squares', () => {\n  expect(area(3, 3)).toBe(9);\n});") });
    return (files) =>
      file in files ? [checked(() => measure(areaIn(files)), expected, { file, title: 'squares' })] : [];
  }

  test('a pass there shows a regression', async () => {
    const repo = shapes();
    const script = withNewTest(repo, (area) => area(3, 3), 9);
    const commit = repo.commit('Tidy', BREAK);
    expect((await prove(repo, script)).clusters).toMatchObject([
      { verdict: 'regression', suspects: [{ commit, grade: 'confirmed' }] },
    ]);
  });

  test('the same failure there is no evidence against the test when the change edits what it tests', async () => {
    const repo = shapes();
    const script = withNewTest(repo, (area) => area(-3, 3), 9);
    repo.commit('Rename and allow negative sides', { [APP]: ['return size;', 'return Math.ceil(size);'] });
    const [cluster] = (await prove(repo, script)).clusters;
    expect(cluster).toMatchObject({ verdict: 'regression', fromChange: true, rule: 'new-test-fails-on-base' });
    expect(cluster.suspects.map((suspect) => suspect.file)).toEqual([APP, file]);
  });

  test('it is when the change edits nothing else', async () => {
    const repo = shapes();
    const script = withNewTest(repo, (area) => area(3, 3), 10);
    expect((await prove(repo, script)).clusters).toMatchObject([
      { verdict: 'test-bug', fromChange: true, rule: 'new-test-fails-on-base', onBase: 'unknown' },
    ]);
  });
});

test('a failure that does not repeat is not searched for, and does not clear a suspect', async () => {
  const repo = shapes();
  repo.commit('Scale', { [APP]: ['return size;', 'return size * (process.env.ONLY_ON_CI ?? 1);'] });
  const [cluster] = (await prove(repo, measures, [{ ...FAILED, error: notToBe(6, 12) }])).clusters;
  expect(cluster).toMatchObject({ rule: 'does-not-repeat', fromChange: null });
  expect(cluster.experiments.summary).not.toMatch(/base|without/);
});

test('once the runner stops, it is not asked again, its reason is noted, and the rules stand', async () => {
  const repository = shapes();
  repository.commit('Tidy', BREAK);
  const testRunner = scriptedRunner(repository, () => ({ stop: say.experiments.overBudget(5) }));
  expect(await triageTests([FAILED], { repository, testRunner })).toMatchObject({
    notes: [expect.stringContaining('budget of 5 min')],
    clusters: [{ decidedBy: 'rules', fromChange: null, suspects: [], leads: [{ file: APP }] }],
  });
  expect(testRunner.runs).toHaveLength(1);
});

describe('a server that does not start', () => {
  const errors = [{ error: 'Error: Process from config.webServer was not able to start. Exit code: 1' }];
  const saying = (line) => ({ errors, output: `[WebServer] ${line}\n[WebServer] npm error code 1\n` });

  test.each([
    ['Error: no settings file', false, 'base: fails'],
    ['Error: no such table', null, 'base: unresolved (the server did not start: `Error: no such table`)'],
  ])('on a base that says "%s", fromChange is %s', async (onBase, fromChange, said) => {
    const repository = shapes();
    repository.commit('Tidy', BREAK);
    const script = (files) => saying(files[APP] === SHAPES ? onBase : 'Error: no settings file');
    const { clusters } = await triageTests([], { errors, repository, testRunner: scriptedRunner(repository, script) });
    expect(clusters).toMatchObject([{ fromChange, experiments: { summary: expect.stringContaining(said) } }]);
  });
});

test('a file in Git LFS is taken whole from the base, since its pointer is not its content', async () => {
  const pointer = (digit) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 3\n`;
  const repo = shapes({ 'unit.bin': pointer('1') });
  repo.commit('New unit', { 'unit.bin': pointer('2') });
  const script = (files, { edits }) => [files['unit.bin'] === pointer('1') && !edits?.size ? PASSED : FAILED];
  expect((await prove(repo, script)).clusters).toMatchObject([
    { suspects: [{ file: 'unit.bin', grade: 'confirmed' }] },
  ]);
});
