import { failedAttempts, fingerprintOf } from '../core/evidence/failures.ts';
import { readSymptom } from '../core/evidence/symptom.ts';
import type { OnBase } from '../core/model/case.ts';
import type { Failure, Symptom } from '../core/model/failure.ts';
import { groupBy, memoizeWeakly } from '../core/model/group.ts';
import { shortHash } from '../core/model/hash.ts';
import type { ReportFile } from '../core/model/report-file.ts';
import { type Run, type Test, testKey } from '../core/model/run.ts';
import { decodeText } from '../core/reports/decode.ts';
import { readRun } from './read-run.ts';
import { redactDeep } from './redaction.ts';

const SIGNATURE_LENGTH = 12;
const RUN_ERROR = '\0';

/** Stored in triage documents and compared across releases, so the prefix names the way it is computed. */
export const signatureOf = memoizeWeakly(
  (symptom: Symptom) => `1:${shortHash(fingerprintOf(symptom), SIGNATURE_LENGTH)}`,
);

type Result = Readonly<{ key: string; outcome: string; signatures: readonly string[] }>;

/** Digests and triage documents have their titles redacted, and reports do not. */
const keyOf = ({ file, suite, title, project }: Test, secrets: readonly string[]) =>
  testKey(redactDeep({ file, suite, title, project }, secrets));

function resultsOfRun({ tests, errors }: Run, secrets: readonly string[]): Result[] {
  return [
    ...tests.map((test) => ({
      key: keyOf(test, secrets),
      outcome: test.outcome,
      signatures: failedAttempts(test).map((attempt) => signatureOf(readSymptom(attempt.errors, secrets))),
    })),
    {
      key: RUN_ERROR,
      outcome: errors.length > 0 ? 'failed' : 'passed',
      signatures: errors.map((error) => signatureOf(readSymptom([error], secrets))),
    },
  ];
}

async function resultsOfDocument(file: ReportFile): Promise<Result[]> {
  const { openDocument } = await import('../core/document/open.ts');
  return openDocument(file.name, decodeText(await file.bytes())).clusters.flatMap(({ tests, error }) =>
    tests.length > 0
      ? tests.map((test) => ({ key: testKey(test), outcome: test.outcome, signatures: [test.signature] }))
      : [{ key: RUN_ERROR, outcome: 'failed', signatures: [signatureOf(readSymptom([error]))] }],
  );
}

async function resultsOf(files: readonly ReportFile[], secrets: readonly string[]): Promise<Result[]> {
  const documents: ReportFile[] = [];
  for (const file of files) {
    if (file.origin !== 'nothing' && /^\s*\{\s*"(schemaVersion|clusters)"/.test(decodeText(await file.head(200))))
      documents.push(file);
  }
  const reports = files.filter((file) => !documents.includes(file));
  const fromDocuments = (await Promise.all(documents.map(resultsOfDocument))).flat();
  return reports.length > 0 ? [...fromDocuments, ...resultsOfRun(await readRun(reports), secrets)] : fromDocuments;
}

/** Each path that the user gave is a run of its own, so a test may have several results. */
export async function readBaseline(
  files: readonly ReportFile[],
  secrets: readonly string[],
): Promise<(failure: Failure) => OnBase> {
  const runs = await Promise.all(
    [...groupBy(files, ({ source }) => source).values()].map((run) => resultsOf(run, secrets)),
  );
  const byTest = groupBy(
    runs.flat().filter(({ outcome }) => outcome !== 'skipped'),
    ({ key }) => key,
  );
  return ({ test, symptom }) => {
    const results = byTest.size > 0 && byTest.get(test ? keyOf(test, secrets) : RUN_ERROR);
    if (!results) return 'unknown';
    const signature = results.some(({ signatures }) => signatures.length > 0) ? signatureOf(symptom) : '';
    const same = results.filter(({ signatures }) => signatures.includes(signature));
    if (same.length > 0) return same.some(({ outcome }) => outcome === 'failed') ? 'fails' : 'flakes';
    return results.some(({ outcome }) => outcome === 'failed') ? 'differs' : 'passes';
  };
}
