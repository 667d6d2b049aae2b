import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildGraph } from '../../src/source/graph.ts';
import { containsWords } from '../../src/text/words.ts';
import { SEED } from './support.ts';

// `İ` gets longer in lower case, which shifts every later position.
const text = fc.string({ unit: fc.constantFrom('a', 'A', 'b', '_', '-', ' ', 'İ'), maxLength: 8 });

test('searching whole files finds the lines that searching each line does', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'A', 'b', '-', '\n'), maxLength: 2 });
  const property = fc.property(fc.array(fc.array(text)), name, (contents, wanted) => {
    const files = new Map(contents.map((lines, index) => [`${index}.js`, lines]));
    const holds = (line) => containsWords(line, wanted) && containsWords(line.toLowerCase(), wanted.toLowerCase());
    const byLine = [...files].flatMap(([file, lines]) =>
      lines.flatMap((line, index) => (holds(line) ? { file, line: index + 1 } : [])),
    );
    const graph = buildGraph(new Map([...files].map(([file, lines]) => [file, lines.join('\n')])), () => 'code');
    expect(graph.occurrencesOf(wanted)).toMatchObject(byLine);
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});
