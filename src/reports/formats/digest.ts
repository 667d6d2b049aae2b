import type { Capture, Request, Trace } from '../../domain/capture.ts';
import type { Attempt, Outcome, Runner, Test, TestError } from '../../domain/run.ts';
import { UserError } from '../../domain/user-error.ts';
import { type Message, restored, say } from '../../messages/message.ts';
import { DIGEST_VERSION } from '../digest-layout.ts';
import { damaged } from '../errors.ts';
import { type Fields, fieldsOf, isFields, listOf, numberOf, positiveOf, textOf } from '../fields.ts';
import { parseJson } from '../json.ts';
import { errorOf, reportIdOf, shardOf, statusOf } from '../playwright.ts';
import type { Reader, Report } from '../report.ts';
import { causesAmong, runnerResultIn } from '../runner-result.ts';
import { serverErrorsIn, sightingsIn, spanIn } from '../server-output.ts';
import { shardProofIn } from '../shard-proof.ts';

const OUTCOMES: readonly Outcome[] = ['passed', 'failed', 'flaky', 'skipped'];
const RUNNERS: readonly Runner[] = ['playwright', 'vitest', 'jest'];

export const read: Reader = (input) => {
  const { name } = input.file;
  const digest = parseJson(input);
  if (digest.faultlineDigest === undefined) return undefined;
  const version = positiveOf(digest.faultlineDigest);
  if (!version) throw damaged(name, say.reports.digestVersionInvalid);
  if (version > DIGEST_VERSION) {
    throw new UserError(say.reports.newerDigest(name, version, DIGEST_VERSION), say.reports.updateForDigest);
  }
  if (listOf(digest.reports).length === 0) throw damaged(name, say.reports.digestEmpty);
  const captures = listOf(digest.captures).map(fieldsOf).map(captureOf);
  return listOf(digest.reports).map((report) => reportOf(name, fieldsOf(report), captures));
};

const textsOf = (value: unknown): string[] => listOf(value).map(textOf);
const optionalText = (value: unknown) => (typeof value === 'string' ? value : undefined);

const messagesOf = (english: unknown, translations: unknown): Message[] =>
  textsOf(english).map((text, index) => restored(text, { zh: optionalText(fieldsOf(listOf(translations)[index]).zh) }));

const runErrorOf = (error: unknown): TestError => ({
  ...errorOf(error),
  testFile: optionalText(fieldsOf(error).testFile),
  ...shardProofIn(fieldsOf(error).proof),
  ...(Array.isArray(fieldsOf(error).logged) && { logged: textsOf(fieldsOf(error).logged) }),
  ...(Array.isArray(fieldsOf(error).running) && { running: textsOf(fieldsOf(error).running) }),
});

function reportOf(name: string, report: Fields, captures: readonly Capture[]): Report {
  const tests: Test[] = [];
  const testStarts: (string | undefined)[] = [];
  for (const group of listOf(report.suites).map(fieldsOf)) {
    const [file, suite, project] = [textOf(group.file), textsOf(group.suite), textOf(group.project)];
    for (const [title, line, stated, start, details] of listOf(group.tests).map(listOf)) {
      const outcome = OUTCOMES.find((known) => known === stated);
      if (!outcome) throw damaged(name, say.reports.digestOutcomeUnknown);
      const labels = textsOf(fieldsOf(details).labels);
      const attempts = listOf(fieldsOf(details).attempts).map((attempt) =>
        attemptOf(name, fieldsOf(attempt), captures),
      );
      const titleHash = textOf(fieldsOf(details).titleHash);
      const test = {
        file,
        line: positiveOf(line),
        suite,
        title: textOf(title),
        project,
        outcome,
        labels,
        attempts,
        ...reportIdOf(outcome, fieldsOf(details).reportId),
      };
      tests.push(titleHash ? { ...test, titleHash } : test);
      testStarts.push(textOf(start) || undefined);
    }
  }
  const { time } = report;
  return {
    runner: RUNNERS.find((runner) => runner === report.runner) ?? 'unknown',
    richness: positiveOf(report.richness),
    path: optionalText(report.path),
    tests,
    testStarts,
    errors: causesAmong(listOf(report.errors).map(runErrorOf)),
    serverErrors: report.serverErrors ? serverErrorsIn(report.serverErrors) : undefined,
    passes: listOf(report.passes).map(spanIn),
    rootDir: optionalText(report.rootDir),
    shard: shardOf(report.shard),
    time: isFields(time) ? { start: numberOf(time.start), end: numberOf(time.end) } : undefined,
    unfinished: positiveOf(report.unfinished),
    roughOutcomes: report.roughOutcomes === true,
    repeatEach: positiveOf(report.repeatEach),
    ...runnerResultIn(report),
    gaps: messagesOf(report.gaps, report.gapTranslations),
    warnings: messagesOf(report.warnings, report.warningTranslations),
  };
}

function captureAt(name: string, index: unknown, captures: readonly Capture[]): Capture {
  const capture = typeof index === 'number' && captures[index];
  if (!capture) throw damaged(name, say.reports.digestEvidenceMissing);
  return capture;
}

const attemptOf = (name: string, attempt: Fields, captures: readonly Capture[]): Attempt => ({
  status: statusOf(attempt),
  errors: listOf(attempt.errors).map(errorOf),
  output: textOf(attempt.output),
  steps: textsOf(attempt.steps),
  failedSteps: listOf(attempt.failedSteps).map(Number),
  ...shardProofIn(attempt.proof),
  span: isFields(attempt.span) ? spanIn(attempt.span) : undefined,
  sightings: attempt.sightings ? sightingsIn(attempt.sightings) : undefined,
  attachments: listOf(attempt.attachments)
    .map(fieldsOf)
    .map(({ name, contentType }) => ({
      name: textOf(name),
      contentType: textOf(contentType),
      read: async () => undefined,
    })),
  capture: attempt.capture === undefined ? undefined : captureAt(name, attempt.capture, captures),
});

const captureOf = (capture: Fields): Capture => ({
  trace: isFields(capture.trace) ? traceOf(capture.trace) : undefined,
  snapshot: optionalText(capture.snapshot),
  logs: optionalText(capture.logs),
  screenshots: textsOf(capture.screenshots),
  unreadable: textsOf(capture.unreadable),
});

const traceOf = (trace: Fields): Trace => ({
  requests: listOf(trace.requests).map(fieldsOf).map(requestOf),
  consoleErrors: textsOf(trace.consoleErrors),
  pageErrors: textsOf(trace.pageErrors),
  inputs: textsOf(trace.inputs),
  pending: optionalText(trace.pending),
  url: optionalText(trace.url),
  dom: optionalText(trace.dom),
});

const requestOf = (request: Fields): Request => ({
  method: textOf(request.method),
  url: textOf(request.url),
  status: numberOf(request.status),
  failure: optionalText(request.failure),
  kind: request.kind === 'document' || request.kind === 'asset' ? request.kind : 'data',
  body: optionalText(request.body),
  mocked: request.mocked === true,
  direct: request.direct === true,
  age: numberOf(request.age),
});
