import type { Failure } from '../domain/failure.ts';
import type { TestResult } from '../domain/result.ts';
import type { Run } from '../domain/run.ts';
import type { EvidenceReader } from '../evidence/reader.ts';
import { signatureOf } from '../history/baseline.ts';
import { redactDeep } from '../redaction/deep.ts';

/** `reader` knows the passwords that the opened traces show being typed. */
export function resultsOf(
  { tests }: Run,
  failures: readonly Failure[],
  reader: EvidenceReader,
  secrets: readonly string[],
): TestResult[] {
  const symptoms = new Map(failures.map(({ test, symptom }) => [test, symptom]));
  return tests.map((test) => {
    const { file, line, suite, title, project, outcome } = test;
    const symptom = symptoms.get(test);
    const failure = symptom && {
      message: reader.withoutTypedSecrets(redactDeep(symptom.message, secrets)),
      signature: signatureOf(symptom),
    };
    return { ...redactDeep({ file, suite, title, project }, secrets), line, outcome, failure };
  });
}
