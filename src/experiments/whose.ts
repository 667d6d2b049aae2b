// The first question: does the failure come from the change?
import { type Conclusion, type ExperimentOutcome, OPEN, type Scope } from './experiment.ts';
import type { Plan } from './steps.ts';

const REPEATS = 5;
/** At even odds, this many passes in a row on the base happen by luck once in a thousand times. */
const REPEATS_TO_BLAME = 10;
const FAILURES_TO_BLAME = 3;
/** A rare flake of the base does not excuse a test whose share of failures grew by more than this. */
const MOST_GROWTH = 0.5;
const COMES_AND_GOES: Conclusion = { kind: 'comes-and-goes' };

export type WhoseQuestion = Readonly<{
  /** What the report showed: a test that failed every attempt, one that had only one, a flake, an error of the run. */
  failure: 'repeated' | 'once' | 'flaky' | 'run';
  /** The rules put it outside the change, so a pass is no sign of a race. */
  looksExternal: boolean;
  isNewTest: boolean;
  /** The scopes that add other tests, narrowest first. */
  wider: readonly Scope[];
}>;

/** It fails on head, and not in that way on the base. */
export type Reproduced = Readonly<{
  kind: 'reproduced';
  scope: Scope;
  /** `absent`: the base has no such test, and does not pass head's. */
  onBase: Exclude<ExperimentOutcome, 'same'>;
  /** The test is head's on both sides, so the fault is not in test code. */
  isInApp: boolean;
}>;

/** One run proves nothing about a failure that comes and goes, so only counts are compared. */
function* compareRates(failuresOnHead: number): Plan<Conclusion> {
  for (let done = 0; done < REPEATS_TO_BLAME; done += REPEATS) {
    const base = yield { on: 'base', scope: 'test', times: REPEATS };
    if (base?.failures === REPEATS && failuresOnHead === REPEATS) return { kind: 'same-on-base' };
    if (base?.failures) {
      const growth = failuresOnHead / REPEATS - base.failures / (done + REPEATS);
      return growth > MOST_GROWTH ? { kind: 'worse-on-head' } : { kind: 'intermittent' };
    }
    if (base?.outcome !== 'passed') return COMES_AND_GOES;
  }
  const more = yield { on: 'head', scope: 'test', times: REPEATS_TO_BLAME - REPEATS };
  return more && failuresOnHead + more.failures >= FAILURES_TO_BLAME ? { kind: 'new-race' } : COMES_AND_GOES;
}

function* repeatAlone(): Plan<Conclusion | undefined> {
  const head = yield { on: 'head', scope: 'test', times: REPEATS };
  if (head?.failures) return yield* compareRates(head.failures);
  return head?.outcome === 'passed' ? undefined : OPEN;
}

/** The narrowest scope in which the failure repeats on head. */
function* reproduce({ failure, looksExternal, wider }: WhoseQuestion): Plan<Scope | Conclusion> {
  if (failure === 'flaky') return (yield* repeatAlone()) ?? { kind: 'does-not-repeat' };
  const alone = yield { on: 'head', scope: 'test', times: 1 };
  if (alone?.outcome === 'same') return 'test';
  // A test of a serial group fails in another way without those before it.
  if (alone?.failsOtherwise && wider[0] === 'file')
    return (yield { on: 'head', scope: 'file', times: 1 })?.outcome === 'same' ? 'file' : OPEN;
  if (alone?.outcome !== 'passed') return OPEN;

  const byChance = looksExternal || failure === 'run' ? undefined : yield* repeatAlone();
  if (byChance) return byChance === OPEN && wider.length > 0 ? { kind: 'passes-alone' } : byChance;
  for (const scope of wider) {
    const result = yield { on: 'head', scope, times: 1 };
    if (result?.outcome === 'same') return scope;
    if (result?.outcome !== 'passed') return { kind: 'passes-alone' };
  }
  return { kind: 'does-not-repeat' };
}

export function* whose(question: WhoseQuestion): Plan<Conclusion | Reproduced> {
  const scope = yield* reproduce(question);
  if (typeof scope !== 'string') return scope;

  if (!question.isNewTest) {
    const base = yield { on: 'base', scope, times: 1 };
    if (!base) return OPEN;
    if (base.outcome === 'same') return { kind: 'same-on-base' };
    if (base.outcome !== 'absent') return { kind: 'reproduced', scope, onBase: base.outcome, isInApp: false };
  }
  // The old app says which side a new test's failure is on.
  const old = yield { on: 'base', withNewTests: true, scope, times: 1 };
  if (old?.outcome === 'same') return { kind: 'new-test-fails-on-base' };
  if (!old) return OPEN;
  const isInApp = old.outcome === 'passed';
  return { kind: 'reproduced', scope, onBase: isInApp ? 'passed' : 'absent', isInApp };
}
