import { describe, expect, test } from 'vitest';
import { excerptOf } from '../../src/document/excerpt.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';
import { APP, areaTest, BREAK, FAILED, FILES, PASSED, SHAPES, SPEC, spec } from '../triage/shapes.ts';

async function reachedOnly(onBase?: object) {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', BREAK);
  const baseline = onBase ? [memoryReport([onBase], { files: FILES })] : [];
  return (await triageTests([FAILED], { repository, baseline })).clusters[0];
}

describe('a hunk that the test only reaches', () => {
  test('is a lead, and the summary claims nothing', async () => {
    expect(await reachedOnly()).toMatchObject({
      fromChange: null,
      suspects: [],
      leads: [{ file: APP, lines: [2, 2], grade: 'possible' }],
      diagnosis: { summary: expect.stringMatching(/may be broken.*is not known/) },
    });
  });

  test.each([
    ['has no result', undefined, /^Run the test on the base branch/],
    ['passes', PASSED, /^Revert the hunk at `src\/shapes.js:2`.*`prove`/],
    ['fails otherwise', { ...FAILED, error: notToBe(6, 0) }, /^Mend the failure that this test has on the base/],
  ])('gets the step that would decide when the base %s', async (_, onBase, step) => {
    const { suggestions } = (await reachedOnly(onBase)).diagnosis;
    expect(suggestions[0]).toMatch(step);
    expect(suggestions.join().includes('Run the test on the base')).toBe(onBase === undefined);
  });

  test('is no lead once the base fails in the same way', async () => {
    expect(await reachedOnly(FAILED)).toMatchObject({ fromChange: false, suspects: [], leads: [] });
  });
});

test('a new feature with its own new test names both sides', async () => {
  const repository = memoryRepository(FILES);
  const added = "test('rings', () => {\n  expect(ring(2, 3)).toBe(10);\n});";
  repository.commit('Add perimeters', {
    [APP]: `${SHAPES}\nexport function ring(width, height) {\n  return width + height;\n}\n`,
    [SPEC]: spec(`${areaTest()}\n\n${added}`).replace('{ area }', '{ area, ring }'),
  });
  const failed = { file: SPEC, title: 'rings', error: notToBe(10, 5), at: `${SPEC}:9` };
  const document = await triageTests([failed], { repository });
  const [top] = renderMarkdown(document, {}, { maxBytes: 60_000 }).split('<details>');
  expect(top).toContain('+   return width + height;');
  expect(top).toContain('+   expect(ring(2, 3)).toBe(10);');
  expect(top).toMatch(/\*\*Next:\*\* .*`tests\/shapes.spec.js:9`.*`src\/shapes.js:\d`/);
});

test.each([
  ['its own commit', true],
  ['another commit', false],
])("only a hunk of the same commit is the app's side of an edited test: %s", async (_, isSame) => {
  const repository = memoryRepository(FILES);
  const edit = { [SPEC]: spec(areaTest().replace('area(2, 3)', 'area(2, 3).value.of')) };
  if (!isSame) repository.commit('Tidy', BREAK);
  repository.commit('Read the value', { ...edit, ...(isSame && BREAK) });
  const error = "TypeError: Cannot read properties of undefined (reading 'of')";
  const document = await triageTests([{ ...FAILED, error }], { repository });
  expect(document.clusters[0].verdict).toBe('test-bug');
  expect(renderMarkdown(document, {}, { maxBytes: 60_000 }).includes("The app's side")).toBe(isSame);
});

describe('the quoted lines', () => {
  const quoted = (removed: string[], added: string[], line?: number) =>
    excerptOf({ hunk: { start: 1, removed, added }, links: [{ line }] } as never);
  const steps = Array.from({ length: 30 }, (_, index) => `step${index}();`);

  test('hold the one edit in a block that was indented anew', () => {
    const added = steps.with(20, 'step20(-1);').map((line) => `  ${line}`);
    expect(quoted(steps, added)).toMatch(/^- step20\(\);$.*^\+ +step20\(-1\);$/ms);
  });

  test('skip the imports and comments that a new file starts with', () => {
    const head = Array.from({ length: 10 }, (_, index) => `import a${index} from './a${index}.js';`);
    expect(quoted([], [...head, '// Starts.', 'start();'])).toContain('+ start();');
  });

  test('pair the linked line with the one that it replaces, wherever that was', () => {
    const removed = [...steps, 'const total = price * count;'];
    expect(quoted(removed, ['const total = price + count;'], 1)).toContain('- const total = price * count;');
  });

  test('show where two long lines differ', () => {
    const start = 'word '.repeat(100);
    expect(quoted([`${start}before`], [`${start}after`])).toMatch(/^- ….* before\n\+ ….* after$/);
  });
});
