/** Where the repository was checked out when the tests ran. */
const CHECKOUT = '/ci/app';
const START = Date.UTC(2025, 0, 1);
const STATUSES = { passed: 'expected', failed: 'unexpected', flaky: 'flaky', skipped: 'skipped' };

/** The `ReportFile` port over text or bytes. `beside` holds the files that were uploaded with it, by path. */
export function memoryFile(name, content, beside = {}) {
  const bytes = Buffer.from(content);
  return {
    name,
    source: name,
    origin: 'named',
    head: async (length) => bytes.subarray(0, length),
    bytes: async () => bytes,
    beside: async (path) => (path in beside ? Buffer.from(beside[path]) : undefined),
  };
}

/** Playwright's words for a failed `expect(received).toBe(expected)`. */
export const notToBe = (expected, received) =>
  `Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: ${JSON.stringify(expected)}\nReceived: ${JSON.stringify(received)}`;

/** The message, the failing line where `files` has it, and the stack. `at` is `file:line`, or several, innermost first. */
function errorOf({ error, at = [] }, files) {
  const frames = [at].flat();
  if (frames.length === 0) return { message: error };
  const [file, line] = frames[0].split(':');
  const code = files[file]?.split('\n')[line - 1];
  const snippet = code === undefined ? [] : [`> ${line} | ${code}`];
  return {
    message: [error, '', ...snippet, ...frames.map((frame) => `    at ${CHECKOUT}/${frame}:1`)].join('\n'),
    location: { file: `${CHECKOUT}/${file}`, line: Number(line), column: 1 },
  };
}

const attachmentOf = ({ body, ...rest }) => ({ ...rest, body: Buffer.from(body).toString('base64') });

const nested = ([title, ...inner], specs) =>
  title === undefined ? { specs } : { suites: [{ title, ...nested(inner, specs) }] };

function suiteOf(test, files, startTime) {
  const { file = 'tests/a.spec.js', title, suite = [], project = '', error, retries = 0, output } = test;
  const outcome = test.outcome ?? (error === undefined ? 'passed' : 'failed');
  const declared = files[file]?.split('\n').findIndex((text) => /\btest\b/.test(text) && text.includes(title)) ?? -1;
  const statuses =
    outcome === 'flaky' ? ['failed', 'passed'] : Array(outcome === 'failed' ? retries + 1 : 1).fill(outcome);
  const results = statuses.map((status, retry) => ({
    status,
    retry,
    startTime,
    errors: status === 'failed' ? [errorOf(test, files)] : [],
    stdout: output ? [{ text: output }] : [],
    attachments: (test.attachments ?? []).map(attachmentOf),
  }));
  const { annotations = [], tags = [], line = Math.max(1, declared + 1) } = test;
  const run = { projectName: project, expectedStatus: outcome === 'skipped' ? 'skipped' : 'passed', annotations };
  const specs = [{ title, file, line, tags, tests: [{ ...run, status: STATUSES[outcome], results }] }];
  return { title: file, file, ...nested(suite, specs) };
}

/**
 * A Playwright JSON report. A test is `{ file, title }`, and has failed if it has an `error`. It may also have `at`,
 * `outcome`, `retries`, `line`, `suite`, `project`, `output`, `annotations`, `tags` and `attachments` with a `body`.
 * `errors` are those outside any test, as `{ error, at }`. `files` gives the tests their lines and the errors their code,
 * which is part of a signature: give a baseline its `files` too.
 */
export function reportText(tests, { errors = [], files = {}, shard = null, minute = 0, repeatEach = 1 } = {}) {
  const startTime = new Date(START + minute * 60_000).toISOString();
  const report = {
    config: { rootDir: CHECKOUT, shard, projects: [{ repeatEach }] },
    suites: tests.map((test) => suiteOf(test, files, startTime)),
    errors: errors.map((error) => errorOf(error, files)),
    stats: { startTime, duration: 1_000 },
  };
  return JSON.stringify(report, null, 2);
}

/** `reportText` as a `ReportFile`. */
export const memoryReport = (tests, { name = 'report.json', ...options } = {}) =>
  memoryFile(name, reportText(tests, options));
