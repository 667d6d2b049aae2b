import type { Change } from '../domain/change.ts';
import type { Failure } from '../domain/failure.ts';
import type { Run, Test } from '../domain/run.ts';
import { UserError } from '../domain/user-error.ts';
import { failuresOf } from '../evidence/failures.ts';
import { EvidenceReader } from '../evidence/reader.ts';
import { isSameTest } from '../experiments/observe.ts';
import type { TestRun, TestRunner } from '../experiments/test-runner.ts';
import { readRun } from '../reports/read-run.ts';
import type { Sighting } from './draft.ts';

/** `unsettled` says why the run shows nothing about the patch. No `failures` is a pass of every test. */
export type Trial = Readonly<{ failures: readonly Sighting[] } | { unsettled: string }>;

type Inputs = Readonly<{ testRunner: TestRunner; change: Change; secrets: readonly string[] }>;

async function sightingsOf(failures: readonly Failure[], secrets: readonly string[]): Promise<Sighting[]> {
  const reader = new EvidenceReader(secrets);
  const sightings: Sighting[] = [];
  for (const failure of failures) sightings.push({ failure, capture: await reader.capture(failure.attempt) });
  return sightings;
}

/** Runs the tests on head, with the files written over it. */
export async function tryOut(
  tests: readonly Test[],
  run: Pick<TestRun, 'edits' | 'scope' | 'address'>,
  { testRunner, change, secrets }: Inputs,
): Promise<Trial> {
  const [test, ...others] = tests;
  const answer = await testRunner.run({ ...run, commit: change.head, test, others, times: 1 });
  if ('stop' in answer) return { unsettled: String(answer.stop) };
  if ('problem' in answer) return { unsettled: `${answer.problem}.` };
  let result: Run;
  try {
    result = await readRun(answer.reports);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { unsettled: 'no usable report.' };
  }
  const ran = result.tests.filter((other) => tests.some((wanted) => isSameTest(wanted, other)));
  const failures = failuresOf({ tests: ran, errors: [] }, secrets);
  if (failures.length > 0) return { failures: await sightingsOf(failures, secrets) };
  const passed = (wanted: Test) => ran.some((other) => isSameTest(wanted, other) && other.outcome === 'passed');
  return tests.every(passed) && result.errors.length === 0 ? { failures: [] } : { unsettled: 'not every test ran.' };
}
