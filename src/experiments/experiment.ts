import type { Commit, Hunk } from '../domain/change.ts';
import type { Message } from '../messages/message.ts';

/** What runs beside the test, for a failure that depends on order. `before` is its file and those that precede it. */
export type Scope = 'test' | 'file' | 'before' | 'suite';

/** One run of the team's test command, on a state of the repository. */
export type Experiment = Readonly<{
  on: 'head' | 'base' | 'commit' | 'revert';
  /** For `commit`. */
  commit?: Commit;
  /** For `revert`: hunks that are undone on head. */
  reverted?: readonly Hunk[];
  /** For `base`: take the test code from head, since the change adds or edits the test. */
  withNewTests?: boolean;
  scope: Scope;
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
  /** It is unresolved because the test ran, and failed in another way. */
  failsOtherwise?: boolean;
}>;

export type FinishedExperiment = Readonly<{
  experiment: Experiment;
  result: ExperimentResult;
  /** When it was not the diagnosed test that ran. */
  otherTest?: string;
}>;

/** A hunk of the net diff. A higher score is a stronger suspect. */
export type Testable = Readonly<{ hunk: Hunk; commit: Commit; score: number; isTestCode: boolean }>;

/** `outsideServers` are the hosts that the test used and the experiments did not start, where that is known. */
export type FailsOnBase = Readonly<{ kind: 'same-on-base' | 'intermittent'; outsideServers?: readonly string[] }>;

export type Conclusion =
  | Readonly<{ kind: 'does-not-repeat' | 'new-test-fails-on-base' | 'new-race' | 'open' }>
  | FailsOnBase
  /** The experiments ended before it was run after the tests that precede it. */
  | Readonly<{ kind: 'passes-alone' }>
  /** It passes against a server that the experiments did not start, so that nothing else can be tried. */
  | Readonly<{ kind: 'passes-on-same-server' }>
  /** It both passes and fails on head, and the base did not settle whose that is. */
  | Readonly<{ kind: 'comes-and-goes' }>
  /** It comes and goes on the base, and fails far more often on head. */
  | Readonly<{ kind: 'worse-on-head' }>
  /** Passes on the base. `commit` is the first that fails, where the search got that far, and `hunks` are its best. */
  | Readonly<{ kind: 'from-change'; commit?: Commit; hunks?: readonly Testable[] }>
  | Readonly<{ kind: 'confirmed'; hunks: readonly Testable[] }>;

export const OPEN: Conclusion = { kind: 'open' };

export const revertOf = (hunks: readonly Testable[], scope: Scope): Experiment => ({
  on: 'revert',
  reverted: hunks.map(({ hunk }) => hunk),
  scope,
  times: 1,
});

/** Equal for experiments that differ only in whose tests they run. */
export const keyOf = ({ on, commit, reverted = [], withNewTests, scope, times }: Experiment): string =>
  JSON.stringify([on, commit?.sha, reverted.map(({ id }) => id).sort(), withNewTests, scope, times]);
