// What the HTML report shows beside the triage document, which has one error for each cause. All of it is redacted.
import type { Attempt, Test } from './run.ts';

/** Pictures are positions in `RunDetails.images`, and texts in `RunDetails.texts`, since many are the same. */
export type Comparison = Readonly<{ name: string; expected?: number; actual?: number; diff?: number }>;

export type AttemptDetails = Readonly<{
  status: Attempt['status'];
  ms?: number;
  errors: readonly number[];
  steps?: readonly number[];
  failedSteps?: readonly number[];
  output?: number;
  /** A shell command that opens its trace. */
  showTrace?: string;
  screenshot?: number;
  comparisons?: readonly Comparison[];
}>;

export type TestDetails = Readonly<{ rerun?: string; attempts: readonly AttemptDetails[] }>;

export type OtherTest = Pick<Test, 'file' | 'line' | 'suite' | 'title' | 'project'> &
  Readonly<{ outcome: 'passed' | 'skipped' }>;

export type CauseDetails = Readonly<{
  /** In the order of the cause's `tests`. */
  tests: readonly TestDetails[];
  /** Its errors outside any test. */
  errors: readonly number[];
  /** Of the diagnosed test. */
  screenshot?: number;
}>;

export type RunDetails = Readonly<{
  /** By cause id. */
  causes: Readonly<Record<string, CauseDetails>>;
  others: readonly OtherTest[];
  texts: readonly string[];
  /** Data URLs. */
  images: readonly string[];
  /** Some pictures, steps or output of the later tests did not fit. */
  isCut: boolean;
  startedAt?: number;
  ms?: number;
}>;

export const NO_DETAILS: RunDetails = { causes: {}, others: [], texts: [], images: [], isCut: false };
