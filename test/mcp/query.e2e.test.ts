import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../properties/support.ts';
import { jsonReport, unitReport } from '../reports/support.ts';
import { scratch } from '../support/cli.ts';
import { connect, useSharedServer } from './client.ts';

const withReport = useSharedServer();
const titlesOf = (rows) => rows.map(({ title }) => title);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("the summary keeps the report's counters apart from ours, and says what it cannot tell", async () => {
  const counters = { numTotalTests: 90, numFailedTests: 7 };
  const { query } = await withReport(unitReport([{ title: 'a', message: 'no' }, { title: 'b' }], { counters }));
  const summary = await query({ kind: 'summary' });
  expect(summary).toMatchObject({
    runner: 'vitest',
    status: 'failed',
    reported: [{ file: 'report.json', counters }],
    computed: { total: 2, failed: 1, passed: 1, runErrors: 0 },
    gaps: ['"report.json" counts 7 failed tests but lists 1.'],
    truncated: false,
  });
  expect(Object.keys(summary.unknown)).toEqual(['exitCode', 'completeness', 'commit']);

  const uncounted = await withReport(jsonReport([{ title: 'pays', outcome: 'failed' }]));
  expect(uncounted.summary).toMatchObject({ reported: [], computed: { failed: 1 } });
});

test('lists filter by literal text, status, ids and cause, and equal titles stay apart', async () => {
  const { rows, text, query } = await withReport(
    unitReport(
      [
        { title: 'twin', message: 'TypeError: first is not a function' },
        { title: 'twin', message: 'RangeError: second\n    at inner (/ci/deep/Helper.ts:3:1)' },
        { title: 'costs $5 (a.*)', file: '/ci/b.test.ts', message: 'Error: late', status: 'passed' },
        { title: 'passes' },
        { title: 'waits', status: 'todo' },
      ],
      { brokenFiles: { '/ci/c.test.ts': 'Error: no database\n    at open (/ci/db.ts:9:1)', '/ci/d.test.ts': '' } },
    ),
  );
  const failures = await rows();
  expect(failures.map(({ kind, status, file }) => `${kind} ${status} ${file}`)).toEqual([
    expect.stringMatching(/^file-error failed/),
    expect.stringMatching(/^file-error failed/),
    'test failed /ci/a.test.ts',
    'test failed /ci/a.test.ts',
    'test flaky /ci/b.test.ts',
  ]);
  expect(await rows({ text: 'no database' })).toMatchObject([{ file: '/ci/c.test.ts' }]);
  const twinWith = (words) => failures.find(({ message }) => message.includes(words));
  const [first, second, flaky] = [twinWith('first'), twinWith('second'), failures.at(-1)];
  expect(await text(first.id)).toBe('TypeError: first is not a function');
  expect(await text(second.id)).toContain('Helper.ts:3:1');
  expect(await rows({ collection: 'file-errors' })).toEqual(failures.slice(0, 2));
  expect(await rows({ collection: 'assertions' })).toHaveLength(5);
  expect(titlesOf(await rows({ collection: 'assertions', status: 'skipped' }))).toEqual(['waits']);
  expect(titlesOf(await rows({ text: '.*' }))).toEqual(['costs $5 (a.*)']);
  expect(await rows({ text: 'deep/helper' })).toEqual([second]);
  expect(await rows({ failureIds: [first.id] })).toEqual([first]);
  expect(await rows({ failureIds: [] })).toEqual([]);
  for (const row of failures) expect(await rows({ clusterId: row.clusterId })).toEqual([row]);
  for (const filter of [{ text: 'costs $5' }, { failureIds: [flaky.id] }, { status: 'flaky' }])
    expect(await rows({ collection: 'clusters', ...filter })).toMatchObject([{ id: flaky.clusterId }]);

  const [passed] = await rows({ collection: 'assertions', status: 'passed' });
  for (const stranger of [
    { kind: 'detail', itemId: 'absent' },
    { kind: 'list', failureIds: [passed.id] },
    { kind: 'list', clusterId: 'absent' },
  ])
    expect((await query(stranger)).error.code).toBe('ITEM_NOT_FOUND');
});

test('shows a file that Vitest could not load', async () => {
  const root = scratch();
  const project = join(import.meta.dirname, '../fixtures/reports/vitest-project');
  const vitest = join(import.meta.dirname, '../../node_modules/vitest/vitest.mjs');
  writeFileSync(join(root, 'config.mjs'), 'export default {};');
  const args = ['run', '--root', project, '--config', join(root, 'config.mjs'), '--no-cache', '--reporter=json'];
  expect(() => execFileSync(process.execPath, [vitest, ...args, `--outputFile=${root}/report.json`])).toThrow();
  const report = await withReport(readFileSync(join(root, 'report.json')));
  expect(report.failures.items[0]).toMatchObject({
    kind: 'file-error',
    file: join(project, 'unloadable.test.mjs'),
    clusterId: expect.any(String),
  });
});

test('pages have 25 rows, at most 50, and arguments out of bounds are refused', async () => {
  const { query, failures, pages } = await withReport(
    unitReport(many(130, (index) => ({ title: `t${index}`, message: 'no' }))),
  );
  expect(failures).toMatchObject({ total: 130, nextOffset: 25, truncated: false });
  expect((await query({ kind: 'list' })).items).toEqual(failures.items);
  const all = await pages({ kind: 'list', limit: 50 });
  expect(all.map(({ items }) => items.length)).toEqual([50, 50, 30]);
  expect(await query({ kind: 'list', offset: 500 })).toMatchObject({ items: [], total: 130, nextOffset: null });

  const ids = all.flatMap(({ items }) => items.map(({ id }) => id));
  expect((await query({ kind: 'list', failureIds: ids.slice(0, 128) })).total).toBe(128);
  for (const wrong of [
    ...[{ limit: 51 }, { limit: 0 }, { offset: -1 }, { offset: 0.5 }, { collection: 'all' }, { status: 'red' }],
    ...[{ failureIds: ids.slice(0, 129) }, { failureIds: many(5000, Number) }, { ['k'.repeat(50_000)]: 1 }],
    ...[{ kind: 'everything' }, { kind: 'detail', itemId: ids[0], field: 'stack' }],
    { kind: 'detail', itemId: ids[0], offset: 3 },
  ])
    expect((await query({ kind: 'list', ...wrong })).error.code).toBe('INVALID_ARGUMENT');
});

test('details come in pieces of 8,000 characters that add up to the whole', async () => {
  const message = `${'x'.repeat(7_999)}😀${many(6_000, (index) => `line ${index}`).join('\n')}`;
  const [title, file] = ['long '.repeat(3_000), `/${'deep/'.repeat(2_000)}a.ts`];
  const { failures, pages, text } = await withReport(
    unitReport([
      { title, suite: ['cart'], file, message },
      { title: 'endless', file: '/z.ts', message: `start${' and on'.repeat(200_000)} end` },
    ]),
  );
  const [{ id, shortened }, endless] = failures.items.toSorted((a, b) => b.title.length - a.title.length);
  expect(shortened).toEqual(['title', 'path']);
  const pieces = await pages({ kind: 'detail', itemId: id });
  expect(pieces.slice(0, 2)).toMatchObject([
    { nextOffset: 7_999, truncated: true, totalCharacters: message.length },
    { nextOffset: 15_999 },
  ]);
  expect(pieces.at(-1).truncated).toBe(false);
  expect(pieces.map((piece) => piece.text).join('')).toBe(message);
  expect([await text(id, 'title'), await text(id, 'path')]).toEqual([`cart › ${title}`, file]);
  expect(await text(endless.id)).toMatch(/^start[a-z ]+\n\[400009 characters were cut here\]\n[a-z ]+ end$/);
});

test('no result is over 24,000 characters, and paging loses nothing to the limit', async () => {
  const heavy = fc
    .tuple(fc.constantFrom('"', '\\', '\n', '😀', '字', 'word ', '\u001b[1m', '\ud800'), fc.integer({ min: 0, max: 3 }))
    .map(([unit, power]) => `a${unit.repeat(9 * 10 ** power)}z`);
  const failure = fc.record({ title: heavy, suite: fc.array(heavy, { maxLength: 2 }), file: heavy, message: heavy });
  let cut = 0;
  // The client checks the size of every result.
  await fc.assert(
    fc.asyncProperty(fc.array(failure, { minLength: 1, maxLength: 60, size: 'max' }), heavy, async (tests, name) => {
      const report = await withReport(unitReport(tests, { brokenFiles: { [name]: name } }));
      const pages = await report.pages({ kind: 'list', limit: 50 });
      const ids = pages.flatMap(({ items }) => items.map(({ id }) => id));
      expect(new Set(ids).size).toBe(tests.length + 1);
      for (const { items, nextOffset, truncated } of pages)
        expect(truncated).toBe(nextOffset !== null && items.length < 50);
      cut += pages.filter(({ truncated }) => truncated).length;

      const [cluster] = await report.rows({ collection: 'clusters' });
      expect(JSON.parse(await report.text(cluster.id)).id).toBe(cluster.id);
      const { totalCharacters } = await report.query({ kind: 'detail', itemId: ids.at(-1) });
      expect(await report.text(ids.at(-1))).toHaveLength(totalCharacters);
      await report.query({ kind: 'summary' });
      await report.refusal(name.slice(0, 4_000));
    }),
    { seed: SEED, numRuns: 15, endOnFailure: true },
  );
  expect(cut).toBeGreaterThan(10);
});

test('a summary of many shards is cut, and says so', async () => {
  const root = scratch();
  for (let shard = 0; shard < 150; shard++) {
    const report = unitReport([{ title: `t${shard}`, message: 'no' }], { counters: { numFailedTests: 2 } });
    writeFileSync(join(root, `${'shard-'.repeat(20)}${shard}.json`), report);
  }
  const report = await (await connect(root)).open('.');
  const summary = await report.query({ kind: 'summary' });
  expect([report.truncated, report.summary.truncated, summary.truncated]).toEqual([true, true, true]);
  expect(summary.gaps.length).toBeGreaterThan(report.summary.gaps.length);
  expect(report.failures.items).toHaveLength(25);
});
