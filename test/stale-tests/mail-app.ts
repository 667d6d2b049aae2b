// An app whose heading is reworded, and a test that still expects the old one.
export const SPEC = 'tests/mail.spec.js';
export const APP = `export const heading = () => 'Your letters';

export const unread = (n) => n + ' ' + 'envelopes';

export const stamps = (n) => 2 * n;
`;
export const STALE = "expect(heading()).toBe('Your letters');";
export const RENAMED = APP.replace('Your letters', 'Post room');

export const MENDED = "expect(heading()).toBe('Post room');";
export const MESSAGE = 'Reword the mail: post room, and messages';

export const filesWith = (firstStep, lastStep) => ({
  'package.json': '{ "type": "module" }\n',
  'src/mail.js': APP,
  [SPEC]: `import { expect, test } from '@playwright/test';
import { heading, stamps, unread } from '../src/mail.js';

test('shows the mail', () => {
  ${firstStep}
  ${lastStep}
});
`,
});

/** What the first cause says of its patch. */
export function patchIn({ clusters: [{ fix, evidence }] }) {
  const note = evidence.find(({ kind }) => kind === 'fix')?.summary;
  return { verified: fix?.verified, lines: fix?.diff.match(/(?<=^\+ +)\S.*/gm), note };
}
