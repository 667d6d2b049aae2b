// A model may overrule a guess, and nothing else.
import { describe, expect, test } from 'vitest';
import { shouldFail } from '../../src/document/fail-on.ts';
import { VERDICTS } from '../../src/domain/verdict.ts';
import { renderCheck } from '../../src/outputs/check.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';
import { REPLY } from './scene.ts';
import { askAbout, binFile, FAILED, FAULTY, onBase, PASSED, PICK, SPEC, warehouse } from './warehouse.ts';

const repository = warehouse();
const THROWN = { ...FAILED, error: 'RangeError: no such size', at: [`${binFile(1)}:3`, `${SPEC}:5`] };
const top = (document) => renderMarkdown(document, {}, { maxBytes: 60_000 }).split('<details>')[0];
const filesOf = (hunks) => hunks.map(({ file }) => file);

describe('its hunks', () => {
  test("are leads while the cause is undecided, and the rules' best stays listed", async () => {
    const [alone] = (await triageTests([FAILED], { repository })).clusters;
    const suspects = [PICK, { ...PICK, file: binFile(5), line: 3 }, { ...PICK, file: binFile(4), line: 3 }];
    const { cluster } = await askAbout(repository, { suspects });
    expect(alone.leads[0].file).not.toBe(FAULTY);
    expect(cluster).toMatchObject({ fromChange: null, suspects: [] });
    expect(cluster.leads).toEqual([
      expect.objectContaining({
        file: FAULTY,
        commitSubject: 'Tidy the shelf',
        grade: 'possible',
        pickedBy: 'model',
        reason: 'A model chose it. The shelf shrank.',
      }),
      expect.objectContaining({ file: binFile(5), pickedBy: 'model' }),
      alone.leads[0],
    ]);
  });

  test('are suspects once the change is at fault, and hide no hunk that the failure names', async () => {
    const { cluster, document } = await askAbout(repository, { suspects: [PICK] }, { tests: [THROWN] });
    expect(cluster.suspects.slice(0, 2)).toMatchObject([
      { file: FAULTY, grade: 'possible', pickedBy: 'model' },
      { file: binFile(1), grade: 'likely' },
    ]);
    expect(top(document)).toMatch(/Possible cause:.*src\/stock\.js.*A model chose it.*Likely cause:.*bin1\.js/s);
  });

  test('point into a long hunk', async () => {
    const long = warehouse();
    long.commit('Add rates', { 'src/rates.js': Array.from({ length: 200 }, (_, n) => `rate(${n + 1});\n`).join('') });
    const { cluster } = await askAbout(long, { suspects: [{ ...PICK, file: 'src/rates.js', line: 150 }] });
    expect(cluster.leads[0]).toMatchObject({ lines: [138, 161], diff: expect.stringContaining('rate(150)') });
  });
});

describe('its verdict', () => {
  test('replaces a guess under its own name, and frees no patch of the test', async () => {
    const codeDiffs = [{ file: SPEC, diff: '@@\n-  expect(fits()).toBe(true);\n+  expect(fits()).toBe(false);\n' }];
    const { cluster, document } = await askAbout(repository, { verdict: 'drift', codeDiffs }, { tests: [THROWN] });
    expect(cluster).toMatchObject({
      verdict: 'drift',
      decidedBy: 'model',
      fromChange: true,
      diagnosis: { rulesVerdict: 'regression', codeDiffs: [] },
    });
    expect(cluster.fix).toBeUndefined();
    expect(top(document)).toMatch(/🔴 Needs a fix.*🔴 Stale test, says a model/s);
  });

  test.each([
    ['a result on the base', [FAILED], onBase(repository, FAILED)],
    ["the author's tag", [{ ...FAILED, error: 'Error: [INFRASTRUCTURE] no key' }], {}],
  ])('never replaces %s', async (_, tests, inputs) => {
    const [alone] = (await triageTests(tests, { repository, ...inputs })).clusters;
    const { cluster } = await askAbout(repository, { verdict: 'test-bug', suspects: [PICK] }, { tests, ...inputs });
    expect(cluster.diagnosis.analysisMode).toBe('single');
    expect({ ...cluster, diagnosis: 0, category: 0 }).toEqual({ ...alone, diagnosis: 0, category: 0 });
  });

  test.each(VERDICTS)('%s changes no headline, check or exit code', async (verdict) => {
    const outcomeOf = (document) => {
      const { title, conclusion } = renderCheck(document, {});
      return [title, conclusion, shouldFail(document, 'change'), document.clusters[0].fromChange];
    };
    for (const tests of [[FAILED], [THROWN]]) {
      const { document } = await askAbout(repository, { verdict, confidence: 1, suspects: [PICK] }, { tests });
      expect(outcomeOf(document)).toEqual(outcomeOf(await triageTests(tests, { repository })));
    }
  });
});

describe('with proof', () => {
  const WRONG = { file: binFile(5), line: 3, reason: 'The bin grew.' };
  const patch = (to) => [{ file: FAULTY, diff: `@@\n-  return 3;\n+  return ${to};\n` }];

  async function proved(
    answer,
    { script = (files) => [files[FAULTY].includes('30') ? PASSED : FAILED], ...inputs } = {},
  ) {
    const testRunner = scriptedRunner(repository, script);
    const result = await askAbout(repository, answer, { testRunner, ...inputs });
    expect(result.prompts).toHaveLength(1);
    return { ...result, edited: testRunner.runs.flatMap(({ edits }) => [...edits.keys()]) };
  }

  test('its hunk is reverted first, and its patch is run', async () => {
    const { cluster, edited, document } = await proved({ suspects: [PICK], codeDiffs: patch(300) });
    expect(edited[0]).toBe(FAULTY);
    expect(cluster).toMatchObject({
      decidedBy: 'experiment',
      suspects: [{ file: FAULTY, grade: 'confirmed' }],
      diagnosis: { rootCause: REPLY.rootCause, codeDiffs: [{ file: FAULTY, verified: true }] },
    });
    expect(renderMarkdown(document, {}, { maxBytes: 60_000 })).toMatch(/proposal for `src\/stock.js`, verified/);
  });

  test('a patch that does not help is withdrawn, and one that was not run is not verified', async () => {
    const { cluster, notes } = await proved({ suspects: [PICK], codeDiffs: patch(4) });
    expect([cluster.diagnosis.codeDiffs, notes]).toEqual([[], expect.stringContaining('a test still failed')]);
    const untried = await askAbout(repository, { suspects: [PICK], codeDiffs: patch(300) });
    expect(untried.cluster.diagnosis.codeDiffs).toMatchObject([{ verified: false }]);
  });

  test('a pass verifies nothing where the test also passes without the patch', async () => {
    const script = (_, { scope }) => [scope === 'test' ? PASSED : FAILED];
    const answer = { suspects: [PICK], codeDiffs: patch(300) };
    const { cluster } = await proved(answer, { script, tests: [THROWN] });
    expect(cluster.diagnosis.codeDiffs).toMatchObject([{ verified: false }]);
  });

  test('prose about a hunk that was not the cause is set aside', async () => {
    const { cluster, edited, notes } = await proved({ verdict: 'drift', suspects: [WRONG] });
    expect(edited[0]).toBe(WRONG.file);
    expect([cluster.verdict, filesOf(cluster.suspects)]).toEqual(['regression', [FAULTY]]);
    expect(cluster.diagnosis).toMatchObject({ analysisMode: 'fallback', rootCause: expect.stringContaining(FAULTY) });
    expect(notes).toContain('did not bear out');
  });

  test('if its second hunk is the cause, its reason for that one is the account', async () => {
    const { cluster } = await proved({ suspects: [WRONG, PICK] });
    expect(cluster.diagnosis).toMatchObject({ analysisMode: 'single', rootCause: PICK.reason });
  });

  test('a hunk that the failure names is proved first, and the model explains only that', async () => {
    const script = (files) => [files[binFile(1)].includes('100') ? PASSED : THROWN];
    const { cluster, prompts } = await proved({ suspects: [PICK] }, { script, tests: [THROWN] });
    expect(prompts[0]).toMatch(/is final/);
    expect(prompts[0]).toContain(`${binFile(1)}:3 (confirmed`);
    expect(prompts[0]).not.toContain(FAULTY);
    expect(filesOf(cluster.suspects)).toEqual([binFile(1)]);
  });
});
