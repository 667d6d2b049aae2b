import type { Symptom } from '../domain/failure.ts';
import { maskOrdinaryWords } from '../redaction/version-1.ts';
import { storedReadingOf } from './symptom.ts';

/** A symptom as version 1 signatures saw it, so that a stored one still matches the same failure. */
export function signedSymptomOf(symptom: Symptom): Symptom {
  const message = maskOrdinaryWords(symptom.message);
  const sourceLine = symptom.sourceLine && maskOrdinaryWords(symptom.sourceLine);
  if (message === symptom.message && sourceLine === symptom.sourceLine) return symptom;
  return { ...storedReadingOf({ message }), status: symptom.status, sourceLine };
}
