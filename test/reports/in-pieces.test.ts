import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, readBytes } from '../../src/reports/formats/playwright-json.ts';
import { NotSplittable, splitAtList } from '../../src/reports/json-list.ts';
import { inMemory, SEED } from '../properties/support.ts';
import { fixture, jsonReport, plain, readFiles } from './support.ts';

function inPieces(text: string) {
  try {
    const { fields, items } = splitAtList(inMemory(Buffer.from(text)), Buffer.from(text), 'suites', 'errors');
    return { ...fields, suites: [...items] };
  } catch (error) {
    if (error instanceof NotSplittable) return undefined;
    throw error;
  }
}

test.each([
  ['an old', fixture('playwright-1.40/report.json')],
  ['a recent', readFileSync(new URL('../fixtures/shop/cases/shop-02/artifact/report.json', import.meta.url))],
])("%s Playwright's report reads in pieces as it does whole", (_, bytes) => {
  const file = inMemory(bytes);
  const whole = read({ file, text: bytes.toString(), markerAt: 0, warn: () => {} });
  expect(whole.tests.length).toBeGreaterThan(1);
  expect(plain(readBytes(file, bytes))).toEqual(plain(whole));
});

const item = fc.dictionary(fc.constantFrom('suites', 'errors', 'é'), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
const items = fc.array(item, { minLength: 1, maxLength: 4 });
const indented = fc
  .tuple(item, items, fc.array(item, { maxLength: 2 }))
  .map(([config, suites, errors]) => JSON.stringify({ config, suites, errors }, null, 2));

test('any list that is indented as Playwright does it is read', () => {
  fc.assert(
    fc.property(indented, (text) => {
      expect(inPieces(text)).toEqual(JSON.parse(text));
    }),
    { seed: SEED },
  );
});

test('an edited file is left to the whole parse, or gives what that gives', () => {
  const insertions = ['', ',', '"', '\ufeff', '\n    }', '\n    },', '\n  ],\n  "errors": [', '],\n  "suites": ['];
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...insertions));
  fc.assert(
    fc.property(indented, edit, (original, [place, removed, inserted]) => {
      const breaks = [...original.matchAll(/\n/g)];
      const at = breaks[place % breaks.length].index;
      const text = original.slice(0, at) + inserted + original.slice(at + removed);
      const result = inPieces(text);
      if (result) expect(result).toEqual(JSON.parse(text));
    }),
    { seed: SEED, numRuns: 3000 },
  );
});

test('a later list of the same name is the one that counts', () => {
  const text = jsonReport([{ title: 'pays', outcome: 'passed' }]);
  expect(inPieces(text.replace('"stats"', '"suites": [{}], "stats"'))).toBeUndefined();
});

test('a byte that is not UTF-8 in a later spec file is still warned of', async () => {
  const text = jsonReport(['a', 'café'].map((title) => ({ title, outcome: 'failed' })));
  const run = await readFiles({ 'a.json': Buffer.from(text, 'latin1') });
  expect(run.tests.map(({ title }) => title)).toEqual(['a', 'café']);
  expect(run.warnings).toEqual([expect.stringContaining('Windows-1252')]);
});
