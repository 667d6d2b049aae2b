import type { ReportFile } from '../domain/report-file.ts';
import type { Test } from '../domain/run.ts';
import type { Message } from '../messages/message.ts';
import type { Experiment } from './experiment.ts';

/** A state of the repository, and which of its tests to run. */
export type TestRun = Readonly<{
  commit: string;
  /** Files to write over the commit's. Undefined removes one. */
  edits: ReadonlyMap<string, string | undefined>;
  /** With none, the run only starts its servers and loads its files. */
  test?: Test;
  /** More tests to run with it. A few others of their files and projects may run too. */
  others?: readonly Test[];
  scope: Experiment['scope'];
  times: number;
  /** Where the failed test's page was, for a project with no `baseURL`. */
  address?: string;
}>;

/** `problem` spoils this run. `stop` is why no further run would help. */
export type TestRunAnswer = Readonly<{ reports: readonly ReportFile[] } | { problem: Message } | { stop: Message }>;

export interface TestRunner {
  run(run: TestRun): Promise<TestRunAnswer>;
}
