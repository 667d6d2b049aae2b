import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literalFinder } from '../../src/stale-tests/literals/literals.ts';
import { edited } from '../../src/stale-tests/patch.ts';

const textOf = (minLength) => fc.string({ minLength, unit: fc.constantFrom(...'ab \'"`\\/$(){}[].*?+|^;é😀') });
const literalsOf = (source) => literalFinder(new Map([['a.spec.ts', source]]))('a.spec.ts');

test('whatever the new text is, it stays inside its literal, so a patch cannot add a skip or a sleep', () => {
  const delimiter = fc.constantFrom("'", '"', '`', '/');
  const olds = fc.constantFrom('a', 'ab b', 'é', 'b{a', '{');
  fc.assert(
    fc.property(delimiter, olds, textOf(1), (mark, old, text) => {
      const source = `page.getByText(${mark}${old}${mark}).click(); next('kept');`;
      const result = edited(source, [{ literal: literalsOf(source)[0], text }]);
      const asked = [];
      const page = { getByText: (value) => ({ click: () => asked.push(value) }) };
      new Function('page', 'next', result)(page, (value) => asked.push(value));
      expect(asked).toEqual([mark === '/' ? expect.any(RegExp) : text, 'kept']);
      if (mark === '/') expect(asked[0].exec(text)?.[0]).toBe(text);
    }),
    { seed: 8, numRuns: 3000 },
  );
});
