import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openDocument } from '../../src/document/open.ts';
import { UserError } from '../../src/domain/user-error.ts';
import { attached, SHOP, traceOf } from '../digest/support.ts';
import { jsonReport } from '../reports/support.ts';
import { triageReports } from '../support/triage.ts';
import { inMemory, SEED, slotsOf } from './support.ts';

const ARTIFACT = join(SHOP, 'cases/shop-31/artifact');
const trace = readFileSync(join(ARTIFACT, 'test-results/checkout-checkout-pays-by-card-chromium/trace.zip'));

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.constantFrom(null, '', -1, 1e300, [null], { toString: null }),
);
const changes = (most: number) =>
  fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 1, maxLength: most, size: 'max' });

function mutated(original, edits) {
  const copy = structuredClone(original);
  const slots = slotsOf(copy);
  for (const [position, value] of edits) {
    const [parent, key] = slots[position % slots.length];
    parent[key] = value;
  }
  return copy;
}

/** Throws unless the triage is one that the schema accepts. */
const triageOf = async (report: string) =>
  openDocument('triage', JSON.stringify(await triageReports([inMemory(report)])));

test.each([
  ['report', join(ARTIFACT, 'report.json')],
  ['digest', join(SHOP, '../digest/version-1.json')],
])('a %s with changed values gives a valid triage or a refusal', async (_, path) => {
  const original = JSON.parse(readFileSync(path, 'utf8'));
  const property = fc.asyncProperty(changes(60), async (edits) => {
    await triageOf(JSON.stringify(mutated(original, edits))).catch((error) => {
      expect(error).toBeInstanceOf(UserError);
      expect(error.problem).toContain('"report-0"');
    });
  });
  await fc.assert(property, { seed: SEED, numRuns: 150 });
});

async function expectTriaged(zip: Buffer) {
  const attachments = [attached('trace', 'application/zip', zip)];
  const { clusters } = await triageOf(jsonReport([{ title: 'pays', outcome: 'failed', attachments }]));
  expect(clusters).toMatchObject([{ tests: [{ title: 'pays' }] }]);
}

test('a trace with changed values never costs the triage', async () => {
  const events = Object.values(unzipSync(trace, { filter: ({ name }) => /\.(trace|network)$/.test(name) }))
    .flatMap((bytes) => strFromU8(bytes).split('\n').filter(Boolean))
    .map((line) => JSON.parse(line));
  const property = fc.asyncProperty(changes(300), (edits) => expectTriaged(traceOf(mutated(events, edits))));
  await fc.assert(property, { seed: SEED, numRuns: 50 });
});

test('a trace with a changed zip directory never costs the triage', async () => {
  const start = trace.indexOf('PK\x01\x02');
  const edit = fc.tuple(fc.integer({ min: start, max: trace.length - 1 }), fc.constantFrom(0, 1, 0x7f, 0xff));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
    const bytes = Buffer.from(trace);
    for (const [position, byte] of edits) bytes.fill(byte, position, Math.min(trace.length, position + 4));
    return expectTriaged(bytes);
  });
  await fc.assert(property, { seed: SEED, numRuns: 100 });
});

test('a trace with changed bytes never costs the triage', async () => {
  const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 }), (edits) => {
    const bytes = Buffer.from(trace);
    for (const [position, byte] of edits) bytes[position % bytes.length] = byte;
    return expectTriaged(bytes);
  });
  await fc.assert(property, { seed: SEED, numRuns: 50 });
});
