// What a run of a patched test says of the patch, on a scripted runner.
import { expect, test } from 'vitest';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';
import { filesWith, MENDED, MESSAGE, patchIn, RENAMED, SPEC, STALE } from './mail-app.ts';

const STEP_LINES = [5, 6];

/** Playwright's words for two lists that differ. */
const notToEqual = (expected, received) =>
  [
    'Error: expect(received).toEqual(expected) // deep equality\n\n- Expected\n+ Received\n\n  Array [',
    ...expected.flatMap((item, index) => (item === received[index] ? [] : `-   ${JSON.stringify(item)},`)),
    ...received.map((item, index) => `${item === expected[index] ? ' ' : '+'}   ${JSON.stringify(item)},`),
    '  ]',
  ].join('\n');

/** Carries out the test's steps, up to the first that fails or skips. */
function runSteps(files) {
  const entry = { file: SPEC, title: 'shows the mail', retries: 1 };
  const check = (received) => ({
    toBe: (expected) => received !== expected && { error: notToBe(expected, received) },
    toEqual: (expected) => `${received}` !== `${expected}` && { error: notToEqual(expected, received) },
  });
  const skip = (condition) => condition && { outcome: 'skipped' };
  for (const line of STEP_LINES) {
    const code = `${files['src/mail.js'].replaceAll('export ', '')}\nreturn ${files[SPEC].split('\n')[line - 1]}`;
    const ending = new Function('expect', 'test', code)(check, { skip });
    if (ending) return [{ ...entry, ...ending, at: `${SPEC}:${line}` }];
  }
  return [entry];
}

async function triaged(app, lastStep, { script = runSteps, firstStep = STALE } = {}) {
  const repository = memoryRepository(filesWith(firstStep, lastStep));
  repository.commit(MESSAGE, { 'src/mail.js': app });
  const testRunner = scriptedRunner(repository, script);
  return patchIn(await triageTests(runSteps(repository.filesAt()), { repository, testRunner }));
}

test('a pass verifies the patch, which grows by a rename that only the run shows', async () => {
  expect(await triaged(RENAMED.replace('envelopes', 'messages'), "expect(unread(2)).toBe('2 envelopes');")).toEqual({
    verified: true,
    lines: [MENDED, "expect(unread(2)).toBe('2 messages');"],
  });
});

test('a bug behind the rename leaves the patch unverified, and its assertion alone', async () => {
  expect(await triaged(RENAMED.replace('2 * n', '3 * n'), 'expect(stamps(2)).toBe(4);')).toEqual({
    verified: false,
    lines: [MENDED],
    note: expect.stringContaining('gets further, and then fails'),
  });
});

test('a patch that leaves the same line failing is withdrawn', async () => {
  const firstStep = "expect([heading(), stamps(2)]).toEqual(['Your letters', 4]);";
  expect(await triaged(RENAMED.replace('2 * n', '3 * n'), '', { firstStep })).toEqual({
    note: expect.stringContaining('tried and withdrawn'),
  });
});

test('a test that then skips itself verifies nothing', async () => {
  expect(await triaged(RENAMED, "test.skip(heading().startsWith('P'));")).toEqual({
    verified: false,
    lines: [MENDED],
    note: expect.stringContaining('not every test ran'),
  });
});

test('a command that succeeds and runs no test verifies nothing', async () => {
  expect(await triaged(RENAMED, '', { script: () => ({ problem: { kind: 'no-report', output: '' } }) })).toMatchObject({
    verified: false,
    lines: [MENDED],
  });
});

test('a report without the test verifies nothing', async () => {
  expect(await triaged(RENAMED, '', { script: () => [] })).toMatchObject({ verified: false, lines: [MENDED] });
});
