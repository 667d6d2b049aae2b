import type { Change } from '../domain/change.ts';
import type { Failure } from '../domain/failure.ts';
import type { Test } from '../domain/run.ts';
import { failuresOf } from '../evidence/failures.ts';
import { EvidenceReader } from '../evidence/reader.ts';
import { describeObstacle } from '../experiments/account.ts';
import { hasSameName } from '../experiments/observe.ts';
import { type ChosenTests, runTests, type TestRun, type TestRunner } from '../experiments/test-runner.ts';
import { type Message, say } from '../messages/message.ts';
import type { CapturedFailure } from './draft.ts';

/** `unsettled` says why the run shows nothing about the patch. No `failures` is a pass of every test. */
type PatchResult = Readonly<{ failures: readonly CapturedFailure[] } | { unsettled: Message }>;

type Inputs = Readonly<{ testRunner: TestRunner; change: Change; secrets: readonly string[] }>;

async function withCaptures(failures: readonly Failure[], secrets: readonly string[]): Promise<CapturedFailure[]> {
  const reader = new EvidenceReader(secrets);
  const captured: CapturedFailure[] = [];
  for (const failure of failures) captured.push({ failure, capture: await reader.capture(failure.attempt) });
  return captured;
}

/** Runs the tests on head, with the files written over it. */
export async function tryOut(
  tests: readonly Test[],
  run: Pick<TestRun, 'edits'> & Pick<ChosenTests, 'scope' | 'address'>,
  { testRunner, change, secrets }: Inputs,
): Promise<PatchResult> {
  const [test, ...others] = tests;
  const answer = await runTests(testRunner, { ...run, commit: change.head, test, others, times: 1 });
  if ('stop' in answer) return { unsettled: say.staleTests.notTriedAfterStop(answer.stop) };
  if ('problem' in answer) return { unsettled: say.staleTests.notTried(describeObstacle(answer.problem, secrets)) };
  const ran = answer.run.tests.filter((other) => tests.some((wanted) => hasSameName(wanted, other)));
  const failures = failuresOf({ tests: ran, errors: [] }, secrets);
  if (failures.length > 0) return { failures: await withCaptures(failures, secrets) };
  const passed = (wanted: Test) => ran.some((other) => hasSameName(wanted, other) && other.outcome === 'passed');
  if (tests.every(passed) && answer.run.errors.length === 0) return { failures: [] };
  return { unsettled: say.staleTests.notTried(say.experiments.notEveryTestRan) };
}
