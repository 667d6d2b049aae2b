import type { TriageDocument } from '../document/schema.ts';
import { statusOf } from '../document/status.ts';
import type { Failure } from '../domain/failure.ts';
import type { Image } from '../domain/image.ts';
import type { Lab, Pause, Progress, Repository } from '../domain/ports.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { TestResult } from '../domain/result.ts';
import { hasFailure, type Run } from '../domain/run.ts';
import { compareFailures, failuresOf } from '../evidence/failures.ts';
import { EvidenceReader } from '../evidence/reader.ts';
import type { Memory } from '../history/store.ts';
import type { Consultant } from '../llm/consult.ts';
import type { Language } from '../messages/language.ts';
import { type ConfigFile, loadConfig } from '../patterns/load-config.ts';
import { redactDeep } from '../redaction/deep.ts';
import { readRun } from '../reports/read-run.ts';
import { type Diagnosis, diagnose, lookUp } from './diagnose.ts';

/** By cluster id: reads the screenshot of the diagnosed test, which the document has no room for. */
export type Screenshots = Map<string, () => Promise<Image | undefined>>;

export type TriageInputs = Readonly<{
  /** Together one run. Later files are newer. */
  reports: readonly ReportFile[];
  /** Earlier runs of the base branch, as reports or triage documents. */
  baseline?: readonly ReportFile[];
  /** Brings in what earlier runs showed, and takes this one. */
  memory?: Memory;
  repository?: Repository;
  pullRequest?: Readonly<{ title: string; body: string }>;
  /** Without it, the repository's own config file is used. */
  configFile?: ConfigFile;
  /** Values to redact wherever they occur. */
  secrets?: readonly string[];
  /** With one, each cause is put to the test. */
  lab?: Lab;
  /** With one, a model writes the diagnoses. */
  consultant?: Consultant;
  language?: Language;
  /** Filled in for an output that shows them. */
  screenshots?: Screenshots;
  /** Filled in for an output that lists every test. */
  results?: TestResult[];
  /** Lists the failures without verdicts. Nothing but the reports is used, and the run is not remembered. */
  plain?: boolean;
  /** A run in which no test ran is not incomplete for that. */
  allowEmpty?: boolean;
  progress?: Progress;
  pause?: Pause;
}>;

export const SILENT: Progress = { stage: (_, work) => work() };

const FAILURES_PER_TURN = 100;

async function failuresInTurns({ tests, errors }: Run, { secrets, pause }: TriageInputs): Promise<Failure[]> {
  const failing = tests.filter(hasFailure);
  const failures = failuresOf({ tests: [], errors }, secrets);
  for (let from = 0; from < failing.length; from += FAILURES_PER_TURN) {
    await pause?.();
    failures.push(...failuresOf({ tests: failing.slice(from, from + FAILURES_PER_TURN), errors: [] }, secrets));
  }
  return failures.sort(compareFailures);
}

function totalsOf({ tests, errors }: Run): TriageDocument['totals'] {
  const totals = { total: tests.length, passed: 0, failed: 0, flaky: 0, skipped: 0, runErrors: errors.length };
  for (const { outcome } of tests) totals[outcome]++;
  return totals;
}

/** Throws a UserError when there is no usable report, or the config or a baseline is broken. */
export async function triage(inputs: TriageInputs): Promise<TriageDocument> {
  const run = await (inputs.progress ?? SILENT).stage('Reading the reports', () => readRun(inputs.reports));
  return triageRun(run, new EvidenceReader(inputs.secrets ?? []), inputs);
}

/** For a caller that has read the run itself, and has more to redact with the same `reader`. */
export async function triageRun(run: Run, reader: EvidenceReader, inputs: TriageInputs): Promise<TriageDocument> {
  const { language = 'en', plain, results, progress = SILENT, secrets = [] } = inputs;
  const isDiagnosed = !plain && (run.errors.length > 0 || run.tests.some(hasFailure));
  const [known, failures] = await Promise.all([isDiagnosed && lookUp(inputs), failuresInTurns(run, inputs)]);
  // A broken config file should not wait for a red run to be noticed.
  if (failures.length === 0 && inputs.configFile) await loadConfig(inputs.configFile, undefined);
  const { clusters, change, notes, modelUsage }: Diagnosis = plain
    ? (await import('./no-triage.ts')).listFailures(run, failures, secrets)
    : known
      ? await diagnose({ run, failures, reader, ...known }, inputs, progress)
      : { clusters: [], notes: [] };
  if (results)
    for (const result of (await import('./results.ts')).resultsOf(run, failures, reader, secrets)) results.push(result);

  const { status, gaps } = statusOf(run, inputs.allowEmpty);
  const document: TriageDocument = {
    schemaVersion: 1,
    totals: totalsOf(run),
    run: { status, gaps: redactDeep(gaps, secrets), shards: run.shards, failedOnFlaky: run.failedOnFlaky },
    change: change && {
      base: change.base,
      head: change.head,
      commits: change.commits.length,
      files: change.files.length,
    },
    modelUsage,
    triaged: plain ? false : undefined,
    notes: redactDeep([...run.warnings, ...notes], secrets),
    clusters,
  };
  const remembered = plain ? document : (inputs.memory?.remember(run, failures, document) ?? document);
  return language === 'en' ? remembered : (await import('./language.ts')).inLanguage(remembered, language);
}
