import type { Failure, Symptom } from '../domain/failure.ts';
import type { Run, Test } from '../domain/run.ts';
import { failuresOf, fingerprintOf } from '../evidence/failures.ts';
import { readSymptom } from '../evidence/symptom.ts';
import { type Message, say } from '../messages/message.ts';
import { baseName } from '../text/paths.ts';
import { quote } from '../text/text.ts';
import type { ExperimentResult } from './experiment.ts';

// An experiment runs in another folder than the report did.
const FOLDERS = /(?:[A-Z]:)?(?:[/\\][\w.@#~-]{1,100}){2,30}[/\\](?=[\w.@#-])/g;

const fingerprintAnywhere = (symptom: Symptom) =>
  fingerprintOf({ ...symptom, headline: symptom.headline.replace(FOLDERS, '/') });

/** Equal for one error of a server in two runs, where paths, lines and times differ. */
export const gistOf = (line: string): string => line.replace(FOLDERS, '/').replace(/\d+/g, '#');

/** A test's line and its folder may differ in another run. */
export const hasSameName = (a: Test, b: Test): boolean =>
  a.title === b.title &&
  a.project === b.project &&
  baseName(a.file) === baseName(b.file) &&
  a.suite.join() === b.suite.join();

export const unresolved = (detail: Message): ExperimentResult => ({ outcome: 'unresolved', failures: 0, detail });

/** An assertion's first line stays the same whatever it received, so there the value is the news. */
const howItDiffers = ({ headline, received }: Symptom, original: Symptom): Message =>
  headline === original.headline && received.join('')
    ? say.experiments.received(quote(received.join(', '), 60))
    : say.common.verbatim(quote(headline.replace(FOLDERS, '…/'), 100));

/** What an experiment's report says about one failure. Only the same signature is the same failure. */
export function observe({ test, attempt }: Failure, run: Run, secrets: readonly string[]): ExperimentResult {
  const original = readSymptom(attempt.errors, secrets);
  const wanted = fingerprintAnywhere(original);
  const tests = test ? run.tests.filter((other) => hasSameName(test, other)) : [];
  const errors = run.errors.filter(({ message }) => !message.includes('No tests found'));
  const failures = failuresOf(
    { tests, errors: test && tests.some(({ outcome }) => outcome !== 'skipped') ? [] : errors },
    secrets,
  );
  const same = failures.filter(({ symptom }) => fingerprintAnywhere(symptom) === wanted).length;
  if (same > 0) return { outcome: 'same', failures: same };
  const [other] = failures;
  if (other) return { ...unresolved(howItDiffers(other.symptom, original)), failsOtherwise: other.test !== undefined };
  if (test && tests.length === 0) return { outcome: 'absent', failures: 0 };
  const ran = tests.every(({ outcome }) => outcome === 'passed');
  if (ran) return { outcome: 'passed', failures: 0 };
  // A set-up project that fails has every test skipped.
  const [blocker] = failuresOf({ tests: run.tests, errors: [] }, secrets);
  return unresolved(
    blocker ? say.experiments.skippedAfter(quote(blocker.symptom.headline, 100)) : say.experiments.skipped,
  );
}
