import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { UserError } from '../../src/domain/user-error.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { inMemory, SEED, slotsOf } from '../properties/support.ts';
import { fixture, htmlReport, jsonReport, readFiles, zipOf } from './support.ts';

const anyTest = fc.record({
  file: fc.constantFrom('a.spec.ts', 'b.spec.ts', 'b/a.spec.ts'),
  title: fc.constantFrom('pays', 'ships', 'a › b', 'a b'),
  project: fc.constantFrom('', 'webkit'),
  outcome: fc.constantFrom('passed', 'failed', 'flaky', 'skipped', 'unrun'),
  message: fc.constantFrom('Error: one', 'Error: two'),
  shard: fc.nat(),
  rank: fc.nat(),
});

const untimed = (run) =>
  JSON.parse(JSON.stringify(run, (key, value) => (key === 'span' || key === 'times' ? undefined : value)));

test('any order and any sharding of the same tests give the same run', async () => {
  const property = fc.asyncProperty(
    fc.array(anyTest, { maxLength: 40 }),
    fc.array(fc.nat(100), { minLength: 1, maxLength: 6 }),
    async (tests, minutes) => {
      const total = minutes.length;
      const shuffled = tests.toSorted((a, b) => a.rank - b.rank);
      const files = minutes
        .map((minute, index) => ({ minute, shard: { current: index + 1, total } }))
        .sort((a, b) => (a.minute % 7) - (b.minute % 7))
        .map((options) =>
          jsonReport(
            shuffled.filter(({ shard }) => (shard % total) + 1 === options.shard.current),
            options,
          ),
        );
      const whole = untimed(await readRun([inMemory(jsonReport(tests))]));
      expect(untimed(await readRun(files.map(inMemory)))).toEqual({ ...whole, shards: { found: total, total } });
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 300 });
});

async function expectAnswerOrRefusal(reading) {
  const result = await reading.catch((error) => error);
  if (result instanceof UserError) return expect(result.problem).toContain('"report-0');
  if (result instanceof Error) throw result;
  for (const { file, title, project, suite, labels, attempts } of result.tests) {
    const messages = attempts.flatMap(({ errors, output }) => [output, ...errors.map(({ message }) => message)]);
    expect([file, title, project, ...suite, ...labels, ...messages].filter((text) => typeof text !== 'string')).toEqual(
      [],
    );
    for (const attachment of attempts.flatMap(({ attachments }) => attachments)) await attachment.read();
  }
}

const json = fixture('playwright-1.40/report.json').toString();
const jest = fixture('jest-29/report.json').toString();
const blob = fixture('playwright-1.40/report.zip');
const events = strFromU8(unzipSync(blob)['report.jsonl']);
const page = {
  'report.json': { files: [{ fileId: 'a' }], errors: ['Error: no'], startTime: 1, stats: { unexpected: 1 } },
  'a.json': {
    tests: [
      {
        title: 'a',
        path: ['b'],
        outcome: 'unexpected',
        results: [{ errors: ['Error: no'], steps: [{}], attachments: [{ name: 'stdout', body: 'a' }] }],
      },
    ],
  },
};
const toHtml = (files) =>
  htmlReport(zipOf(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)]))));

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(40), fc.uint8Array({ maxLength: 4 })), { minLength: 1, maxLength: 4 });

test.each([
  ['JSON', json],
  ['Jest', jest],
  ['JUnit', fixture('playwright-1.40/junit.xml')],
  ['event log', events],
  ['HTML', toHtml(page)],
  ['zip', blob],
])('a %s report with changed bytes gives an answer or a refusal', async (kind, original) => {
  const property = fc.asyncProperty(edits, fc.boolean(), async (changes, keepLength) => {
    let bytes = Buffer.from(original);
    for (const [position, removed, added] of changes) {
      const at = position % (bytes.length + 1);
      bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + (keepLength ? added.length : removed))]);
    }
    await expectAnswerOrRefusal(kind === 'zip' ? readFiles({ 'report-0': bytes }) : readRun([inMemory(bytes)]));
  });
  await fc.assert(property, { seed: SEED, numRuns: 200 });
});

const oddValue = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(null, -1, 1e300, [null], { toString: null }));

test.each([
  ['JSON', JSON.parse(json), JSON.stringify],
  ['Jest', JSON.parse(jest), JSON.stringify],
  [
    'event log',
    events.trim().split('\n').map(JSON.parse),
    (lines) => lines.map((line) => JSON.stringify(line)).join('\n'),
  ],
  ['HTML', page, toHtml],
])('a %s report with changed values gives an answer or a refusal', async (_, original, write) => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 1, maxLength: 20 }),
    async (changes) => {
      const report = structuredClone(original);
      const slots = slotsOf(report);
      for (const [position, value] of changes) {
        const [parent, key] = slots[position % slots.length];
        parent[key] = value;
      }
      await expectAnswerOrRefusal(readRun([inMemory(write(report))]));
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 300 });
});

test.each([
  ['JSON', json],
  ['Jest', jest],
  ['JUnit', fixture('playwright-1.40/junit.xml').toString()],
  ['event log', events],
])('a %s report that is cut off anywhere is never complete', async (_, text) => {
  const property = fc.asyncProperty(fc.nat(text.trimEnd().length - 2), async (length) => {
    const result = await readRun([inMemory(text.slice(0, length))]).catch((error) => error);
    expect(result instanceof UserError ? result.problem : result.gaps.join()).toMatch(/is cut off|is empty/);
  });
  await fc.assert(property, { seed: SEED, numRuns: 300 });
});
