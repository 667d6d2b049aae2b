import { expect, test } from 'vitest';
import { analyze, faultline } from '../support/cli.ts';
import { folderOf, jsonReport } from './support.ts';

const heapOf = (megabytes: number) => [`--max-old-space-size=${megabytes}`];
/** 40 MB in a file, and twice that on the heap. */
const wideText = () => `中${'lorem ipsum '.repeat(3_500_000)}`;
const junit = () => `<testsuite><testcase name="big"><system-out>${wideText()}</system-out></testcase></testsuite>`;

test.each([
  ['JUnit with non-Latin text', junit],
  ['JSON with non-Latin text', () => jsonReport([{ title: 'big', outcome: 'failed', message: wideText() }])],
  ['JSON with many small objects', () => `{"config":{"rootDir":"/"},"suites":[${'{"specs":[]},'.repeat(2e6)}{}]}`],
])('%s that does not fit the heap is refused, with a cause and a remedy', (_, make) => {
  const { status, stderr } = faultline(['analyze', 'big'], { cwd: folderOf({ big: make() }), nodeArgs: heapOf(64) });
  expect(status).toBe(2);
  expect(stderr).toMatch(/"big" does not fit .*heap.*\n.*--max-old-space-size/);
});

test('beside other reports it is a gap, and with a larger heap it is read', () => {
  const cwd = folderOf({ 'big.xml': junit(), 'small.json': jsonReport([{ title: 'small', outcome: 'passed' }]) });
  const withHeap = (megabytes: number) => analyze(['big.xml', 'small.json'], { cwd, nodeArgs: heapOf(megabytes) });
  expect(withHeap(64)).toMatchObject({
    totals: { passed: 1 },
    run: { status: 'incomplete', gaps: [expect.stringContaining('"big.xml" does not fit')] },
  });
  expect(withHeap(512)).toMatchObject({ totals: { passed: 2 }, run: { status: 'passed' } });
});
