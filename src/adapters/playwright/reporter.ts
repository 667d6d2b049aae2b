// Runs inside the team's Playwright, beside its own reporters, and writes the events of a blob report. Playwright's own
// `blob` will not do: its place is set by a variable that would move the team's blob too, it packs every attachment
// even of a green run, and a run that is killed leaves nothing. It is bundled as one file, and uses only the public API.
import { copyFileSync, linkSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type {
  FullConfig,
  FullResult,
  Reporter,
  Suite,
  TestCase,
  TestError,
  TestResult,
  TestStep,
} from '@playwright/test/reporter';
import { withSnippet } from './error-snippet.ts';
import { tapServers } from './server-tap.ts';

/** How Playwright passes on a server's output. */
const FROM_SERVER = /^\S{0,4}\[WebServer\]/;

type Output = Readonly<{ folder: string; file: number }>;

/** A command may start Playwright several times, even at once. A job's re-run gets the same names. */
function openOutput(): Output {
  const suffix = process.argv.includes('--last-failed') ? '-retry' : '';
  for (let number = 1; ; number++) {
    const folder = join(__dirname, `playwright-${number}${suffix}`);
    try {
      mkdirSync(folder);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
      throw error;
    }
    mkdirSync(join(folder, 'resources'));
    const file = openSync(join(folder, 'report.jsonl'), 'a');
    writeFileSync(file, '{"method":"onBlobReportMetadata","params":{"version":2}}\n');
    return { folder, file };
  }
}

function suiteOf({ title, tests, suites }: Suite, rootDir: string): object {
  return {
    title,
    suites: suites.map((suite) => suiteOf(suite, rootDir)),
    tests: tests.map(({ id, title, location, tags, annotations, repeatEachIndex }) => ({
      testId: id,
      title,
      location: { file: relative(rootDir, location.file), line: location.line },
      tags,
      annotations,
      repeatEachIndex,
    })),
  };
}

const flattened = (steps: readonly TestStep[]): TestStep[] => steps.flatMap((step) => [step, ...flattened(step.steps)]);

export default class EventWriter implements Reporter {
  /** These two run no test. */
  #isOff = process.argv.includes('--list') || process.argv.includes('merge-reports');
  #output?: Output;
  #attachments = 0;
  readonly #startTime = Date.now();
  readonly #servers: object[] = [];
  readonly #stopTapping = tapServers({
    onServer: (server) => this.#servers.push(server),
    onOutput: (type, text) => this.#write('onStdIO', () => ({ type, data: `[WebServer] ${text}` })),
  });

  constructor() {
    // A Playwright that a test starts is not part of this run.
    delete process.env.PW_TEST_REPORTER;
  }

  printsToStdio = () => false;

  /** An error here would fail the team's run. With no report, the command's exit code decides. */
  #write(method: string, params: (output: Output) => object): void {
    if (this.#isOff) return;
    try {
      this.#output ??= openOutput();
      writeFileSync(this.#output.file, `${JSON.stringify({ method, params: params(this.#output) })}\n`);
    } catch {
      this.#isOff = true;
      try {
        if (this.#output) rmSync(this.#output.folder, { recursive: true });
      } catch {}
    }
  }

  onBegin({ shard, rootDir, configFile, version, failOnFlakyTests }: FullConfig, root: Suite): void {
    this.#stopTapping();
    const webServer = this.#servers;
    this.#write('onBlobReportMetadata', () => ({ version: 2, shard }));
    this.#write('onConfigure', () => ({
      config: { rootDir, configFile, version, failOnFlakyTests, webServer },
    }));
    for (const suite of root.suites)
      this.#write('onProject', () => ({
        project: { ...suiteOf(suite, rootDir), name: suite.title, dependencies: suite.project()?.dependencies },
      }));
  }

  onTestBegin({ id }: TestCase, { retry, startTime, workerIndex }: TestResult): void {
    this.#write('onTestBegin', () => ({ testId: id, result: { id: retry, startTime: +startTime, workerIndex } }));
  }

  onStdOut = this.#outputTo('stdout');
  onStdErr = this.#outputTo('stderr');

  #outputTo(type: string) {
    return (chunk: string | Buffer, test?: TestCase, result?: TestResult) => {
      const data = String(chunk);
      if (test || this.#servers.length === 0 || !FROM_SERVER.test(data))
        this.#write('onStdIO', () => ({ type, data, testId: test?.id, resultId: result?.retry }));
    };
  }

  onTestEnd({ id: testId, expectedStatus, annotations }: TestCase, result: TestResult): void {
    const { retry, status, duration, errors } = result;
    const passedAtOnce = retry === 0 && status === expectedStatus;
    for (const step of passedAtOnce ? [] : flattened(result.steps))
      this.#write('onStepBegin', () => ({
        testId,
        resultId: retry,
        step: { title: step.title, subtitle: (step as { subtitle?: string }).subtitle },
      }));
    this.#write('onTestEnd', ({ folder }) => {
      const attachments = result.attachments
        .filter(({ name }) => !passedAtOnce || name === 'trace')
        .map(({ name, contentType, path, body }) => ({
          name,
          contentType,
          base64: body?.toString('base64'),
          path: path && this.#keep(path, folder, !passedAtOnce && !contentType.startsWith('video/')),
        }));
      return {
        test: { testId, expectedStatus, annotations },
        result: { id: retry, status, duration, errors: errors.map(withSnippet), attachments },
      };
    });
  }

  /** The command's next Playwright would empty `test-results`. A link costs nothing, but only works on one disk. */
  #keep(source: string, folder: string, isWorthCopying: boolean): string {
    const path = `resources/${++this.#attachments}`;
    for (const keep of isWorthCopying ? [linkSync, copyFileSync] : [linkSync]) {
      try {
        keep(source, join(folder, path));
        break;
      } catch {}
    }
    return path;
  }

  onError(error: TestError): void {
    this.#write('onError', () => ({ error: withSnippet(error) }));
  }

  onEnd({ status, startTime, duration }: FullResult): void {
    // Early releases give only the status.
    const start = startTime ? +startTime : this.#startTime;
    this.#write('onEnd', () => ({ result: { status, startTime: start, duration: duration ?? Date.now() - start } }));
  }
}
