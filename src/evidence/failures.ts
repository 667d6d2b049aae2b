import type { Failure, Symptom } from '../domain/failure.ts';
import { type Attempt, hasFailure, type Run, type Test, testKey } from '../domain/run.ts';
import { cleanMessage } from '../redaction/error-message.ts';
import { redact } from '../redaction/redact.ts';
import { memoizeWeakly } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { maskSmallNumbers, maskVolatile } from '../text/mask.ts';
import { baseName } from '../text/paths.ts';
import { compareText, stripAnsi } from '../text/text.ts';
import { routeOf } from '../text/urls.ts';
import { amountsIn } from './amounts.ts';
import { saysNothing } from './assertion.ts';
import { hasTrace } from './capture.ts';
import { signedSymptomOf } from './signed-symptom.ts';
import { readSymptom } from './symptom.ts';

const AMOUNTS_HASH_LENGTH = 8;
/** Enough to tell a few tests apart, and too little to recover the secret from. */
const TITLE_HASH_LENGTH = 3;

const NO_ATTEMPT: Attempt = { status: 'failed', errors: [], output: '', steps: [], attachments: [] };

/** The message's own words. A bare `Error:` heads a message whose meaning is on the next line. */
function gistOf({ message, headline, locator, expected }: Symptom): string {
  const gist =
    locator || expected.length > 0 || headline.length > 30 ? headline : message.split('\nCall log')[0]?.slice(0, 200);
  return (gist ?? '')
    .replace(/https?:\/\/\S+/g, routeOf)
    .replace(/(Test t|T)imeout( of)? \d+ms exceeded\.?|^\w*Error: (?=\w+\.\w+:)/g, '');
}

function describe(symptom: Symptom): string {
  const { locator = '', element = '', call, expected, received } = symptom;
  const route = call ? `${call.method} ${routeOf(call.url)}` : '';
  return [gistOf(symptom), locator, element, route, expected.join('\t'), received.join('\t')].join('\n');
}

const maskedDescription = memoizeWeakly((symptom: Symptom) => maskVolatile(describe(symptom)));

const storedShapeOf = memoizeWeakly((symptom: Symptom): string => {
  const { locator, status, expected, sourceLine = '' } = symptom;
  // "Expected 3, received 4" could be anything. The line of the test says what was compared.
  const isBare =
    !locator && !status && expected.length > 0 && expected.every((value) => /^([-\d.]+|true|false)$/.test(value));
  const masked = isBare ? maskVolatile(describe(symptom) + sourceLine) : maskedDescription(symptom);
  return `${maskSmallNumbers(masked)}\n${status ?? ''}`;
});

function shapeOf(symptom: Symptom): string {
  const [frame] = symptom.frames;
  // `expect(response.ok()).toBeTruthy()` stands in many files, and means something else in each.
  const site = saysNothing(symptom) && frame ? ` ${baseName(frame.file)} ${symptom.sourceLine ?? frame.line}` : '';
  return storedShapeOf(symptom) + site;
}

/** What a version 1 signature is made of, so it must never change. It takes a long number in a text for an id. */
function signedTextOf(symptom: Symptom): string {
  const { locator, status, expected, received, sourceLine = '' } = symptom;
  // A compared amount is no id, and two bare assertions of one test differ only in their line.
  const amounts = [...expected, ...received].filter((value) => /^\D{0,3}[\d,.]{4,9}\D{0,4}$/.test(value));
  const line = !locator && /expect\(received\)/.test(symptom.headline) ? maskVolatile(sourceLine) : '';
  return [maskedDescription(symptom), status ?? '', ...amounts, line].join('\n');
}

const fingerprintWith = (symptom: Symptom, others: readonly Symptom[] = []): string =>
  [signedTextOf(symptom), ...amountsIn(symptom), ...others.map(fingerprintOf)].join('\n');

/** Equal only for the same failure, amounts included; ids and times aside. */
export const fingerprintOf = (symptom: Symptom): string => fingerprintWith(symptom, symptom.others);

/** Holds the further soft assertions too, or one that fails on the base would clear a new one behind it. */
export const amountsHashOf = (symptom: Symptom): string =>
  shortHash(fingerprintWith(symptom.stored ?? symptom, symptom.others), AMOUNTS_HASH_LENGTH);

/** Only for a name that holds a secret. */
export function titleHashOf(test: Test, secrets: readonly string[]): string | undefined {
  const names = [test.file, ...test.suite, test.title, test.project].map((name) => stripAnsi(name));
  const holdsSecret = names.some((name) => redact(name, secrets) !== name);
  return holdsSecret ? shortHash(testKey(test), TITLE_HASH_LENGTH) : test.titleHash;
}

export const failedAttempts = (test: Test): Attempt[] => test.attempts.filter(({ errors }) => errors.length > 0);

const SIGNATURE_LENGTH = 12;

/** Stored in triage documents and compared across releases, so the prefix names the way it is computed. */
export const signatureOf = (symptom: Symptom): string =>
  `1:${shortHash(signedTextOf(signedSymptomOf(symptom.stored ?? symptom)), SIGNATURE_LENGTH)}`;

function failureOf(key: string, attempt: Attempt, secrets: readonly string[], test?: Test): Failure {
  const symptom = readSymptom(attempt.errors, secrets);
  const titleHash = test && titleHashOf(test, secrets);
  return {
    key,
    test,
    attempt,
    symptom,
    shape: shapeOf(symptom),
    storedShape: storedShapeOf(symptom.stored ?? symptom),
    signature: signatureOf(symptom),
    amountsHash: amountsHashOf(symptom),
    titleHash,
  };
}

function testFailure(test: Test, secrets: readonly string[]): Failure {
  const key = testKey(test);
  const attempts = failedAttempts(test);
  const first = failureOf(key, attempts[0] ?? test.attempts[0] ?? NO_ATTEMPT, secrets, test);
  const traced = attempts.find(hasTrace);
  if (!traced || traced === first.attempt) return first;
  // A retry can trip over what the first attempt left behind, and then its trace shows another failure.
  const retried = failureOf(key, traced, secrets, test);
  return retried.shape === first.shape ? retried : first;
}

const compareFailures = (a: Failure, b: Failure): number => compareText(a.key, b.key) || compareText(a.shape, b.shape);

/** Every failed or flaky test and every error of the run, in an order that does not depend on the report's. */
export function failuresOf(run: Pick<Run, 'tests' | 'errors'>, secrets: readonly string[] = []): Failure[] {
  const failures = run.errors.map((error) =>
    failureOf(`\0${cleanMessage(error.message, secrets).slice(0, 2000)}`, { ...NO_ATTEMPT, errors: [error] }, secrets),
  );
  for (const test of run.tests) if (hasFailure(test)) failures.push(testFailure(test, secrets));
  return failures.sort(compareFailures);
}
