import type { Outcome, Run, Test } from '../domain/run.ts';
import { RESULT_MARKS, WHOLE_RUN } from './history.ts';

const WORST_LAST: readonly Outcome[] = ['skipped', 'passed', 'flaky', 'failed'];

export type KeyOf = (test: Test | undefined) => string;

/** Each test of a run once, with its worst outcome. `positionOf` takes the test of a failure. */
export function tally({ tests, errors, gaps }: Run, keyOf: KeyOf) {
  const positions = new Map([[WHOLE_RUN, 0]]);
  const outcomes: Outcome[] = [errors.length > 0 ? 'failed' : gaps.length > 0 ? 'skipped' : 'passed'];
  const ofFailing = new Map<Test | undefined, number>([[undefined, 0]]);
  for (const test of tests.filter(({ outcome }) => outcome !== 'skipped')) {
    const key = keyOf(test);
    const position = positions.get(key) ?? outcomes.length;
    positions.set(key, position);
    const outcome = test.repeats?.passed ? 'flaky' : test.outcome;
    if (WORST_LAST.indexOf(outcome) > WORST_LAST.indexOf(outcomes[position] ?? 'skipped')) outcomes[position] = outcome;
    if (test.outcome !== 'passed') ofFailing.set(test, position);
  }
  return {
    tests: [...positions.keys()],
    results: outcomes.map((outcome) => RESULT_MARKS[outcome]).join(''),
    positionOf: (test: Test | undefined) => ofFailing.get(test) as number,
  };
}
