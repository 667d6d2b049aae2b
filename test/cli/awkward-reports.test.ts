import { describe, expect, test } from 'vitest';
import { folderOf, unitReport } from '../reports/support.ts';
import { outputOf } from './in-process.ts';

const FORMATS = ['text', 'markdown', 'json', 'junit'];
const everyOutput = FORMATS.flatMap((format) => [
  [format, []],
  [format, ['--no-triage']],
]);

const outputFor = (report, format, flags) => outputOf(folderOf({ 'r.json': report }), '--format', format, ...flags);

describe('escape sequences', () => {
  const link = (text) => `\u001b]8;;https://LEFTOVER/${'x'.repeat(90)}\u0007${text}\u001b]8;;\u001b\\`;
  const title = `\u001b[38:5:9991mpays\u001b[0m ${link('by card')}\u001b[?9992l`;
  const token = `ghp_${'a1'.repeat(9)}\u001b[?25l${'b2'.repeat(9)}`;
  const message = `Error: \u001b]0;LEFTOVER\u0007the ${link('bank')} \u001bPLEFTOVER\u001b\\refused\n${token}`;

  test.each(everyOutput)('leave no letters behind in %s %j', async (format, flags) => {
    const output = await outputFor(unitReport([{ title, message }]), format, flags);
    expect(output).toContain('pays by card');
    expect(output).toContain('the bank refused');
    expect(output).not.toMatch(/LEFTOVER|999[12]|b2b2/);
  });
});

test.each(everyOutput)('a test file that did not load is named in %s %j', async (format, flags) => {
  const brokenFiles = {
    '/ci/cart.test.ts': 'Error: no export',
    '/ci/pay.test.ts': 'Error: no export',
    '/ci/mute.test.ts': '',
  };
  const output = await outputFor(unitReport([{ title: 'is fine' }], { brokenFiles }), format, flags);
  for (const file of Object.keys(brokenFiles)) expect(output).toContain(file);
});
