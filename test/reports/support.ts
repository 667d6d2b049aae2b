import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { findReports } from '../../src/adapters/files/find-reports.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { scratch } from '../support/cli.ts';

export const fixturePath = (name) => fileURLToPath(new URL(`../fixtures/reports/${name}`, import.meta.url));
export const fixture = (name) => readFileSync(fixturePath(name));

/** A scratch folder with these files. */
export function folderOf(files) {
  const folder = scratch();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const zipOf = (files, options?) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])), options),
  );

/** The run, with its gaps and warnings in English. */
export async function read(paths, cwd?) {
  const run = await readRun(await findReports(paths, { cwd }));
  return { ...run, gaps: run.gaps.map(String), warnings: run.warnings.map(String) };
}

/** Writes the files and reads `paths`: by default each of the files, in order. */
export const readFiles = (files, paths = Object.keys(files)) => read(paths, folderOf(files));

export function totalsOf({ tests, errors }) {
  const count = (outcome) => tests.filter((test) => test.outcome === outcome).length;
  const [passed, failed, flaky, skipped] = ['passed', 'failed', 'flaky', 'skipped'].map(count);
  return { passed, failed, flaky, skipped, errors: errors.length };
}

/** Without the attachments' functions, so that two runs can be compared. */
export const plain = (value) => JSON.parse(JSON.stringify(value));

/** Each report adds its own start and end, also when it repeats another's tests. */
export const timeless = ({ times, ...run }) => plain(run);

export const textOf = async (attachment) => (await attachment.read())?.toString();

const STATUSES = {
  passed: ['passed'],
  failed: ['failed'],
  flaky: ['failed', 'passed'],
  skipped: ['skipped'],
  unrun: [],
};
const VERDICTS = { passed: 'expected', failed: 'unexpected', flaky: 'flaky', skipped: 'skipped', unrun: 'skipped' };

/** A Playwright JSON report, for the cases that a real run cannot be made to give. It lasts a minute. */
export function jsonReport(tests, { shard = null, rootDir = '/ci/app/tests', minute = 0, errors = [] } = {}) {
  const startTime = new Date(Date.UTC(2025, 0, 1) + minute * 60_000).toISOString();
  const suites = tests.map(
    ({ file = 'a.spec.ts', title, project = '', outcome, message = 'Error: no', attachments }) => {
      const results = STATUSES[outcome].map((status) => ({
        status,
        startTime,
        errors: status === 'failed' ? [{ message }] : [],
        attachments,
      }));
      const test = { projectName: project, expectedStatus: 'passed', status: VERDICTS[outcome], results };
      return { title: file, file, specs: [{ title, file, line: 1, tests: [test] }] };
    },
  );
  return JSON.stringify(
    { config: { rootDir, shard }, suites, errors, stats: { startTime, duration: 60_000 } },
    null,
    2,
  );
}

export const htmlReport = (zip) =>
  `<title>Playwright Test Report</title><template id="playwrightReportBase64">data:application/zip;base64,${zip.toString('base64')}</template>`;

/** A Vitest JSON report. A test with a message has failed. */
export function unitReport(tests, { brokenFiles = {}, counters = {} } = {}) {
  const files = tests.map(({ file = '/ci/a.test.ts', suite = [], title, message, status }) => ({
    name: file,
    assertionResults: [
      {
        ancestorTitles: suite,
        title,
        status: status ?? (message === undefined ? 'passed' : 'failed'),
        failureMessages: message === undefined ? [] : [message],
      },
    ],
  }));
  const broken = Object.entries(brokenFiles).map(([name, message]) => ({ name, status: 'failed', message }));
  return JSON.stringify({ numTotalTests: tests.length, ...counters, testResults: [...files, ...broken] });
}
