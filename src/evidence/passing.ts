import { type Attempt, type Test, testKey } from '../domain/run.ts';
import { PassingSample } from '../reports/passing-sample.ts';
import { compareText } from '../text/text.ts';
import { hasTrace } from './capture.ts';

const MOST_RETRIES = 4;

const passedWithTrace = (attempt: Attempt) => attempt.status === 'passed' && hasTrace(attempt);

/** The attempts whose traces show what is normal: a few retries that passed, and a few tests that passed at once. */
export function passingAttempts(tests: readonly Test[]): Attempt[] {
  const sample = new PassingSample();
  const retried: Test[] = [];
  for (const test of tests) {
    if (!test.attempts.some(passedWithTrace)) continue;
    if (test.outcome === 'passed') sample.offer(test);
    else retried.push(test);
  }
  const retries = retried
    .sort((a, b) => compareText(testKey(a), testKey(b)))
    .flatMap(({ attempts }) => attempts.filter(passedWithTrace));
  return [...retries.slice(0, MOST_RETRIES), ...sample.attempts().filter(passedWithTrace)];
}
