import type { Capture } from '../domain/capture.ts';
import type { Progress } from '../domain/progress.ts';
import type { ReportFile } from '../domain/report-file.ts';
import type { Attempt, Run, Test, TestError } from '../domain/run.ts';
import type { ServerOutput } from '../domain/server-output.ts';
import { hasTrace } from '../evidence/capture.ts';
import { variedFirst } from '../evidence/examine.ts';
import { failedAttempts, failuresOf, titleHashOf } from '../evidence/failures.ts';
import { passingAttempts } from '../evidence/passing.ts';
import { EvidenceReader } from '../evidence/reader.ts';
import { translationsOf, word } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import { cleanMessage } from '../redaction/error-message.ts';
import {
  DIGEST_VERSION,
  type Digest,
  type DigestAttempt,
  type DigestReport,
  type DigestTest,
} from '../reports/digest-layout.ts';
import { type Reading, readReports } from '../reports/read-run.ts';
import type { LoadedReport } from '../reports/report.ts';
import { groupBy } from '../text/collections.ts';
import type { ShardProofs } from './shard-proofs.ts';

/** Well above the 60 that triage opens at most, since a baseline or a tag can split a kind and change which it picks. */
const MOST_CAPTURES_PER_KIND = 100;

type Inputs = Readonly<{
  reports: readonly ReportFile[];
  output?: ServerOutput;
  secrets: readonly string[];
  progress: Progress;
  proofs?: ShardProofs;
  repeated?: Run['repeated'];
}>;
type Evidence = Pick<DigestAttempt, 'capture' | 'output' | 'steps' | 'failedSteps'>;

/** Triage reads a test's first failure or its first traced one. Which, depends on re-runs that a shard cannot know. */
function tellingAttempts(test: Test): Attempt[] {
  const failed = failedAttempts(test);
  return [failed[0] ?? test.attempts[0], failed.find(hasTrace)].filter((attempt) => attempt !== undefined);
}

function attemptsToOpen({ tests }: LoadedReport, secrets: readonly string[]): Attempt[] {
  const kinds = groupBy(failuresOf({ tests, errors: [] }, secrets), ({ shape, test }) => `${shape}\n${test?.outcome}`);
  const failures = [...kinds.values()].flatMap((kind) => variedFirst(kind).slice(0, MOST_CAPTURES_PER_KIND));
  return [...failures.flatMap(({ test }) => (test ? tellingAttempts(test) : [])), ...passingAttempts(tests)];
}

async function readEvidence(attempts: Iterable<Attempt>, reader: EvidenceReader) {
  const captures: Capture[] = [];
  const indexes = new Map<string, number>();
  const evidence = new Map<Attempt, Evidence>();
  // One at a time, so that only one trace is in memory.
  for (const attempt of attempts) {
    const capture = await reader.capture(attempt);
    const key = JSON.stringify(capture);
    if (!indexes.has(key)) indexes.set(key, captures.push(capture) - 1);
    evidence.set(attempt, { ...reader.activity(attempt), capture: indexes.get(key) });
  }
  return { captures, evidence };
}

/** Typed passwords are not sought in tests' names: one like "wrong password" would rename the test that types it. */
function reduce(
  report: LoadedReport,
  evidence: ReadonlyMap<Attempt, Evidence>,
  reader: EvidenceReader,
  { secrets, proofs }: Pick<Inputs, 'secrets' | 'proofs'>,
  isAlone: boolean,
) {
  const {
    tests,
    testStarts,
    name,
    path,
    source: _source,
    job: _job,
    counters: _counters,
    config: _config,
    ...rest
  } = report;
  const { gaps = [], warnings = [] } = report;
  const proofOf = (holder: Attempt | TestError) => {
    const proof = proofs?.get(holder) ?? holder.proof;
    return proof && { proof };
  };
  const errorOf = (error: TestError) => ({
    ...error,
    message: cleanMessage(error.message, secrets),
    ...proofOf(error),
  });
  const attemptOf = (attempt: Attempt): DigestAttempt => ({
    status: attempt.status,
    span: attempt.span,
    sightings: attempt.sightings,
    errors: attempt.errors.map(errorOf),
    attachments: attempt.attachments.map(({ name, contentType }) => ({ name, contentType })),
    ...evidence.get(attempt),
    ...proofOf(attempt),
  });
  const rowOf = ([index, test]: [number, Test]): DigestTest => {
    const { title, line = 0, outcome, labels, attempts } = test;
    const row = [title, line, outcome, testStarts?.[index] ?? ''] as const;
    if (attempts.length === 0 && outcome !== 'failed' && outcome !== 'flaky') return row;
    const titleHash = titleHashOf(test, secrets);
    return [
      ...row,
      { labels, attempts: reader.withoutTypedSecrets(attempts.map(attemptOf)), titleHash, reportId: test.reportId },
    ];
  };
  const groups = groupBy(tests.entries(), ([, { file, suite, project }]) => [file, project, ...suite].join('\0'));
  const suites = [...groups.values()].map((members) => {
    const [[, { file, suite, project }]] = members;
    return { file, suite, project, tests: members.map(rowOf) };
  });
  const errors = reader.withoutTypedSecrets(report.errors.map(errorOf));
  const serverErrors = reader.withoutTypedSecrets(report.serverErrors);
  // A lone report's job goes by the digest's own name.
  const inner = isAlone ? undefined : path ? `${name}/${path}` : name;
  const problems = {
    gaps: gaps.map((gap) => word(gap, 'en')),
    warnings: warnings.map((warning) => word(warning, 'en')),
    gapTranslations: gaps.length > 0 ? gaps.map(translationsOf) : undefined,
    warningTranslations: warnings.length > 0 ? warnings.map(translationsOf) : undefined,
  };
  return redactDeep<DigestReport>({ ...rest, ...problems, path: inner, errors, serverErrors, suites }, secrets);
}

/** Reduces reports to what triage reads of them. Throws a UserError when none is usable. */
export const digest = async ({ reports, output, ...rest }: Inputs): Promise<Digest> =>
  digestOf(await rest.progress.stage('Reading the reports', () => readReports(reports, output)), rest);

export async function digestOf(
  { reports, gaps, warnings }: Reading,
  { secrets, progress, proofs, repeated }: Omit<Inputs, 'reports' | 'output'>,
): Promise<Digest> {
  const reader = new EvidenceReader(secrets);
  const attempts = new Set(reports.flatMap((report) => attemptsToOpen(report, secrets)));
  const { captures, evidence } = await progress.stage('Reading the evidence', () => readEvidence(attempts, reader));
  // On every report, since only those that no other replaces are asked for their gaps.
  const withProblems = reports.map((report, index) => ({
    ...report,
    ...(repeated && index === 0 && { repeated }),
    gaps: [...gaps, ...(report.gaps ?? [])],
    warnings: [...warnings, ...(report.warnings ?? [])],
  }));
  return {
    faultlineDigest: DIGEST_VERSION,
    reports: withProblems.map((report) => reduce(report, evidence, reader, { secrets, proofs }, reports.length === 1)),
    captures: reader.withoutTypedSecrets(captures),
  };
}
