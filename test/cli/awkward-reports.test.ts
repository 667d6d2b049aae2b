import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { folderOf, unitReport } from '../reports/support.ts';
import { analyze, faultline } from '../support/cli.ts';

const FORMATS = ['text', 'markdown', 'json', 'html', 'junit'];
const everyOutput = FORMATS.flatMap((format) => [
  [format, []],
  [format, ['--no-triage']],
]);

function outputOf(report, format, flags) {
  const { stdout } = faultline(['analyze', folderOf({ 'r.json': report }), '--format', format, ...flags]);
  return format === 'html' ? /id="data">(.*?)<\/script>/.exec(stdout)[1] : stdout;
}

describe('escape sequences', () => {
  const link = (text) => `\u001b]8;;https://LEFTOVER/${'x'.repeat(90)}\u0007${text}\u001b]8;;\u001b\\`;
  const title = `\u001b[38:5:9991mpays\u001b[0m ${link('by card')}\u001b[?9992l`;
  const token = `ghp_${'a1'.repeat(9)}\u001b[?25l${'b2'.repeat(9)}`;
  const message = `Error: \u001b]0;LEFTOVER\u0007the ${link('bank')} \u001bPLEFTOVER\u001b\\refused\n${token}`;

  test.each(everyOutput)('leave no letters behind in %s %j', (format, flags) => {
    const output = outputOf(unitReport([{ title, message }]), format, flags);
    expect(output).toContain('pays by card');
    expect(output).toContain('the bank refused');
    expect(output).not.toMatch(/LEFTOVER|999[12]|b2b2/);
  });

  test('the command to run a test again is one printable line that still finds it', () => {
    const titles = [title, 'a\ttab and a\r\nbreak', '--force is refused', "costs $5 (or 'more')", 'to \u202eleft'];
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
});

test.each(everyOutput)('a test file that did not load is named in %s %j', (format, flags) => {
  const brokenFiles = {
    '/ci/cart.test.ts': 'Error: no export',
    '/ci/pay.test.ts': 'Error: no export',
    '/ci/mute.test.ts': '',
  };
  const output = outputOf(unitReport([{ title: 'is fine' }], { brokenFiles }), format, flags);
  for (const file of Object.keys(brokenFiles)) expect(output).toContain(file);
});
