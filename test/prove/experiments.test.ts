// What experiments conclude, on a repository in memory and a scripted runner.
import { expect, test } from 'vitest';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';

const APP = 'src/shapes.js';
const SPEC = 'tests/shapes.spec.js';
const SHAPES =
  'export function area(width, height) {\n  return scale(width * height);\n}\n\n// One.\n// Two.\n\nfunction scale(size) {\n  return size;\n}\n';
const spec = (body) =>
  `import { expect, test } from '@playwright/test';\nimport { area } from '../src/shapes.js';\n\n${body}\n`;
const AREA_TEST = "test('measures', () => {\n  expect(area(2, 3)).toBe(6);\n});";
const BREAK = { [APP]: ['width * height', 'width + height'] };

const shapes = (files = {}) => memoryRepository({ [APP]: SHAPES, [SPEC]: spec(AREA_TEST), ...files });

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

const measures = (files) => [checked(() => areaIn(files)(2, 3), 6)];

/** `onCI` is the failed run, which by default is what the script says of head. */
const prove = (repository, script = measures, onCI = script(repository.filesAt(), { scope: 'suite' })) =>
  triageTests(onCI, { repository, lab: scriptedRunner(repository, script) });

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

test('a race that only the change has is told by counts', async () => {
  const repo = shapes();
  repo.commit('Tidy', BREAK);
  const everyOtherTime = (files, { repeat }) => (repeat % 2 ? [checked(() => 6, 6)] : measures(files));
  const onCI = [{ ...measures(repo.filesAt())[0], outcome: 'flaky' }];
  expect((await prove(repo, everyOtherTime, onCI)).clusters).toMatchObject([
    {
      rule: 'flakes-only-on-head',
      verdict: 'flake',
      fromChange: true,
      experiments: { summary: '4 runs. Head: 3 of 5 fail; base: 0 of 5 fail; base: 0 of 5 fail; head: 3 of 5 fail.' },
    },
  ]);
});
