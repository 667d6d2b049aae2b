import { describe, expect, it } from 'vitest';
import { countsByRule, figuresOf, gradeRun, missesOf } from '../../eval/grade.mjs';

const tests = (...titles: string[]) => titles.map((title) => ({ file: 'cart.spec.ts', title, project: 'chromium' }));
const hunk = { commit: 'c1', file: 'cart.js', lines: [50, 52] };
const elsewhere = { commit: 'c2', file: 'menu.js', lines: [50, 52] };
const bug = { verdict: 'regression', fromChange: true, ...hunk, tests: tests('adds'), why: 'A wrong sum.' };
const outage = { verdict: 'environment', fromChange: false, tests: tests('pays'), why: 'The bank is down.' };
const cluster = (fields: object) => ({
  rule: 'a-rule',
  verdict: 'unknown',
  fromChange: null,
  tests: tests('adds'),
  ...fields,
});
const figures = (causes: object[], ...clusters: object[]) => figuresOf([gradeRun(causes, { clusters })]);

describe('grading', () => {
  it('counts leads after suspects, and an undecided answer as a miss but not as wrong', () => {
    expect(figures([bug], cluster({ leads: [hunk] }))).toMatchObject({
      verdict: 0,
      fromChange: 0,
      decidedRight: null,
      commit: 1,
      hunk: 1,
      likelyShare: 0,
    });
    const accusesAnother = cluster({ suspects: [{ ...elsewhere, grade: 'likely' }], leads: [hunk] });
    expect(figures([bug], accusesAnother)).toMatchObject({ commit: 0, hunk: 0, hunkInThree: 1, likelyRight: 0 });
    expect(figures([bug], cluster({ leads: [elsewhere, elsewhere, elsewhere, hunk] })).hunkInThree).toBe(0);
  });

  it.each([
    [55, 56, 1],
    [56, 57, 0],
    [45, 47, 1],
    [45, 46, 0],
    [20, 60, 1],
    [20, 61, 0],
  ])('gives lines %i to %i the score %i for a fault in 50 to 52', (start, end, score) => {
    expect(figures([bug], cluster({ suspects: [{ ...hunk, lines: [start, end] }] })).hunk).toBe(score);
  });

  it('takes a suspect for blame, and a lead for none', () => {
    const paying = (fields: object) => figures([outage], cluster({ tests: tests('pays'), ...fields })).falseBlame;
    expect([paying({ suspects: [hunk] }), paying({ fromChange: true }), paying({ leads: [hunk] })]).toEqual([1, 1, 0]);
  });

  it('sees a regression waved through when it is dropped, cleared or excused by the rules', () => {
    const waved = (...clusters: object[]) => figures([bug], ...clusters).wavedThrough;
    expect([waved(), waved(cluster({ fromChange: false })), waved(cluster({ verdict: 'flake' }))]).toEqual([1, 1, 1]);
    expect([waved(cluster({})), waved(cluster({ verdict: 'flake', decidedBy: 'model' }))]).toEqual([0, 0]);
  });

  it('judges a split cause by its fullest cluster, and wants the clusters to be the causes', () => {
    const wide = { ...bug, tests: tests('a', 'b', 'c') };
    const split = [cluster({ tests: tests('a') }), cluster({ tests: tests('c', 'b'), verdict: 'regression' })];
    expect(figures([wide], ...split)).toMatchObject({ verdict: 1, grouping: 0, groupingMixed: null });
    expect(figures([bug, outage], cluster({ tests: tests('adds', 'pays') })).groupingMixed).toBe(0);
    expect(figures([bug, outage], cluster({ tests: tests('pays') }), cluster({})).groupingMixed).toBe(1);
  });

  it('counts a run with no document against every figure', () => {
    const run = gradeRun([bug], undefined);
    expect(figuresOf([run])).toMatchObject({ crashes: 1, verdict: 0, hunk: 0, grouping: 0, wavedThrough: 1 });
    expect(missesOf(run)).toEqual(['no document']);
  });

  it('keeps right, wrong and undecided answers apart for each rule', () => {
    const answers = [{ verdict: 'regression', fromChange: true }, { verdict: 'drift', fromChange: true }, {}];
    const runs = answers.map((answer) => gradeRun([bug], { clusters: [cluster(answer)] }));
    expect(countsByRule(runs)).toEqual({
      'a-rule': { fromChange: { right: 2, wrong: 0, undecided: 1 }, verdict: { right: 1, wrong: 1, undecided: 1 } },
    });
  });
});
