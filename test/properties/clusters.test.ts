import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failureOf, seeded } from '../../bench/causes.ts';
import { causesOf } from '../../src/clusters/causes.ts';
import { jaccard, similarPairs } from '../../src/clusters/similarity.ts';
import { NO_PROGRESS } from '../../src/domain/progress.ts';
import { failuresOf } from '../../src/evidence/failures.ts';
import { gatherEvidence } from '../../src/evidence/gather.ts';
import { EvidenceReader } from '../../src/evidence/reader.ts';
import { defaultConfig } from '../../src/patterns/defaults.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { digest } from '../../src/triage/digest.ts';
import { judge } from '../../src/verdicts/judge.ts';
import { logged, traceAttachment } from '../digest/support.ts';
import { jsonReport } from '../reports/support.ts';
import { triageReports } from '../support/triage.ts';
import { inMemory, SEED } from './support.ts';

// Few words, so that many messages are near each other.
const prose = fc
  .array(fc.constantFrom('the', 'cart', 'was', 'empty', '"mug"'), { minLength: 1, maxLength: 3 })
  .map((words) => `Error: could not finish the order because ${words.join(' ')}`);
const worded = fc.tuple(fc.nat(23), fc.nat(1e6)).map(([cause, seed]) => failureOf(cause, seeded(seed + 1)).message);
const TRACES = [[], ['no price'], ['no stock', 'no price'], ['TypeError: no cart\n    at a.js:1:2']].map((texts) => [
  traceAttachment(texts.map(logged)),
]);

// Long enough for the failures to be sampled instead of all examined.
const anyTests = fc
  .array(
    fc.record({
      file: fc.constantFrom('a.spec.ts', 'b.spec.ts', 'b/a.spec.ts'),
      project: fc.constantFrom('', 'webkit'),
      outcome: fc.constantFrom('failed', 'failed', 'flaky', 'passed', 'skipped'),
      message: fc.oneof(prose, worded),
      attachments: fc.constantFrom([], ...TRACES),
      shard: fc.nat(),
      rank: fc.nat(),
    }),
    { minLength: 1, maxLength: 160, size: 'max' },
  )
  .map((tests) => tests.map((each, index) => ({ ...each, title: `test ${index}` })));

const digested = async (report) =>
  JSON.stringify(await digest({ reports: [report], secrets: [], progress: NO_PROGRESS }));

test('any order and sharding, as reports or digests, give the same clusters and ids', async () => {
  const shards = fc.array(fc.boolean(), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(anyTests, shards, async (tests, asDigest) => {
    const total = asDigest.length;
    const shuffled = tests.toSorted((a, b) => a.rank - b.rank);
    const files = asDigest.map(async (isDigest, index) => {
      const own = shuffled.filter(({ shard }) => shard % total === index);
      const report = inMemory(jsonReport(own, { shard: { current: total - index, total } }), index);
      return isDigest ? inMemory(await digested(report), index) : report;
    });
    const whole = await triageReports([inMemory(jsonReport(tests))]);
    expect((await triageReports(await Promise.all(files))).clusters).toEqual(whole.clusters);
  });
  await fc.assert(property, { seed: SEED, numRuns: 40 });
});

test('every failure is in exactly one cluster, and no two clusters share an id', async () => {
  const property = fc.asyncProperty(anyTests, async (tests) => {
    const { clusters } = await triageReports([inMemory(jsonReport(tests))]);
    const titlesOf = (list) => list.map(({ title }) => title).sort();
    const failures = tests.filter(({ outcome }) => outcome === 'failed' || outcome === 'flaky');
    expect(titlesOf(clusters.flatMap((cluster) => cluster.tests))).toEqual(titlesOf(failures));
    expect(new Set(clusters.map(({ id }) => id)).size).toBe(clusters.length);
  });
  await fc.assert(property, { seed: SEED, numRuns: 40 });
});

const allPairs: typeof similarPairs = (sets, threshold) =>
  sets
    .flatMap((first, a) => sets.map((second, b) => ({ a, b, score: jaccard(first, second) })))
    .filter(({ a, b, score }) => a < b && score >= threshold)
    .sort((x, y) => y.score - x.score || x.a - y.a || x.b - y.b);

test('the index finds the pairs that comparing all of them finds', () => {
  const tokens = fc.uniqueArray(fc.nat(11)).map((ids) => new Map(ids.map((id) => [`${id}`, 2 ** (id % 4)])));
  const property = fc.property(fc.array(tokens, { maxLength: 40, size: 'max' }), fc.nat(9), (sets, tenths) => {
    expect(similarPairs(sets, (tenths + 1) / 10)).toEqual(allPairs(sets, (tenths + 1) / 10));
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test('indexed clustering equals all-pairs clustering', async () => {
  let pairsFound = 0;
  const counted: typeof similarPairs = (sets, threshold) => {
    const pairs = allPairs(sets, threshold);
    pairsFound += pairs.length;
    return pairs;
  };
  const property = fc.asyncProperty(anyTests, async (tests) => {
    const run = await readRun([inMemory(jsonReport(tests))]);
    const failures = failuresOf(run);
    const found = await gatherEvidence({
      run,
      failures,
      config: defaultConfig,
      reader: new EvidenceReader([]),
      onBaseOf: () => 'unknown',
    });
    const cases = found.map((entry) => judge({ ...entry, candidates: [], seeksUnknownText: false }));
    const outline = (causes) => causes.map(({ id, cases }) => [id, cases.map(({ finding }) => finding.key)]);
    expect(outline(causesOf(cases))).toEqual(outline(causesOf(cases, counted)));
  });
  await fc.assert(property, { seed: SEED, numRuns: 30 });
  expect(pairsFound).toBeGreaterThan(30);
});
