import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderOf, unitReport } from '../reports/support.ts';
import { analyze, faultline } from '../support/cli.ts';

const COLOURED =
  '\u001b[38:5:9991mpays\u001b[0m \u001b]8;;https://LEFTOVER/\u0007by card\u001b]8;;\u001b\\\u001b[?9992l';

test('the command to run a test again is one printable line that still finds it', () => {
  const titles = [COLOURED, 'a\ttab and a\r\nbreak', '--force is refused', "costs $5 (or 'more')", 'to \u202eleft'];
  const { clusters } = analyze([
    folderOf({ 'r.json': unitReport(titles.map((title, index) => ({ title, message: `Error: ${index}` }))) }),
    '--no-triage',
  ]);
  expect(clusters).toHaveLength(titles.length);
  for (const { rerun, error } of clusters) {
    expect(rerun).toMatch(/^[ -~]+$/);
    const pattern = execFileSync('sh', ['-c', `npx() { printf %s "$5"; }; ${rerun}`], { encoding: 'utf8' });
    expect(pattern).not.toMatch(/^-/);
    expect(titles.filter((one) => new RegExp(pattern).test(one))).toEqual([titles[error.message.at(-1)]]);
  }
});

test("the HTML report's data has no escape sequence, and names a test file that did not load", () => {
  const report = unitReport([{ title: COLOURED, message: 'Error: no' }], { brokenFiles: { '/ci/mute.test.ts': '' } });
  const { stdout } = faultline(['analyze', folderOf({ 'r.json': report }), '--format', 'html']);
  const [, data] = /id="data">(.*?)<\/script>/.exec(stdout);
  expect(data).toContain('pays by card');
  expect(data).toContain('/ci/mute.test.ts');
  expect(data).not.toMatch(/LEFTOVER|999[12]/);
});
