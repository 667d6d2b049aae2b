import type { Test } from './run.ts';

/** One test of a run, redacted, for an output that lists the passing tests too. */
export type TestResult = Pick<Test, 'file' | 'line' | 'suite' | 'title' | 'project' | 'outcome'> &
  Readonly<{ failure?: Readonly<{ message: string; signature: string }> }>;
