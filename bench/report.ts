import { failureOf, featureOf, grey, hex, type Random, red, seeded, VERBS } from './causes.ts';

export const ROOT = '/home/runner/work/app/app';
export const TESTS_PER_FILE = 50;
/** Of a hundred tests. */
const FAILING = 6;
const START = Date.UTC(2025, 5, 1);

export const specFile = (index: number) => `${featureOf(index).slug}.spec.ts`;
export const specLine = (position: number) => 4 + 5 * position;
export const titleOf = (index: number) =>
  `can ${VERBS[index % VERBS.length]} a ${featureOf(index).kind} ${featureOf(index).noun} (${index % TESTS_PER_FILE})`;
export const helperFile = (cause: number) => `tests/pages/${featureOf(cause).slug}.ts`;

function errorOf(cause: number, spec: string, line: number, random: Random) {
  const { code, message } = failureOf(cause, random);
  const location = { file: `${ROOT}/${helperFile(cause)}`, column: 9, line: 3 };
  const snippet = [
    `  ${grey('2 |')} export async function ${featureOf(cause).name}(page) {`,
    `${red('>')} ${grey('3 |')}   ${code}`,
    `  ${grey('  |')}         ${red('^')}`,
    `  ${grey('4 |')} }`,
  ].join('\n');
  const frames = `    at ${featureOf(cause).name} (${location.file}:3:9)\n    at ${ROOT}/tests/${spec}:${line + 2}:5`;
  return {
    error: { message, stack: `${message}\n${frames}`, location, snippet },
    errors: [{ location, message: `${message}\n\n${snippet}\n${frames}` }],
  };
}

export type Options = {
  tests: number;
  causes: number;
  /** The number of the first test, so that shards do not overlap. */
  from?: number;
  shard?: { current: number; total: number };
  /** Gives a failed first attempt the path of its trace. */
  traceOf?(test: number): string;
};

/** Playwright's JSON report. Every failure is retried once, and the causes take turns so that each of them occurs. */
export function playwrightReport({ tests, causes, from = 0, shard, traceOf }: Options) {
  const random = seeded(from + 1);
  const stats = { startTime: new Date(START).toISOString(), duration: 3_600_000, expected: 0, unexpected: 0 };

  function specOf(index: number, file: string) {
    const line = specLine(index % TESTS_PER_FILE);
    const cause = (index * 37) % 100 < FAILING ? (from + stats.unexpected++) % causes : undefined;
    if (cause === undefined) stats.expected++;
    const resultOf = (retry: number) => ({
      workerIndex: random(8),
      status: cause === undefined ? 'passed' : 'failed',
      duration: 200 + random(9000),
      ...(cause === undefined ? { errors: [] } : errorOf(cause, file, line, random)),
      stdout: cause === undefined ? [] : [{ text: `[app] request ${hex(random, 12)} took ${random(900)}ms\n` }],
      stderr: [],
      retry,
      startTime: new Date(START + index * 70 + retry).toISOString(),
      attachments:
        traceOf && cause !== undefined && retry === 0
          ? [{ name: 'trace', contentType: 'application/zip', path: `${ROOT}/${traceOf(index)}` }]
          : [],
    });
    const test = {
      timeout: 30_000,
      annotations: [],
      expectedStatus: 'passed',
      projectName: 'chromium',
      results: (cause === undefined ? [0] : [0, 1]).map(resultOf),
      status: cause === undefined ? 'expected' : 'unexpected',
    };
    const id = hex(random, 20);
    return { title: titleOf(index), ok: cause === undefined, tags: [], tests: [test], id, file, line, column: 1 };
  }

  const suites = Array.from({ length: tests / TESTS_PER_FILE }, (_, number) => {
    const first = from + number * TESTS_PER_FILE;
    const file = specFile(first / TESTS_PER_FILE);
    const specs = Array.from({ length: TESTS_PER_FILE }, (_, position) => specOf(first + position, file));
    return { title: file, file, line: 0, column: 0, specs };
  });
  const config = { configFile: `${ROOT}/playwright.config.ts`, rootDir: `${ROOT}/tests`, shard: shard ?? null };
  return JSON.stringify({ config, suites, errors: [], stats }, null, 2);
}
