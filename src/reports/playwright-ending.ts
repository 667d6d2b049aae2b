// How a Playwright run ended, from the results that its JSON, HTML and blob reports all have.

import type { Test, TestError } from '../domain/run.ts';
import { say } from '../messages/message.ts';
import { blockedTests, type Dependencies, type Setting } from './blocked-tests.ts';
import { type Fields, fieldsOf, listOf, numberOf, textOf } from './fields.ts';
import type { Report } from './report.ts';
import { causesAmong, isGlobalTimeout, stopsRun } from './runner-result.ts';

type Ending = Required<Pick<Report, 'errors' | 'unfinished' | 'blocked' | 'gaps'>> & Pick<Report, 'passedOverIn'>;
type PassedOver = Readonly<{ test: Test; worker: number }>;

const nameOf = ({ file, line, suite, title }: Test): string =>
  [line ? `${file}:${line}` : file, ...suite, title].join(' › ');

export const dependenciesOf = (projects: unknown): Dependencies =>
  new Map(
    listOf(projects)
      .map(fieldsOf)
      .filter(({ dependencies }) => Array.isArray(dependencies))
      .map(({ name, dependencies }) => [textOf(name), listOf(dependencies).map(textOf)]),
  );

/** Is shown each test as it is read, so that no report has to keep its raw results. */
export class EndingReader {
  readonly #unstarted: Test[] = [];
  readonly #interrupted: Test[] = [];
  /** Their last result says "skipped", though they did not ask to be. */
  readonly #passedOver: PassedOver[] = [];
  readonly #failedWorkers = new Set<unknown>();

  add(test: Test, results: readonly Fields[], expectedStatus: unknown): void {
    for (const { status, workerIndex } of results)
      if (status !== expectedStatus && status !== 'skipped' && status !== 'interrupted')
        this.#failedWorkers.add(workerIndex);
    const last = results.at(-1);
    if (results.some(({ status }) => status === 'interrupted')) this.#interrupted.push(test);
    else if (expectedStatus === 'skipped') return;
    else if (!last) this.#unstarted.push(test);
    else if (last.status === 'skipped' && numberOf(last.duration) <= 0 && typeof last.workerIndex === 'number')
      this.#passedOver.push({ test, worker: last.workerIndex });
  }

  ending(tests: readonly Test[], errors: readonly TestError[], setting: Setting = {}): Ending {
    const isSkipped = ({ outcome }: Test) => outcome === 'skipped';
    const hasFailed = tests.some(({ outcome }) => outcome === 'failed');
    // A failure in a serial group or a `beforeAll` passes over the tests after it, in its own worker or in none. A
    // result in any other worker is still as Playwright made it when the test began.
    const abandoned = this.#passedOver.filter(({ worker }) => worker >= 0 && !this.#failedWorkers.has(worker));
    const running = [...this.#interrupted, ...abandoned.map(({ test }) => test)];
    const unexplained = (hasFailed ? abandoned : this.#passedOver).map(({ test }) => test);
    const unstarted = this.#unstarted.filter(isSkipped);
    const unfinished = unstarted.length + [...this.#interrupted, ...unexplained].filter(isSkipped).length;

    const files = this.#passedOver.flatMap(({ test }) => (isSkipped(test) ? test.file : []));
    const stopped = running.length > 0 || errors.some(stopsRun);
    const causes = causesAmong(errors).map((error) =>
      isGlobalTimeout(error) && running.length > 0 ? { ...error, running: running.map(nameOf) } : error,
    );
    return {
      errors: causes,
      unfinished,
      passedOverIn: files.length > 0 ? [...new Set(files)] : undefined,
      blocked: blockedTests(tests, unstarted, { ...setting, mayHaveStopped: stopped || setting.mayHaveStopped }),
      gaps: stopped && !hasFailed && unfinished + causes.length === 0 ? [say.reports.interrupted] : [],
    };
  }
}
