// `--prove` on a patch, with real Playwright and git. The tests need no browser, which keeps a run short.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { analyze, scratch } from '../support/cli.ts';
import { project } from '../triage/project.ts';
import { filesWith, MENDED, MESSAGE, patchIn, RENAMED, SPEC, STALE } from './mail-app.ts';

const COMMAND = `node ${fileURLToPath(new URL('../../node_modules/@playwright/test/cli.js', import.meta.url))} test`;

test('a pass verifies the patch, which grows by a rename that only the run shows, and the checkout is as it was', () => {
  const repo = project(scratch(), filesWith(STALE, "expect(unread(2)).toBe('2 envelopes');"));
  repo.git('checkout', '--quiet', '-b', 'topic');
  repo.commit(MESSAGE, { 'src/mail.js': RENAMED.replace('envelopes', 'messages') });
  const run = repo.playwright('head', { args: ['--retries=1'] });
  writeFileSync(join(repo.folder, SPEC), 'not committed');

  const document = analyze([
    run,
    '--repo',
    repo.folder,
    '--base',
    'main',
    '--head',
    'HEAD',
    '--prove',
    '--test-command',
    COMMAND,
  ]);

  expect(patchIn(document)).toEqual({ verified: true, lines: [MENDED, "expect(unread(2)).toBe('2 messages');"] });
  expect(readFileSync(join(repo.folder, SPEC), 'utf8')).toBe('not committed');
  expect(repo.git('status', '--porcelain')).toBe(`M ${SPEC}`);
});
