// A triage together with every test and its whole errors, for a reader who no longer has the report.

import { LONGEST_ROOT_CAUSE, LONGEST_SUMMARY } from '../document/limits.ts';
import type { CauseJson, TriageDocument } from '../document/schema.ts';
import type { Item, Snapshot } from '../document/snapshot.ts';
import type { Failure } from '../domain/failure.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { TestResult } from '../domain/result.ts';
import { type Run, type Test, type TestError, testKey } from '../domain/run.ts';
import { failuresOf } from '../evidence/failures.ts';
import type { EvidenceReader } from '../evidence/reader.ts';
import { mapTexts } from '../redaction/deep.ts';
import { redact } from '../redaction/redact.ts';
import { readReports, runOf } from '../reports/read-run.ts';
import { oneLine, printable } from '../text/printable.ts';
import { clip } from '../text/text.ts';
import type { TriageInputs } from '../triage/inputs.ts';
import { triage } from '../triage/triage.ts';

const LONGEST_MESSAGE = 300;
const LONGEST_DIAGNOSTICS = 1_000_000;
/** Shared among the failures, so that the inventory stays within what one string can hold. */
const ALL_DIAGNOSTICS = 100_000_000;
const MATCHED_OF_MESSAGE = 1_000;

export type Inventory = Pick<Snapshot, 'runner' | 'reported' | 'document'> & Readonly<{ items: Omit<Item, 'id'>[] }>;

type Scrub = (text: string) => string;

function keepEnds(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  const marker = `\n[${text.length - 2 * half} characters were cut here]\n`;
  return printable(text.slice(0, half) + marker + text.slice(-half));
}

function transcriptOf({ attempts }: Test, reader: EvidenceReader): string {
  const parts = attempts.flatMap((attempt, index) => {
    const { output } = reader.activity(attempt);
    return [
      attempts.length > 1 ? `Attempt ${index + 1}: ${attempt.status}` : '',
      ...attempt.errors.map(({ message }) => message),
      output && `End of the output:\n${output}`,
    ];
  });
  return parts.filter(Boolean).join('\n\n');
}

function placeOf({ location, testFile }: Partial<TestError> = {}): Pick<Item, 'file' | 'line'> {
  return testFile && testFile !== location?.file ? { file: testFile } : (location ?? { file: '' });
}

/** A cluster names no errors of the run but its first, so the others are found by having that one's shape. */
function clusterFinder(errors: readonly Failure[], clusters: readonly CauseJson[], reader: EvidenceReader) {
  const startOf = (message: string) => message.slice(0, MATCHED_OF_MESSAGE);
  const byMessage = new Map(
    clusters.filter(({ tests }) => tests.length === 0).map(({ id, error }) => [startOf(error.message), id]),
  );
  const ledBy = ({ symptom }: Failure) => byMessage.get(startOf(reader.withoutTypedSecrets(symptom.message)));
  const byShape = new Map(errors.filter(ledBy).map((lead) => [lead.shape, ledBy(lead)]));
  return (error: Failure) => ledBy(error) ?? byShape.get(error.shape);
}

function itemsOf(run: Run, triaged: Triaged, scrub: Scrub): Inventory['items'] {
  const { document, results, reader, secrets } = triaged;
  const { failed, flaky, runErrors } = document.totals;
  const room = Math.min(LONGEST_DIAGNOSTICS, ALL_DIAGNOSTICS / (failed + flaky + runErrors));
  const textsOf = (message: string, diagnostics: string) => ({
    message: oneLine(scrub(message), LONGEST_MESSAGE),
    diagnostics: keepEnds(scrub(diagnostics || message), room),
  });

  const errors = failuresOf({ tests: [], errors: run.errors }, secrets);
  const clusterOf = clusterFinder(errors, document.clusters, reader);
  const ofErrors = errors.map((failure) => {
    const { headline, message } = failure.symptom;
    const [error] = failure.attempt.errors;
    return {
      kind: 'file-error' as const,
      status: 'failed' as const,
      title: oneLine(scrub(headline), LONGEST_MESSAGE),
      suite: [],
      ...mapTexts(placeOf(error), scrub),
      project: '',
      clusterId: clusterOf(failure),
      ...textsOf(message, error?.message ?? ''),
    };
  });

  const keyOf = (test: CauseJson['tests'][number] | TestResult, signature?: string) =>
    [testKey(test), test.line || '', test.outcome, signature].join('\n');
  const byTest = new Map(
    document.clusters.flatMap(({ id, tests }) => tests.map((test) => [keyOf(test, test.signature), id] as const)),
  );
  const ofTests = run.tests.map((test, index) => {
    const { file, line, suite, title, project, outcome } = test;
    const result = results[index];
    return {
      kind: 'test' as const,
      status: outcome,
      ...mapTexts({ title, suite: [...suite], file, project }, scrub),
      line,
      ...(result?.failure && {
        clusterId: byTest.get(keyOf(result, result.failure.signature)),
        ...textsOf(result.failure.message, transcriptOf(test, reader)),
      }),
    };
  });
  return [...ofErrors, ...ofTests];
}

/** The document is redacted already, but may still hold controls. */
function printableDocument(document: TriageDocument, scrub: Scrub): TriageDocument {
  const cleaned = mapTexts(document, (text) => (printable(text) === text ? text : scrub(text)));
  const clusters = cleaned.clusters.map(({ diagnosis, ...cluster }, index) => {
    const original = document.clusters[index] as CauseJson;
    // A tab has become two spaces.
    const summary = clip(diagnosis.summary, LONGEST_SUMMARY);
    const rootCause = clip(diagnosis.rootCause, LONGEST_ROOT_CAUSE);
    // A patch needs its tabs and line ends to apply.
    return { ...cluster, fix: original.fix, diagnosis: { ...diagnosis, summary, rootCause } };
  });
  return { ...cleaned, clusters };
}

type Triaged = Readonly<{
  document: TriageDocument;
  /** One for each test of the run, in its order. */
  results: readonly TestResult[];
  reader: EvidenceReader;
  secrets: readonly string[];
}>;

export async function takeInventory(reports: readonly ReportFile[], inputs: TriageInputs): Promise<Inventory> {
  const { secrets = [] } = inputs;
  const reading = await readReports(reports);
  const run = runOf(reading);
  const { document, results, reader } = await triage(run, inputs);
  // Controls go first: one inside a secret would hide it from the rules.
  const scrub: Scrub = (text) => reader.withoutTypedSecrets(redact(printable(text), secrets));
  return {
    runner: run.runner,
    reported: reading.reports.flatMap(({ name, counters }) =>
      counters && Object.keys(counters).length > 0 ? [{ file: scrub(name), counters }] : [],
    ),
    document: printableDocument(document, scrub),
    items: itemsOf(run, { document, results: results(), reader, secrets }, scrub),
  };
}
