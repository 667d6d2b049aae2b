import type { ReportFile } from '../../domain/report-file.ts';
import type { Attempt, Test } from '../../domain/run.ts';
import { attachmentOf } from '../attachments.ts';
import { checkNesting } from '../errors.ts';
import {
  countersOf,
  type Fields,
  fieldsOf,
  isFields,
  listOf,
  NONE,
  pathOf,
  positiveOf,
  textOf,
  timeOf,
} from '../fields.ts';
import { BYTES_PER_TEST } from '../heap-size.ts';
import { parseJson } from '../json.ts';
import { NotSplittable, splitAtList } from '../json-list.ts';
import { PassingSample } from '../passing-sample.ts';
import * as playwright from '../playwright.ts';
import { dependenciesOf, EndingReader } from '../playwright-ending.ts';
import type { BytesReader, Reader, Report } from '../report.ts';
import { runnerConfigOf } from '../runner-config.ts';
import { PassTimes } from '../server-output.ts';

export const read: Reader = (input) => {
  const report = parseJson(input);
  return reportOf(input.file, report, listOf(report.suites));
};

export const readBytes: BytesReader = (file, bytes) => {
  try {
    const { fields, items } = splitAtList(file, bytes, 'suites', 'errors');
    return reportOf(file, fields, items);
  } catch (error) {
    if (error instanceof NotSplittable) return undefined;
    throw error;
  }
};

function reportOf(file: ReportFile, report: Fields, suites: Iterable<unknown>): Report | undefined {
  const stats = fieldsOf(report.stats);
  if (!Array.isArray(report.suites) || !(isFields(report.config) || 'unexpected' in stats)) return undefined;

  const tests: Test[] = [];
  const testStarts: (string | undefined)[] = [];
  const sample = new PassingSample();
  const endingReader = new EndingReader();
  const passTimes = new PassTimes();

  function readSpec(spec: Fields, path: string, suite: readonly string[]): void {
    for (const value of listOf(spec.tests)) {
      file.checkRoom?.(BYTES_PER_TEST);
      const test = fieldsOf(value);
      const results = listOf(test.results).map(fieldsOf);
      const outcome =
        test.status === undefined && results.length > 0
          ? playwright.outcomeFrom(results, test.expectedStatus)
          : playwright.outcomeOf(file.name, test.status, results);
      const first = fieldsOf(results[0]);
      testStarts.push(textOf(first.startTime) || undefined);
      const listed: Test = {
        // One string for all of a file's tests is quicker to sort and group by.
        file: spec.file === path ? path : pathOf(spec.file) || path,
        line: positiveOf(spec.line),
        suite,
        title: textOf(spec.title),
        project: textOf(test.projectName),
        outcome,
        labels: playwright.labelsOf(test.annotations, spec.tags),
        attempts: playwright.hasAttempts(outcome) ? attemptsOf(file, test) : NONE,
        // A spec's id is that of its first project's test.
        ...playwright.reportIdOf(outcome, value === listOf(spec.tests)[0] && spec.id),
      };
      tests.push(listed);
      passTimes.add(outcome, results);
      endingReader.add(listed, results, test.expectedStatus);
      if (playwright.passedWithTrace(outcome, first.status, first.attachments))
        sample.offer(listed, () => attemptsOf(file, test));
    }
  }

  function readSuite(suite: Fields, path: string, titles: readonly string[], depth: number): void {
    checkNesting(file.name, depth);
    for (const spec of listOf(suite.specs)) readSpec(fieldsOf(spec), path, titles);
    for (const child of listOf(suite.suites).map(fieldsOf)) {
      const title = textOf(child.title);
      readSuite(child, path, title ? [...titles, title] : titles, depth + 1);
    }
  }

  for (const value of suites) {
    const suite = fieldsOf(value);
    readSuite(suite, pathOf(suite.file ?? suite.title), NONE, 0);
  }

  const config = fieldsOf(report.config);
  const errors = listOf(report.errors).map(playwright.errorOf);
  const ending = endingReader.ending(tests, errors, {
    dependencies: dependenciesOf(config.filteredProjects),
    // Older releases reach the limit without a notice.
    mayHaveStopped: config.maxFailures !== 0,
  });
  return {
    ...ending,
    runner: 'playwright',
    repeatEach: playwright.largest(
      listOf(config.projects).map((project) => fieldsOf(project).repeatEach),
      1,
    ),
    tests: sample.filledInto(tests),
    testStarts,
    passes: passTimes.spans(),
    rootDir: pathOf(config.rootDir) || undefined,
    config: runnerConfigOf(config),
    shard: playwright.shardOf(config.shard),
    time: timeOf(stats.startTime, stats.duration),
    failedOnFlaky: config.failOnFlakyTests === true && tests.some(({ outcome }) => outcome === 'flaky'),
    counters: countersOf(stats, playwright.COUNTERS),
    gaps: [...ending.gaps, ...playwright.lostTests(file.name, stats, tests)],
  };
}

const attemptsOf = (file: ReportFile, test: Fields): Attempt[] =>
  listOf(test.results)
    .map(fieldsOf)
    .map((result) => ({
      status: playwright.statusOf(result),
      span: timeOf(result.startTime, result.duration),
      errors: playwright.errorsOf(result, test.expectedStatus),
      output: outputOf(result.stdout) + outputOf(result.stderr),
      ...playwright.stepsOf(file.name, result.steps),
      attachments: listOf(result.attachments).map((attachment) => attachmentOf(file, attachment, 'base64')),
    }));

const outputOf = (chunks: unknown): string =>
  listOf(chunks)
    .map(fieldsOf)
    .map(({ text, buffer }) => textOf(text) || Buffer.from(textOf(buffer), 'base64').toString())
    .join('');
