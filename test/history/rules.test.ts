import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gunzip, gzip } from '../../src/adapters/files/gzip.ts';
import { HISTORY_LIMITS, NO_HISTORY } from '../../src/history/history.ts';
import { sinceLastPush } from '../../src/history/last-push.ts';
import { mergeHistories } from '../../src/history/merge.ts';
import { settledBy } from '../../src/history/neighbours.ts';
import { BaseAt, onEveryBase } from '../../src/history/on-base.ts';
import { readRecord } from '../../src/history/record.ts';
import { packRecord } from '../../src/history/stored.ts';
import { Timeline } from '../../src/history/timeline.ts';

const dayAt = (day: number) => new Date(Date.UTC(2026, 0, 1) + day * 86_400_000).toISOString();

function runOf(index: number, results: string, rest = {}) {
  const failing = [...results].flatMap((mark, position) => (/[x~o]/.test(mark) ? position : []));
  return {
    id: `run-${index}`,
    at: dayAt(index / 2),
    commit: `c${index}`,
    results: results.replaceAll('o', 'x'),
    failures:
      failing.length > 0 ? [{ signature: results === 'o' ? 'other' : 'same', cause: 'one', tests: failing }] : [],
    causes: failing.length > 0 ? [{ id: 'one', title: 'A cause', traits: {} }] : [],
    ...rest,
  };
}

/** One test, and a mark for each commit: passed `.`, failed `x`, failed otherwise `o`, flaked `~`, not run ` `. */
const historyOf = (marks: string) => ({
  ...NO_HISTORY,
  tests: ['t'],
  runs: [...marks].map((mark, n) => runOf(n, mark)),
});
const baseAt = (history, commit: number) =>
  new BaseAt(
    history,
    Array.from({ length: commit + 1 }, (_, back) => `c${commit - back}`),
  );
const HARD_FAILURE = { key: 't', signature: 'same', recovered: false };

describe('what the base says of a test that fails every attempt', () => {
  test.each([
    ['it has the same failure', '..x', 2, 'fails'],
    ['it fails in another way', '.xo', 2, 'differs'],
    ['it has been fixed since', 'xx.', 2, 'passes'],
    ['it broke only later', '..x', 1, 'passes'],
    ['it was fixed only later', '.x.', 1, 'fails'],
    ['only later runs are known', '  x', 1, 'unknown'],
    ['its run is still going', '.x ', 2, 'fails'],
    ['it has no run, and may be the fix', 'x .', 1, 'unknown'],
    ['it has no run, and may be the break', '. x', 1, 'unknown'],
    ['it has just flaked', '..~', 2, 'flakes'],
    ['it keeps flaking', '~.~..', 4, 'flakes'],
    ['it flaked once', '.~...', 4, 'unknown'],
    ['it flaked long ago', `~~~${'.'.repeat(20)}`, 22, 'passes'],
    ['it never flaked', 'x.....', 5, 'stable'],
    ['four passes are too few', '....', 3, 'passes'],
  ])('%s', (_, marks, commit, expected) => {
    expect(baseAt(historyOf(marks), commit).onBase(HARD_FAILURE)).toBe(expected);
  });

  test('a late re-run of an old commit does not bring its failure back', () => {
    const history = historyOf('x.');
    history.runs.push(runOf(2, 'x', { commit: 'c0' }));
    expect(baseAt(history, 1).onBase(HARD_FAILURE)).toBe('passes');
  });

  test('of two possible bases, both must agree', () => {
    const history = historyOf('xx.');
    const between = (a: number, b: number) => onEveryBase([baseAt(history, a), baseAt(history, b)], HARD_FAILURE);
    expect([between(1, 0), between(2, 0)]).toEqual(['fails', 'unknown']);
  });
});

test('a test that no longer runs is not fixed', () => {
  expect(['x.', 'x ', 'x~'].map((marks) => sinceLastPush(historyOf(marks), 'run-1').fixed.length)).toEqual([1, 0, 0]);
});

describe('five neighbours', () => {
  const flake = { similarity: 0.9, label: { verdict: 'flake', by: 'rerun' } };
  const five = (last = {}) => [flake, flake, flake, flake, { ...flake, ...last }];
  const undecided = {
    ruling: { rule: 'undecided', verdict: 'unknown', fromChange: null },
    ranked: [],
    change: {},
    finding: { facts: [] },
  };
  const rulingOf = (neighbours, rest = {}) =>
    settledBy(neighbours, { id: 'a', cases: [{ ...undecided, ...rest }] }).cases[0].ruling;

  test('clear the change only when all of it was examined and the test was not stable', () => {
    const cases = [{}, { onBase: 'stable' }, { change: { partial: true } }, { change: undefined }];
    expect(cases.map((rest) => rulingOf(five(), rest).fromChange)).toEqual([false, null, null, null]);
  });

  test('do not clear a change that may have stopped the server', () => {
    const finding = { facts: [], pattern: { id: 'web-server-exited' } };
    expect(rulingOf(five(), { finding })).toMatchObject({ rule: 'neighbours-agree', fromChange: null });
  });

  test.each([
    ['one disagrees', five({ label: { verdict: 'regression', by: 'person' } }), {}],
    ['one has no label', five({ label: undefined }), {}],
    ['one is only somewhat alike', five({ similarity: 0.5 }), {}],
    ['the test runs a hunk', five(), { ranked: [{ reached: true }] }],
    ['a rule has decided', five(), { ruling: { rule: 'direct-link', verdict: 'regression' } }],
  ])('settle nothing when %s', (_, neighbours, rest) => {
    expect(rulingOf(neighbours, rest).verdict).not.toBe('flake');
  });
});

describe('a record', () => {
  const stored = async (history, now: string) => {
    const bytes = await packRecord(history, now, gzip);
    return { size: bytes.length, ...readRecord('test', gunzip(bytes, HISTORY_LIMITS.unpackedBytes)) };
  };

  test('gives every test the same results, in whatever order runs are merged and stored', async () => {
    const keys = ['a', 'b', 'c', 'd'];
    const run = fc.tuple(
      fc.shuffledSubarray(keys),
      fc.array(fc.constantFrom(...'.x~ '), { minLength: 4, maxLength: 4 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(run, { minLength: 1, maxLength: 6 }), async (runs) => {
        const parts = runs.map(([tests, marks], n) => ({
          ...NO_HISTORY,
          tests,
          runs: [runOf(n, marks.slice(0, tests.length).join(''))],
        }));
        const whole = await stored(mergeHistories([...parts.toReversed(), parts[0]]), dayAt(9));
        const resultsIn = (history, key: string) =>
          new Timeline(history, history.runs)
            .resultsOf(key)
            .map(({ run, outcome, signatures }) => [run.id, outcome, signatures]);
        for (const key of keys) expect(resultsIn(whole, key)).toEqual(parts.flatMap((part) => resultsIn(part, key)));
      }),
    );
  });

  test('keeps 100 runs and 90 days, and forgets the tests that only older runs had', async () => {
    const history = { ...historyOf('.'.repeat(120)), tests: ['t', 'gone'] };
    history.runs[0] = runOf(0, '.x');
    expect(await stored(history, dayAt(60))).toMatchObject({ tests: ['t'], runs: history.runs.slice(20) });
    expect((await stored(history, dayAt(145))).runs).toEqual(history.runs.slice(110));
  });

  test('drops its oldest runs to stay under 5 MB', async () => {
    const bulky = (n: number) =>
      runOf(n, '.', { causes: [{ id: 'a', title: randomBytes(700_000).toString('base64'), traits: {} }] });
    const { size, runs } = await stored(
      { ...historyOf(''), runs: Array.from({ length: 8 }, (_, n) => bulky(n)) },
      dayAt(9),
    );
    expect(size).toBeLessThan(5_000_000);
    expect(runs.map(({ commit }) => commit)).toEqual(['c2', 'c3', 'c4', 'c5', 'c6', 'c7']);
  });
});
