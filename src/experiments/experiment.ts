import type { Commit, Hunk } from '../domain/change.ts';
import type { Message } from '../messages/message.ts';

/** One run of the team's test command, on a state of the repository. */
export type Experiment = Readonly<{
  on: 'head' | 'base' | 'commit' | 'revert';
  /** For `commit`. */
  commit?: Commit;
  /** For `revert`: hunks that are undone on head. */
  reverted?: readonly Hunk[];
  /** For `base`: take the test code from head, since the change adds or edits the test. */
  withNewTests?: boolean;
  /** What runs beside the test, for a failure that depends on order. */
  scope: 'test' | 'file' | 'suite';
  times: number;
}>;

/** `absent`: there is no such test in that state. `unresolved`: another failure, a broken build, no report. */
export type ExperimentOutcome = 'passed' | 'same' | 'absent' | 'unresolved';

export type ExperimentResult = Readonly<{
  outcome: ExperimentOutcome;
  /** How many of the repeats failed in the same way. */
  failures: number;
  /** Why it is unresolved. */
  detail?: Message;
}>;

export type FinishedExperiment = Readonly<{
  experiment: Experiment;
  result: ExperimentResult;
  /** When it was not the diagnosed test that ran. */
  otherTest?: string;
}>;

/** A hunk of the net diff. A higher score is a stronger suspect. */
export type Testable = Readonly<{ hunk: Hunk; commit: Commit; score: number; isTestCode: boolean }>;

export type Conclusion =
  | Readonly<{
      kind: 'does-not-repeat' | 'same-on-base' | 'new-test-fails-on-base' | 'new-race' | 'intermittent' | 'open';
    }>
  /** Passes on the base. `commit` is the first that fails, where the search got that far. */
  | Readonly<{ kind: 'from-change'; commit?: Commit }>
  | Readonly<{ kind: 'confirmed'; hunks: readonly Testable[] }>;
