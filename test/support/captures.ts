import { documentSchema } from '../../src/document/schema.ts';
import { readRun } from '../../src/reports/read-run.ts';
import { triage } from '../../src/triage/triage.ts';
import { memoryReport } from './memory-reports.ts';

export const APP = 'http://localhost:3000';

/** Playwright's words for an element that never appeared. */
export const notFound = (locator) =>
  `Error: expect(locator).toBeVisible() failed\n\nLocator: ${locator}\nExpected: visible\nTimeout: 5000ms\nError: element(s) not found\n\nCall log:\n  - Expect "toBeVisible" with timeout 5000ms\n  - waiting for ${locator}\n`;

/** A request of the page, as in `request('GET /api/loans', 500)`. It is the last thing that happened, unless it has an `age`. */
export function request(line, status, rest = {}) {
  const [method, address] = line.split(' ');
  const url = address.startsWith('/') ? APP + address : address;
  return { method, url, status, kind: 'data', mocked: false, direct: false, age: 0, ...rest };
}

/** The trace of a test that opened `/`, `age` actions before its end. */
export const traceOf = (requests = [], { age = 0, ...rest } = {}) => ({
  requests: [request('GET /', 200, { kind: 'document', age }), ...requests],
  consoleErrors: [],
  pageErrors: [],
  inputs: [],
  url: `${APP}/`,
  ...rest,
});

/** Like `triageTests`, where a test may also have the `trace` and the `snapshot` that its attachments would give. */
export async function triageCaptured(tests, inputs = {}) {
  // A reader keeps a passing attempt only if it has a trace.
  const attachments = [{ name: 'trace', contentType: 'application/zip', body: 'unread' }];
  const traced = tests.map((test) => (test.trace ? { ...test, attachments } : test));
  const run = await readRun([memoryReport(traced, { files: inputs.repository?.filesAt() })]);
  const withCapture = (test) => {
    const { trace, snapshot } = tests.find(({ title }) => title === test.title);
    const capture = { trace, snapshot, screenshots: [], unreadable: [] };
    return { ...test, attempts: test.attempts.map((attempt) => ({ ...attempt, capture })) };
  };
  const { document } = await triage({ ...run, tests: run.tests.map(withCapture) }, inputs);
  return documentSchema.parse(JSON.parse(JSON.stringify(document)));
}

/** The titles of each cause's tests, in an order that does not depend on the causes' own. */
export const groupsOf = ({ clusters }) => clusters.map(({ tests }) => tests.map(({ title }) => title).sort()).sort();
