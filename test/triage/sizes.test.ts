import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readTrace } from '../../src/evidence/trace.ts';
import { buildGraph } from '../../src/source/graph.ts';
import { changeWithinLimit, readWithinLimit } from '../../src/source/text-limits.ts';
import { editsOf } from '../../src/suspects/edits.ts';

const graphOf = (text) => buildGraph(new Map([['a.js', text]]), () => 'code');

test('links see the start of a long line, and a revert all of it', () => {
  const line = `const logo = '${'A'.repeat(400_000)}';`;
  const hunk = { id: 'a.js:1', file: 'a.js', status: 'modified', start: 1, added: [line], removed: [`${line} `] };
  const [edit] = editsOf([hunk], graphOf(line));
  expect([edit.added[0].text.length, edit.removed[0].text.length]).toEqual([2_000, 2_000]);
  expect(edit.hunk).toEqual(hunk);
});

test('the links of a minified line grow with its length, and later lines keep their units', () => {
  const linksIn = (count) => {
    const graph = graphOf(`${'(function(){function e(){n()}function n(){e()}})();'.repeat(count)}\nfunction last() {}`);
    expect(graph.unitAt({ file: 'a.js', line: 2 }).name).toBe('last');
    return graph.unitsOf('a.js').flatMap(graph.edgesFrom).length;
  };
  expect(linksIn(400)).toBeLessThan(5 * linksIn(100));
});

test('the largest patches of a huge change go unread', () => {
  const large = Array.from({ length: 20 }, (_, n) => ({ path: `${n}.csv`, patch: '+a,b,c,d\n'.repeat(40_000) }));
  const { files, partial } = changeWithinLimit({ files: [...large, { path: 'a.js', patch: '+a\n' }] });
  expect([files.length, partial]).toEqual([21, true]);
  expect(files.filter(({ patch }) => patch).map(({ path }) => path)).toEqual(['0.csv', '1.csv', '2.csv', 'a.js']);
});

test('reading stops once the source fills its room', async () => {
  const text = 'a b c d\n'.repeat(50_000);
  const asked = [];
  const readFiles = async (paths) => asked.push(...paths) && new Map(paths.map((path) => [path, text]));
  const files = Array.from({ length: 1_000 }, (_, n) => `${n}.js`);
  const { texts, unread } = await readWithinLimit({ readFiles }, files);
  expect([...texts.keys()]).toEqual(files.slice(0, 83));
  expect([unread.size, asked.length]).toEqual([917, 250]);
});

test('parsing stops once the outlines fill their room', () => {
  const files = Array.from({ length: 30 }, (_, n) => `${n}.csv`);
  const graph = buildGraph(new Map(files.map((file) => [file, 'a b c d\n'.repeat(12_300)])), () => 'data');
  expect(files.filter((file) => graph.unitsOf(file).length > 0)).toEqual(files.slice(0, 24));
  expect([...graph.unparsed]).toEqual(files.slice(24));
});

function traceOf(...pages) {
  const lines = pages.map((html) => JSON.stringify({ type: 'frame-snapshot', snapshot: { isMainFrame: true, html } }));
  return readTrace(zipSync({ '0-trace.trace': Buffer.from(lines.join('\n')) }, { level: 0 }));
}

test("a trace's last page is filled in from earlier ones, while there is room to parse them", async () => {
  const padded = (text) => ['P', {}, text, ' '.repeat(6 * 1024 * 1024)];
  const references = [1, 2, 3].map((back) => [[back, 0]]);
  const { trace } = await traceOf(padded('c'), padded('b'), padded('a'), ['BODY', {}, ...references]);
  expect(trace.dom).toBe('<body>ab</body>');
});

test('one huge event makes a trace unreadable', async () => {
  await expect(traceOf(['P', {}, ' '.repeat(12 * 1024 * 1024)])).rejects.toThrow('too large');
});
