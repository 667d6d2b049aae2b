// `--prove` on a patch, with real Playwright and git. The tests need no browser, which keeps a run short.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { project } from '../engine/project.ts';
import { analyze, scratch } from '../support/cli.ts';

const COMMAND = `node ${fileURLToPath(new URL('../../node_modules/@playwright/test/cli.js', import.meta.url))} test`;
const SPEC = 'tests/mail.spec.js';
const APP = `export const heading = () => 'Your letters';

export const unread = (n) => n + ' ' + 'envelopes';

export const stamps = (n) => 2 * n;
`;
const STALE = "expect(heading()).toBe('Your letters');";
const RENAMED = APP.replace('Your letters', 'Post room');

function triaged(app, lastStep, { command = COMMAND, firstStep = STALE } = {}) {
  const repo = project(scratch(), {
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
  repo.git('checkout', '--quiet', '-b', 'topic');
  repo.commit('Reword the mail: post room, and messages', { 'src/mail.js': app });
  const run = repo.playwright('head', { args: ['--retries=1'] });
  writeFileSync(join(repo.folder, SPEC), 'not committed');
  const { clusters } = analyze([run, '--repo', repo.folder, '--base', 'main', '--prove', '--test-command', command]);
  expect(readFileSync(join(repo.folder, SPEC), 'utf8')).toBe('not committed');
  expect(repo.git('status', '--porcelain')).toBe(`M ${SPEC}`);
  const [{ fix, evidence }] = clusters;
  const note = evidence.find(({ kind }) => kind === 'fix')?.summary;
  return { verified: fix?.verified, lines: fix?.diff.match(/(?<=^\+ +)\S.*/gm), note };
}

const MENDED = "expect(heading()).toBe('Post room');";

test('a pass verifies the patch, which grows by a rename that only the run shows', () => {
  expect(triaged(RENAMED.replace('envelopes', 'messages'), "expect(unread(2)).toBe('2 envelopes');")).toEqual({
    verified: true,
    lines: [MENDED, "expect(unread(2)).toBe('2 messages');"],
  });
});

test('a bug behind the rename leaves the patch unverified, and its assertion alone', () => {
  expect(triaged(RENAMED.replace('2 * n', '3 * n'), 'expect(stamps(2)).toBe(4);')).toEqual({
    verified: false,
    lines: [MENDED],
    note: expect.stringContaining('gets further, and then fails'),
  });
});

test('a patch that leaves the same line failing is withdrawn', () => {
  const firstStep = "expect([heading(), stamps(2)]).toEqual(['Your letters', 4]);";
  expect(triaged(RENAMED.replace('2 * n', '3 * n'), '', { firstStep })).toEqual({
    note: expect.stringContaining('tried and withdrawn'),
  });
});

test('a test that then skips itself verifies nothing', () => {
  expect(triaged(RENAMED, "test.skip(heading().startsWith('P'));")).toEqual({
    verified: false,
    lines: [MENDED],
    note: expect.stringContaining('not every test ran'),
  });
});

test('a command that succeeds and runs no test verifies nothing', () => {
  expect(triaged(RENAMED, '', { command: 'true' })).toMatchObject({ verified: false, lines: [MENDED] });
});
