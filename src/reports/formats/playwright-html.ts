import type { ReportFile } from '../../domain/report-file.ts';
import type { Attempt, Test, TestError } from '../../domain/run.ts';
import { UserError } from '../../domain/user-error.ts';
import { say } from '../../messages/message.ts';
import { attachmentOf } from '../attachments.ts';
import { embeddedFiles } from '../embedded-zip.ts';
import { cutOff, damaged } from '../errors.ts';
import { countersOf, type Fields, fieldsOf, listOf, NONE, pathOf, positiveOf, textOf, timeOf } from '../fields.ts';
import { parsePart } from '../json.ts';
import { PassingSample } from '../passing-sample.ts';
import * as playwright from '../playwright.ts';
import { EndingReader } from '../playwright-ending.ts';
import type { Reader } from '../report.ts';
import { PassTimes } from '../server-output.ts';
import { errorFromText } from '../stack.ts';

// The element around it has changed twice. "UEs" is how a zip begins, which sets it apart from the page's script.
const PAYLOAD = /data:application\/zip;base64,\s*(?=UEs)/;

type Listed = Readonly<{ test: Test; start: string | undefined; repeat: unknown }>;

export const read: Reader = ({ file, text }) => {
  const zip = payloadOf(file.name, text);
  if (!zip) return undefined;

  let summary: Fields | undefined;
  const sample = new PassingSample();
  const endingReader = new EndingReader();
  const passTimes = new PassTimes();
  const details = new Map<string, readonly Listed[]>();
  for (const [name, bytes] of embeddedFiles(file.name, zip)) {
    const content = parseEntry(file, bytes);
    if (name === 'report.json') summary = content;
    else details.set(name, testsOf(file, content, sample, endingReader, passTimes));
  }
  if (!summary) throw damaged(file.name, say.reports.embeddedSummaryMissing);

  const listed = listOf(summary.files).flatMap((entry) => {
    const tests = details.get(`${textOf(fieldsOf(entry).fileId)}.json`);
    if (!tests) throw damaged(file.name, say.reports.embeddedResultsMissing);
    return tests;
  });
  const tests = listed.map(({ test }) => test);
  const ending = endingReader.ending(tests, listOf(summary.errors).map(errorOf));
  return {
    ...ending,
    runner: 'playwright',
    tests: sample.filledInto(tests),
    testStarts: listed.map(({ start }) => start),
    passes: passTimes.spans(),
    repeatEach:
      1 +
      playwright.largest(
        listed.map(({ repeat }) => repeat),
        0,
      ),
    time: timeOf(summary.startTime, summary.duration),
    counters: countersOf(fieldsOf(summary.stats), playwright.COUNTERS),
    gaps: [...ending.gaps, ...playwright.lostTests(file.name, fieldsOf(summary.stats), tests)],
  };
};

function payloadOf(name: string, html: string): Uint8Array | undefined {
  const opening = PAYLOAD.exec(html);
  if (!opening) {
    // Notes or data can speak of the report's markers.
    if (!/^\s*</.test(html)) return undefined;
    // Another tool's page can have the same title, but it is whole and lacks Playwright's script.
    if (!html.includes('playwrightReportBase64') && /<\/html>\s*$/i.test(html.slice(-1000))) return undefined;
    throw cutOff(name);
  }
  const rest = html.slice(opening.index + opening[0].length);
  const length = rest.search(/["'<]/);
  if (length < 0) throw cutOff(name);
  return Buffer.from(rest.slice(0, length), 'base64');
}

function parseEntry(file: ReportFile, bytes: Uint8Array): Fields {
  try {
    return fieldsOf(parsePart(file, bytes));
  } catch (error) {
    throw error instanceof UserError ? error : damaged(file.name, say.reports.embeddedJsonInvalid);
  }
}

const testsOf = (
  file: ReportFile,
  content: Fields,
  sample: PassingSample,
  endingReader: EndingReader,
  passTimes: PassTimes,
): Listed[] =>
  listOf(content.tests)
    .map(fieldsOf)
    .map((test) => {
      const results = listOf(test.results).map(fieldsOf);
      const outcome = playwright.outcomeOf(file.name, test.outcome, results);
      const location = fieldsOf(test.location);
      const attempts = () => results.map((result) => attemptOf(file, result));
      const listed: Listed = {
        start: textOf(results[0]?.startTime) || undefined,
        repeat: test.repeatEachIndex,
        test: {
          file: pathOf(location.file) || pathOf(content.fileName),
          line: positiveOf(location.line),
          suite: listOf(test.path).map(textOf).filter(Boolean),
          title: textOf(test.title),
          project: textOf(test.projectName),
          outcome,
          labels: playwright.labelsOf(test.annotations, test.tags),
          attempts: playwright.hasAttempts(outcome) ? attempts() : NONE,
          ...playwright.reportIdOf(outcome, test.testId),
        },
      };
      passTimes.add(outcome, results);
      endingReader.add(listed.test, results, playwright.expectedStatusOf(test));
      if (playwright.passedWithTrace(outcome, results[0]?.status, results[0]?.attachments))
        sample.offer(listed.test, attempts);
      return listed;
    });

function attemptOf(file: ReportFile, result: Fields): Attempt {
  const attachments = listOf(result.attachments).map(fieldsOf);
  const streams = ['stdout', 'stderr'].flatMap((stream) =>
    attachments.filter(({ name, body }) => name === stream && typeof body === 'string'),
  );
  return {
    status: playwright.statusOf(result),
    span: timeOf(result.startTime, result.duration),
    errors: (result.error ? [result.error] : listOf(result.errors)).map(errorOf),
    output: streams.map(({ body }) => body).join(''),
    ...playwright.stepsOf(file.name, result.steps),
    attachments: attachments.filter((each) => !streams.includes(each)).map((each) => attachmentOf(file, each, 'utf8')),
  };
}

/** A string up to 1.52, then `{message}`. */
const errorOf = (error: unknown): TestError => errorFromText(textOf(error) || textOf(fieldsOf(error).message));
