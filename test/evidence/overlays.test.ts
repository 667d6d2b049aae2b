// The fixtures are what real dev servers showed: the page after a failed click, after a failed assertion, and the trace.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupsOf, notFound, triageCaptured } from '../support/captures.ts';
import { memoryRepository } from '../support/memory-repository.ts';

const recorded = (name) => JSON.parse(readFileSync(new URL(`../fixtures/overlays/${name}.json`, import.meta.url)));

const OVERLAYS = [
  ['vite-missing', 'Failed to resolve import "./tax.js"'],
  ['vite-syntax', 'Unexpected ";"'],
  ['next-missing', "Can't resolve './tax'"],
  ['next-client', "reading 'items'"],
  ['webpack-syntax', 'Unexpected token'],
  ['webpack-throws', "reading 'length'"],
];

test.each(OVERLAYS)('%s is quoted from the page alone, and from the trace alone', async (name, words) => {
  const { click, trace } = recorded(name);
  for (const capture of [{ snapshot: click }, { trace }]) {
    const { clusters } = await triageCaptured([{ title: 'a', error: notFound("getByText('Total')"), ...capture }]);
    expect(clusters[0].title).toContain(words);
  }
});

test.each(OVERLAYS)('tests that %s stops are one cause, whatever they waited for', async (name) => {
  const { click, expect: asserted, trace } = recorded(name);
  const document = await triageCaptured([
    { title: 'a', error: notFound("getByText('Total')"), snapshot: click },
    { title: 'b', error: notFound("getByRole('link', { name: 'Hours' })"), snapshot: asserted, trace },
    { title: 'c', error: notFound("getByTestId('map')"), trace },
  ]);
  expect(groupsOf(document)).toEqual([['a', 'b', 'c']]);
});

test('an overlay that names a changed line blames it, and one that names an unchanged file does not', async () => {
  const failed = [{ title: 'a', error: notFound("getByText('Total')"), snapshot: recorded('vite-syntax').click }];
  const causeAfter = async (edit) => {
    const repository = memoryRepository({
      'src/syntax.ts': 'const a = 1;\nconst b = 2;\nconst total = a + b;\n',
      'src/other.ts': 'export const other = 1;\n',
    });
    repository.commit('Tidy', edit);
    return (await triageCaptured(failed, { repository })).clusters[0];
  };

  expect(await causeAfter({ 'src/syntax.ts': ['a + b', 'a + '], 'src/other.ts': ['1', '2'] })).toMatchObject({
    verdict: 'regression',
    fromChange: true,
    suspects: [{ file: 'src/syntax.ts', grade: 'likely' }, { grade: 'possible' }],
  });
  expect(await causeAfter({ 'src/other.ts': ['1', '2'] })).toMatchObject({ fromChange: null, suspects: [] });
});
