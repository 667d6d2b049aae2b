// How a run ends, in the reports that the installed Playwright writes.
import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { fixturePath, read, totalsOf } from './support.ts';

const FORMATS = ['blob', 'report.json', 'html', 'junit.xml', '.'];

function runTests(...args: string[]) {
  const cwd = scratch();
  cpSync(fixturePath('endings-project'), cwd, { recursive: true });
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  const out = join(cwd, 'out');
  const cli = resolve('node_modules/@playwright/test/cli.js');
  const { status } = spawnSync(process.execPath, [cli, 'test', '--reporter=json,junit,blob,html', ...args], {
    cwd,
    env: {
      PATH: process.env.PATH,
      PLAYWRIGHT_JSON_OUTPUT_FILE: join(out, 'report.json'),
      PLAYWRIGHT_JUNIT_OUTPUT_FILE: join(out, 'junit.xml'),
      PLAYWRIGHT_BLOB_OUTPUT_DIR: join(out, 'blob'),
      PLAYWRIGHT_HTML_OUTPUT_DIR: join(out, 'html'),
      PLAYWRIGHT_HTML_OPEN: 'never',
    },
  });
  return { status, runIn: (format: string) => read([format], out) };
}

test('a failed setup project says how many tests depended on it', async () => {
  const { runIn } = runTests('--project=app');
  for (const format of FORMATS) {
    const probably = format === 'html' || format === 'junit.xml' ? 'probably ' : '';
    expect((await runIn(format)).gaps, format).toEqual([
      `The project \`setup\` failed, and 2 tests that ${probably}depended on it did not run.`,
    ]);
  }
});

test('a test that skipped itself after failing has failed, and a flake can fail the run', async () => {
  const { status, runIn } = runTests('--project=retries', '--fail-on-flaky-tests');
  expect(status).toBe(1);
  for (const format of FORMATS) {
    const run = await runIn(format);
    const failed = run.tests.filter(({ outcome }) => outcome === 'failed');
    expect(failed, format).toMatchObject([
      { title: 'gives up on a retry', attempts: [{ status: 'failed' }, { status: 'skipped' }] },
    ]);
    expect(run.failedOnFlaky ?? false, format).toBe(format !== 'html' && format !== 'junit.xml');
  }
});

test.skipIf(process.platform === 'win32')('an interrupted run is incomplete and has no cause', async () => {
  const { runIn } = runTests('--project=interrupted');
  for (const format of FORMATS) {
    const run = await runIn(format);
    expect(totalsOf(run), format).toEqual({ passed: 1, failed: 0, flaky: 0, skipped: 1, errors: 0 });
    expect(run.gaps, format).toContain('The run stopped early: 1 test did not finish or did not start.');
  }
});
