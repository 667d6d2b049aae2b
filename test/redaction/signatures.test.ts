import { expect, test } from 'vitest';
import { signatureOf } from '../../src/evidence/failures.ts';
import { readSymptom } from '../../src/evidence/symptom.ts';
import stored from '../fixtures/released-signatures.json' with { type: 'json' };

// The signatures are those that release 0.1.0 wrote, when it redacted these messages in another way.
test.each(stored)('keeps the signature of $message', ({ message, signature }) => {
  expect(signatureOf(readSymptom([{ message }]))).toBe(signature);
});
