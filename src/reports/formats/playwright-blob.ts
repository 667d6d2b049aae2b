// The event log inside a blob zip. Attachments are entries beside it.

import type { ReportFile } from '../../domain/report-file.ts';
import type { Attempt, Outcome, Test, TestError } from '../../domain/run.ts';
import { UserError } from '../../domain/user-error.ts';
import { type Message, say } from '../../messages/message.ts';
import { attachmentOf } from '../attachments.ts';
import { BlobOutput } from '../blob-output.ts';
import { checkNesting, cutOff } from '../errors.ts';
import { type Fields, fieldsOf, listOf, NONE, numberOf, pathOf, positiveOf, textOf, timeOf } from '../fields.ts';
import { parsedSize } from '../heap-size.ts';
import { PassingSample } from '../passing-sample.ts';
import * as playwright from '../playwright.ts';
import { dependenciesOf, EndingReader } from '../playwright-ending.ts';
import type { Reader } from '../report.ts';
import { runnerConfigOf } from '../runner-config.ts';
import { isPass, PassTimes } from '../server-output.ts';

const NEWEST_VERSION = 2;

type RunningResult = {
  start: number;
  /** The places of its first and its last event. */
  events: { start: number; end: number };
  workerIndex: unknown;
  /** Interrupted until `onTestEnd` says otherwise. */
  end: Fields;
  steps: { id: unknown; title: string }[];
  failedSteps: number[];
  stdout: string;
  stderr: string;
  attachments: unknown[];
};
type Case = {
  declared: Fields;
  suite: readonly string[];
  project: string;
  /** What the run added: the expected status and annotations. */
  ran: Fields;
  results: Map<unknown, RunningResult>;
};
type Log = {
  name: string;
  cases: Map<unknown, Case>;
  errors: TestError[];
  projects: Fields[];
  metadata: Fields;
  config: Fields;
  end?: Fields;
  unreadable: number;
  output: BlobOutput;
};

export const read: Reader = ({ file, text }) => {
  const log: Log = {
    name: file.name,
    cases: new Map(),
    errors: [],
    projects: [],
    metadata: {},
    config: {},
    unreadable: 0,
    output: new BlobOutput(),
  };
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    file.checkRoom?.(parsedSize(line));
    const event = parseEvent(line);
    if (event) apply(log, event.method, fieldsOf(event.params));
    else if (line.trim()) log.unreadable++;
  }
  if (!log.end && log.cases.size === 0 && log.errors.length === 0) throw cutOff(file.name);

  const cases = [...log.cases.values()];
  const sample = new PassingSample();
  const endingReader = new EndingReader();
  const passTimes = new PassTimes();
  const tests = cases.map((each) => {
    const test = testOf(file, each, sample);
    passTimes.add(test.outcome, endsOf(each));
    for (const [index, { events, end }] of [...each.results.values()].entries()) {
      const attempt = test.attempts[index];
      if (isPass(test.outcome, end.status)) log.output.ran(events);
      else if (attempt?.errors.length) log.output.ran(events, attempt);
    }
    endingReader.add(test, endsOf(each), expectedStatusOf(each));
    return test;
  });
  const ending = endingReader.ending(tests, log.errors, { dependencies: dependenciesOf(log.projects) });
  const has = (outcome: Outcome) => tests.some((test) => test.outcome === outcome);
  const isExplained = has('failed') || ending.errors.length > 0;
  // Releases that have the flag but not the setting show it only by their status.
  const failsOnFlaky = log.config.failOnFlakyTests ?? !isExplained;
  const failedOnFlaky = log.end?.status === 'failed' && failsOnFlaky === true && has('flaky');
  return {
    ...ending,
    failedOnFlaky,
    runner: 'playwright',
    ...log.output.joinedTo(sample.filledInto(tests)),
    passes: passTimes.spans(),
    testStarts: cases.map(startOf),
    rootDir: pathOf(log.config.rootDir) || undefined,
    config: runnerConfigOf(log.config),
    shard: playwright.shardOf(log.metadata.shard),
    repeatEach:
      1 +
      playwright.largest(
        cases.map(({ declared }) => declared.repeatEachIndex),
        0,
      ),
    time: timeOf(log.end?.startTime, log.end?.duration),
    gaps: [...ending.gaps, ...gapsOf(log, ending.unfinished, isExplained || failedOnFlaky)],
  };
};

function parseEvent(line: string): Fields | undefined {
  try {
    return fieldsOf(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function apply(log: Log, method: unknown, params: Fields): void {
  const result = log.cases.get(params.testId)?.results.get(params.resultId);
  switch (method) {
    case 'onBlobReportMetadata':
      checkVersion(log.name, numberOf(params.version));
      log.metadata = params;
      break;
    case 'onConfigure':
      log.config = fieldsOf(params.config);
      break;
    case 'onProject':
      declareProject(log, fieldsOf(params.project));
      break;
    case 'onBegin':
      // The first releases of version 1 list the projects here.
      for (const project of listOf(params.projects)) declareProject(log, fieldsOf(project));
      break;
    case 'onTestBegin':
      beginTest(log, params.testId, fieldsOf(params.result));
      break;
    case 'onStepBegin':
      result?.steps.push({ id: fieldsOf(params.step).id, title: playwright.stepTitle(fieldsOf(params.step)) });
      break;
    case 'onStepEnd':
      if (fieldsOf(params.step).error)
        result?.failedSteps.push(result.steps.findLastIndex(({ id }) => id === fieldsOf(params.step).id));
      break;
    case 'onStdIO':
      if (result) result[params.type === 'stderr' ? 'stderr' : 'stdout'] += outputOf(params);
      else if (params.testId === undefined) log.output.write(params.type, outputOf(params));
      break;
    case 'onAttach':
      for (const attachment of listOf(params.attachments)) result?.attachments.push(attachment);
      break;
    case 'onTestEnd':
      endTest(log, fieldsOf(params.test), fieldsOf(params.result));
      break;
    case 'onError':
      log.errors.push(playwright.errorOf(params.error));
      break;
    case 'onEnd':
      log.end = fieldsOf(params.result);
  }
}

function checkVersion(name: string, version: number): void {
  if (version <= NEWEST_VERSION) return;
  throw new UserError(say.reports.newerBlob(name, version, NEWEST_VERSION), say.reports.updateForBlob);
}

function declareProject(log: Log, project: Fields): void {
  log.projects.push({ name: project.name, dependencies: project.dependencies });
  function declare(parent: Fields, suite: readonly string[], depth: number): void {
    checkNesting(log.name, depth);
    // Version 1 has `tests` and `suites`; version 2 has both kinds in `entries`.
    for (const entry of [parent.entries, parent.tests, parent.suites].flatMap(listOf).map(fieldsOf)) {
      const title = textOf(entry.title);
      if (entry.testId === undefined) declare(entry, title ? [...suite, title] : suite, depth + 1);
      else
        log.cases.set(entry.testId, {
          declared: entry,
          suite,
          project: textOf(project.name),
          ran: {},
          results: new Map(),
        });
    }
  }
  for (const fileSuite of listOf(project.suites)) declare(fieldsOf(fileSuite), NONE, 0);
}

function beginTest(log: Log, testId: unknown, { id, startTime, workerIndex }: Fields): void {
  log.cases.get(testId)?.results.set(id, {
    start: numberOf(startTime),
    events: { start: log.output.next(), end: Infinity },
    workerIndex,
    end: { status: 'interrupted' },
    steps: [],
    failedSteps: [],
    stdout: '',
    stderr: '',
    attachments: [],
  });
}

function endTest(log: Log, test: Fields, end: Fields): void {
  const testCase = log.cases.get(test.testId);
  const result = testCase?.results.get(end.id);
  if (!testCase || !result) {
    log.unreadable++;
    return;
  }
  testCase.ran = test;
  result.end = end;
  result.events.end = log.output.next();
  // Up to 1.52 attachments come with the end.
  result.attachments = result.attachments.concat(listOf(end.attachments));
  // Steps are most of a log, and those of a test that passed at once are not kept.
  if (testCase.results.size === 1 && end.status === test.expectedStatus) result.steps = [];
}

const outputOf = ({ data, isBase64 }: Fields): string =>
  isBase64 ? Buffer.from(textOf(data), 'base64').toString() : textOf(data);

const endsOf = (testCase: Case): Fields[] =>
  [...testCase.results.values()].map(({ end, workerIndex, start }) => ({ ...end, workerIndex, startTime: start }));

/** A test that never began has no expected status, but one that is to be skipped is declared so. */
const expectedStatusOf = ({ ran, declared }: Case): unknown =>
  ran.expectedStatus ?? playwright.expectedStatusOf(declared);

function startOf(testCase: Case): string | undefined {
  const [first] = testCase.results.values();
  return (first?.start && new Date(first.start).toJSON()) || undefined;
}

function testOf(file: ReportFile, testCase: Case, sample: PassingSample): Test {
  const { declared, suite, project, ran, results } = testCase;
  const ends = endsOf(testCase);
  const outcome = playwright.outcomeFrom(ends, ran.expectedStatus);
  const location = fieldsOf(declared.location);
  const annotations = [declared.annotations, ran.annotations, ends.at(-1)?.annotations].flatMap(listOf);
  const attemptOf = (result: RunningResult): Attempt => ({
    status: playwright.statusOf(result.end),
    span: timeOf(result.start, result.end.duration),
    errors: playwright.errorsOf(result.end, ran.expectedStatus),
    output: result.stdout + result.stderr,
    steps: result.steps.map(({ title }) => title),
    failedSteps: result.failedSteps.toSorted((a, b) => a - b),
    attachments: result.attachments
      .map(fieldsOf)
      .map((attachment) => attachmentOf(file, { ...attachment, body: attachment.base64 }, 'base64')),
  });
  const attempts = () => [...results.values()].map(attemptOf);
  const test: Test = {
    file: pathOf(location.file),
    line: positiveOf(location.line),
    suite,
    title: textOf(declared.title),
    project,
    outcome,
    labels: playwright.labelsOf(annotations, declared.tags),
    attempts: playwright.hasAttempts(outcome) ? attempts() : NONE,
    ...playwright.reportIdOf(outcome, declared.testId),
  };
  const [first] = results.values();
  if (playwright.passedWithTrace(outcome, first?.end.status, first?.attachments)) sample.offer(test, attempts);
  return test;
}

/** `isExplained`: the report holds a reason for the run to have failed. */
function gapsOf({ name, end, unreadable }: Log, unfinished: number, isExplained: boolean): Message[] {
  if (!end) return [cutOff(name).messages.both];
  if (unreadable > 0) return [say.reports.eventsUnreadable(name, unreadable)];
  if (end.status === 'interrupted') return unfinished === 0 ? [say.reports.interrupted] : [];
  return end.status === 'passed' || isExplained ? [] : [say.reports.unexplainedFailure(name)];
}
