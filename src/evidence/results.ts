import type { Failure } from '../domain/failure.ts';
import type { TestResult } from '../domain/result.ts';
import type { Run } from '../domain/run.ts';
import type { Redacted } from '../redaction/redacted.ts';
import type { EvidenceReader } from './reader.ts';

/** `reader` knows the passwords that the opened traces show being typed. */
export function resultsOf(
  { tests }: Run,
  failures: readonly Failure[],
  reader: EvidenceReader,
): Redacted<TestResult>[] {
  const byTest = new Map(failures.map((failure) => [failure.test, failure]));
  return tests.map((test) => {
    const { file, line, suite, title, project, outcome } = test;
    const failed = byTest.get(test);
    const failure = failed && {
      message: reader.withoutTypedSecrets(reader.redacted(failed.symptom.message)),
      signature: failed.signature,
    };
    return { ...reader.redacted({ file, suite, title, project }), line, outcome, failure };
  });
}
