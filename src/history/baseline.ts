import { openDocument } from '../document/open.ts';
import type { CauseJson } from '../document/schema.ts';
import type { OnBaseOf } from '../domain/case.ts';
import type { Failure } from '../domain/failure.ts';
import type { ReportFile } from '../domain/report-file.ts';
import { type Run, type Test, type TestError, testKey } from '../domain/run.ts';
import { isSameFailure, isSameTest, type Sighted, type Signed } from '../domain/signature.ts';
import { amountsHashOf, failedAttempts, signatureOf, titleHashOf } from '../evidence/failures.ts';
import { readSymptom } from '../evidence/symptom.ts';
import { redactDeep } from '../redaction/deep.ts';
import { MASK } from '../redaction/redact.ts';
import { decodeText } from '../reports/decode.ts';
import { readRun } from '../reports/read-run.ts';
import { groupBy } from '../text/collections.ts';

const RUN_ERROR = '\0';

export const sightedOf = ({ signature, amountsHash, titleHash }: Failure, hasNamesake: boolean): Sighted => ({
  signature,
  amountsHash,
  titleHash,
  hasNamesake,
});

type BaselineResult = Readonly<{ key: string; titleHash?: string; outcome: string; failures: readonly Signed[] }>;

/** Digests and triage documents have their titles redacted, and reports do not. */
const keyOf = ({ file, suite, title, project }: Test, secrets: readonly string[]) =>
  testKey(redactDeep({ file, suite, title, project }, secrets));

function signed(errors: readonly TestError[], secrets: readonly string[], titleHash?: string): Signed {
  const symptom = readSymptom(errors, secrets);
  return { signature: signatureOf(symptom), amountsHash: amountsHashOf(symptom), titleHash };
}

function resultsOfRun({ tests, errors }: Run, secrets: readonly string[]): BaselineResult[] {
  return [
    ...tests.map((test) => {
      const key = keyOf(test, secrets);
      const titleHash = key.includes(MASK) ? titleHashOf(test, secrets) : undefined;
      const failures = failedAttempts(test).map((attempt) => signed(attempt.errors, secrets, titleHash));
      return { key, titleHash, outcome: test.repeats?.passed ? 'flaky' : test.outcome, failures };
    }),
    {
      key: RUN_ERROR,
      outcome: errors.length > 0 ? 'failed' : 'passed',
      failures: errors.map((error) => signed([error], secrets)),
    },
  ];
}

/** An older document has no hash of the amounts, but it has the message of each cluster's first test. */
function resultsOfCluster({ tests, error, rule }: CauseJson): BaselineResult[] {
  const { signature, amountsHash } = signed([error], []);
  // A message that was cut short may have lost some, and an earlier release redacted more.
  const isWhole = !error.message.endsWith('…') && !error.message.includes(MASK);
  const shown = { signature, amountsHash: isWhole ? amountsHash : undefined };
  if (tests.length === 0) return [{ key: RUN_ERROR, outcome: 'failed', failures: [shown] }];
  return tests.map((test, index) => ({
    key: testKey(test),
    titleHash: test.titleHash,
    outcome: rule === 'passed-on-repeat' ? 'flaky' : test.outcome,
    failures: [index === 0 && test.signature === signature ? { ...shown, ...test } : test],
  }));
}

async function resultsOfDocument(file: ReportFile): Promise<BaselineResult[]> {
  return openDocument(file.name, decodeText(await file.bytes())).clusters.flatMap(resultsOfCluster);
}

async function resultsOf(files: readonly ReportFile[], secrets: readonly string[]): Promise<BaselineResult[]> {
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
export async function readBaseline(files: readonly ReportFile[], secrets: readonly string[]): Promise<OnBaseOf> {
  const runs = await Promise.all(
    [...groupBy(files, ({ source }) => source).values()].map((run) => resultsOf(run, secrets)),
  );
  const byTest = groupBy(
    runs.flat().filter(({ outcome }) => outcome !== 'skipped'),
    ({ key }) => key,
  );
  return (failure, hasNamesake) => {
    const named = byTest.size > 0 && byTest.get(failure.test ? keyOf(failure.test, secrets) : RUN_ERROR);
    if (!named) return 'unknown';
    const sighted = sightedOf(failure, hasNamesake);
    const results = named.filter((result) => isSameTest(result, sighted));
    if (results.length === 0) return 'unknown';
    const same = results.filter(({ failures }) => failures.some((past) => isSameFailure(past, sighted)));
    if (same.length > 0) return same.some(({ outcome }) => outcome === 'failed') ? 'fails' : 'flakes';
    return results.some(({ outcome }) => outcome === 'failed') ? 'differs' : 'passes';
  };
}
