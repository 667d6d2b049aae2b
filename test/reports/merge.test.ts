import { describe, expect, test } from 'vitest';
import { jsonReport, readFiles, totalsOf } from './support.ts';

const pays = (outcome, options?) => jsonReport([{ title: 'pays', outcome }], options);
const shard = (current, total = 2) => ({ shard: { current, total } });
const history = ({ tests }) => tests.map(({ outcome, attempts }) => [outcome, ...attempts.map(({ status }) => status)]);

describe('a re-run', () => {
  test.each([
    ['failed', 'passed', ['flaky', 'failed', 'passed']],
    ['failed', 'failed', ['failed', 'failed', 'failed']],
    ['failed', 'flaky', ['flaky', 'failed', 'failed', 'passed']],
    ['passed', 'failed', ['failed', 'failed']],
    ['passed', 'passed', ['passed']],
    ['failed', 'unrun', ['failed', 'failed']],
  ])('%s, then %s', async (first, second, expected) => {
    const run = await readFiles({ 'attempt-1.json': pays(first), 'attempt-2.json': pays(second, { minute: 5 }) });
    expect(history(run)).toEqual([expected]);
  });

  test('inside one folder is told by its start time, not its name', async () => {
    const run = await readFiles({ 'z.json': pays('failed'), 'a.json': pays('passed', { minute: 5 }) }, ['.']);
    expect(history(run)).toEqual([['flaky', 'failed', 'passed']]);
  });

  test('on another self-hosted runner is still a re-run', async () => {
    const run = await readFiles({
      '1.json': pays('failed', { rootDir: '/runner-1/_work/app/app' }),
      '2.json': pays('passed', { rootDir: '/runner-2/_work/app/app', minute: 5 }),
    });
    expect(history(run)).toEqual([['flaky', 'failed', 'passed']]);
  });

  test("replaces its own shard's errors and gaps, and no other's", async () => {
    const neverStarted = (current) =>
      jsonReport([], { ...shard(current, 3), errors: [{ message: `port ${current}` }] });
    const run = await readFiles({
      '1.json': neverStarted(1),
      '2.json': neverStarted(2),
      '3.json': pays('unrun', shard(3, 3)),
      '1-attempt-2.json': jsonReport([{ title: 'ships', outcome: 'passed' }], { ...shard(1, 3), minute: 5 }),
      '3-attempt-2.json': pays('passed', { ...shard(3, 3), minute: 5 }),
    });
    expect(run).toMatchObject({ errors: [{ message: 'port 2' }], gaps: [], shards: { found: 3, total: 3 } });
    expect(totalsOf(run).passed).toBe(2);
  });

  test('that never started keeps the failures and adds its error', async () => {
    const run = await readFiles({
      '1.json': pays('failed', shard(1, 1)),
      '1-attempt-2.json': jsonReport([], { ...shard(1, 1), minute: 5, errors: [{ message: 'port in use' }] }),
    });
    expect(totalsOf(run)).toMatchObject({ failed: 1, errors: 1 });
  });
});

test.each([
  ['jobs that ran at the same time', {}, { minute: 0.5 }],
  ['two packages', { rootDir: '/ci/a/tests' }, { rootDir: '/ci/b/tests', minute: 5 }],
  ['repeats in two shards', shard(1), { ...shard(2), minute: 5 }],
])('a pass does not excuse a failure across %s', async (_, first, second) => {
  const run = await readFiles({ '1.json': pays('failed', first), '2.json': pays('passed', second) });
  expect(history(run)).toEqual([['failed', 'failed'], ['passed']]);
});

test('a copy of a report counts once, though two of its tests share a name', async () => {
  const report = jsonReport(['failed', 'passed'].map((outcome) => ({ title: 'pays', outcome })));
  expect(history(await readFiles({ 'a.json': report, 'b.json': report }))).toEqual([['failed', 'failed'], ['passed']]);
});

test('an error that every shard has counts once', async () => {
  const errors = [{ message: 'SyntaxError' }];
  const run = await readFiles({
    '1.json': jsonReport([], { ...shard(1), errors }),
    '2.json': jsonReport([], { ...shard(2), errors }),
  });
  expect(run).toMatchObject({ errors, gaps: [] });
});

test.each([
  [4, 'Shards 1, 3 and 4 of 4 are missing.'],
  [64, '63 of 64 shards are missing.'],
])('names what is missing of %i shards', async (total, gap) => {
  const run = await readFiles({ 'a.json': pays('passed', shard(2, total)) });
  expect(run).toMatchObject({ gaps: [gap], shards: { found: 1, total } });
});

test('a report that counts failures it does not list is incomplete', async () => {
  const report = pays('passed').replace('"duration"', '"unexpected": 2, "duration"');
  expect((await readFiles({ 'a.json': report })).gaps).toEqual(['"a.json" counts 2 failed tests but lists 0.']);
});
