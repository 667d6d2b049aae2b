import type { Message } from '../messages/message.ts';
import type { Capture } from './capture.ts';
import type { ServerError, Sighting, Span } from './server-output.ts';
import type { ShardProof } from './shard-proof.ts';

/** `column` is kept for a stack's frame, since a source map needs it. */
export type Place = Readonly<{ file: string; line: number; column?: number }>;

export type TestError = Readonly<{
  /** Message, call log, code snippet and stack in one text, as the report has them. May hold ANSI codes. */
  message: string;
  /** As the runner saw it, so often an absolute path of another machine. */
  location?: Place;
  /** The test file that failed outside its tests. `location` may be in a module that it imports. */
  testFile?: string;
  /** For a timeout of the whole run: the tests that had begun and not ended, as `file:line › titles`. */
  running?: readonly string[];
  /** For a command that failed: the ids of the `serverErrors` that say why. */
  logged?: readonly string[];
  /** For an error of the run, set by a shard digest. */
  proof?: ShardProof;
}>;

export type Attachment = Readonly<{
  name: string;
  contentType: string;
  /** The report's name for its file: from the report's folder, or a path of the runner. */
  path?: string;
  /** The report that names it. */
  report?: string;
  /** Undefined when the file was not uploaded with the report. */
  read(): Promise<Uint8Array | undefined>;
}>;

export type Attempt = Readonly<{
  status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
  errors: readonly TestError[];
  /** Standard output, then standard error. */
  output: string;
  /** Titles of the steps, in order, where the format has them. */
  steps: readonly string[];
  /** Positions in `steps`. */
  failedSteps?: readonly number[];
  attachments: readonly Attachment[];
  /** Set by a shard digest, which keeps what the attachments showed instead of the files. */
  capture?: Capture;
  /** Set by a shard digest, on a test's last failure. */
  proof?: ShardProof;
  /** When it ran, where the format says. */
  span?: Span;
  /** Those of the run's `serverErrors` that were logged while it ran, or that left the server down before. */
  sightings?: readonly Sighting[];
}>;

export type Outcome = 'passed' | 'failed' | 'flaky' | 'skipped';

export type Test = Readonly<{
  /** As in the report, with forward slashes. */
  file: string;
  line?: number;
  /** Titles of the enclosing describe blocks, outermost first. */
  suite: readonly string[];
  title: string;
  project: string;
  /** Set by a shard digest, whose names are redacted already: see `titleHashOf`. */
  titleHash?: string;
  /** For one that failed or flaked: its id in Playwright's HTML report. */
  reportId?: string;
  outcome: Outcome;
  /** Annotations as `type: description`, and tags as `@name`. */
  labels: readonly string[];
  /** Oldest first. Empty for a test that was skipped or passed at once, unless it is in the `PassingSample`. */
  attempts: readonly Attempt[];
  /** For a failed test that `--repeat-each` ran several times. */
  repeats?: Readonly<{ passed: number; ran: number }>;
}>;

/** A new or edited test that passed, and was then run several times more. */
export type Repeated = Pick<Test, 'file' | 'title' | 'project' | 'line'> &
  Readonly<{ suite: string[]; runs: number; failed: number; error?: string }>;

export type Runner = 'playwright' | 'vitest' | 'jest' | 'unknown';

/** One test run, merged from all of its reports. */
export type Run = Readonly<{
  runner: Runner;
  tests: readonly Test[];
  /** Errors outside any test: a spec that does not load, global setup, the web server. */
  errors: readonly TestError[];
  /** The errors in the output of the app's servers and of its build. */
  serverErrors?: readonly ServerError[];
  /** The runner failed the run because a test needed a retry, as `failOnFlakyTests` has it do. */
  failedOnFlaky?: boolean;
  /** Files in which a failure kept other tests from running, as one in a serial group or a `beforeAll` does. */
  passedOverIn?: readonly string[];
  /** When each report's tests ran, where the format says. */
  times?: readonly Span[];
  /** Set by shard digests. */
  repeated?: readonly Repeated[];
  /** The folders, on the runner, that test files are relative to. */
  rootDirs: readonly string[];
  shards?: Readonly<{ found: number; total: number }>;
  /** Why the run is incomplete, a sentence each: a missing or broken shard, an interruption, no tests. */
  gaps: readonly Message[];
  /** What had to be skipped or mended while reading, a sentence each. */
  warnings: readonly Message[];
}>;

export const hasFailure = ({ outcome }: Test): boolean => outcome === 'failed' || outcome === 'flaky';

export const hasFailures = ({ tests, errors }: Run): boolean => errors.length > 0 || tests.some(hasFailure);

export const testKey = (test: Pick<Test, 'file' | 'suite' | 'title' | 'project'>): string =>
  [test.file, ...test.suite, test.title, test.project].join('\0');
