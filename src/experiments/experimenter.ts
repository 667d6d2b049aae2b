// Carries experiments out, for several failures at a time, and remembers what each showed.

import { withoutHunks } from '../change/text-before.ts';
import type { Judged } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
import type { FileRole } from '../domain/roles.ts';
import type { Attempt, Run, Test } from '../domain/run.ts';
import { type Message, say } from '../messages/message.ts';
import { groupBy } from '../text/collections.ts';
import { quote } from '../text/text.ts';
import { describeObstacle } from './account.ts';
import { controlsFor, filesBeside } from './batch.ts';
import { serverErrorIn } from './error-line.ts';
import { type Experiment, type ExperimentOutcome, type ExperimentResult, keyOf } from './experiment.ts';
import { gistOf, hasSameName, observe, unresolved } from './observe.ts';
import { isWholeFile } from './revert.ts';
import { runTests, type TestRun, type TestRunner } from './test-runner.ts';

export type ExperimenterInputs = Readonly<{
  testRunner: TestRunner;
  repository: Repository;
  change: Change;
  /** The run that is being triaged. */
  run: Run;
  roleOf(file: string): FileRole;
  secrets: readonly string[];
}>;

export type Observation = Readonly<{
  experiment: Experiment;
  result: ExperimentResult;
  /** All the failures that the run was made for. */
  batch: readonly Judged[];
  attempt?: Attempt;
  /** Why a `webServer` did not start. */
  serverError?: string;
}>;

/** The first runs on head and on the base are compared, request by request. */
const TRACES = { head: 'retain-on-failure', base: 'on', commit: undefined, revert: undefined } as const;

async function stateOf(
  { on, commit, reverted = [], withNewTests }: Experiment,
  { repository, change, roleOf }: ExperimenterInputs,
): Promise<Pick<TestRun, 'commit' | 'edits' | 'restore'>> {
  const pathsOf = (path: string, previousPath?: string) => (previousPath ? [path, previousPath] : [path]);
  if (withNewTests) {
    const files = change.files.flatMap(({ path, previousPath }) => pathsOf(path, previousPath));
    const restore = { commit: change.head, files: files.filter((file) => roleOf(file) === 'test') };
    return { commit: change.base, edits: new Map(), restore };
  }
  const byFile = groupBy(reverted, ({ file }) => file);
  const texts = await repository.readFiles([...byFile.keys()]);
  const edits = new Map<string, string | undefined>();
  const files: string[] = [];
  for (const [file, hunks] of byFile) {
    const text = texts.get(file);
    if (text === undefined || hunks.some(isWholeFile)) files.push(...pathsOf(file, hunks[0].previousPath));
    else edits.set(file, withoutHunks(text, hunks));
  }
  const restore = files.length > 0 ? { commit: change.base, files } : undefined;
  return { commit: commit?.sha ?? (on === 'base' ? change.base : change.head), edits, restore };
}

function isBrokenFor({ project }: Test, controls: readonly Test[], { tests }: Run): boolean {
  const ran = tests.filter(
    (test) => test.project === project && test.outcome !== 'skipped' && controls.some((one) => hasSameName(one, test)),
  );
  return ran.length > 0 && ran.every(({ outcome }) => outcome === 'failed');
}

export class Experimenter {
  readonly #inputs: ExperimenterInputs;
  readonly #seen = new Map<string, Observation[]>();
  #stop?: Message;
  #notComparable?: Message;

  constructor(inputs: ExperimenterInputs) {
    this.#inputs = inputs;
  }

  /** Why some experiments were not run. */
  get notes(): Message[] {
    return [this.#notComparable, this.#stop].filter((note) => note !== undefined);
  }

  get usesOutsideServer(): boolean {
    return this.#notComparable !== undefined;
  }

  /** Oldest first: of one experiment, or of all. */
  seen({ finding }: Judged, experiment?: Experiment): readonly Observation[] {
    const all = this.#seen.get(finding.key) ?? [];
    return experiment ? all.filter((one) => keyOf(one.experiment) === keyOf(experiment)) : all;
  }

  /** The first run on each side is the one that takes a trace. */
  firstAttempt(c: Judged, on: 'head' | 'base', outcome: ExperimentOutcome): Attempt | undefined {
    return this.seen(c).find(({ experiment, result }) => experiment.on === on && result.outcome === outcome)?.attempt;
  }

  /** False when it cannot be run. */
  async run(experiment: Experiment, batch: readonly Judged[]): Promise<boolean> {
    const { testRunner, run, secrets } = this.#inputs;
    const { on, scope, times } = experiment;
    // A server that we did not start is the same for every commit, and may be shared: it gets only the test itself.
    if (this.#stop || (this.#notComparable && (on !== 'head' || scope !== 'test'))) return false;
    const tests = batch.flatMap(({ finding }) => finding.test ?? []);
    const isPlain = scope === 'test' && times === 1;
    const controls = isPlain && on === 'base' && !experiment.withNewTests ? controlsFor(tests, run) : [];
    const isFirst = batch.some((c) => this.seen(c, experiment).length === 0);
    const answer = await runTests(testRunner, {
      ...(await stateOf(experiment, this.#inputs)),
      test: tests[0],
      others: [...tests.slice(1), ...controls, ...tests.flatMap((test) => filesBeside(test, scope, run))],
      scope: scope === 'test' ? 'test' : 'file',
      times,
      trace: isPlain && isFirst ? TRACES[on] : undefined,
      anyServer: on === 'head',
      address: batch[0]?.finding.capture.trace?.url,
    });
    if ('stop' in answer) {
      this.#stop = answer.stop;
      return false;
    }
    if ('run' in answer) this.#notComparable ??= answer.notComparable;

    const serverFailed = 'run' in answer && answer.run.errors.some(({ message }) => message.includes('webServer'));
    const serverError = serverFailed ? serverErrorIn(answer.output ?? '', secrets) : '';

    const observationOf = (c: Judged): Omit<Observation, 'experiment' | 'batch'> => {
      const { finding } = c;
      if ('problem' in answer) return { result: unresolved(describeObstacle(answer.problem, secrets)) };
      const { test } = finding;
      const result = observe(finding, answer.run, secrets);
      // Playwright has the same words for every server that does not start, so the server's own tell two faults apart.
      const onHead = this.seen(c).find((one) => one.experiment.on === 'head')?.serverError;
      const isOther = result.outcome !== 'same' || (onHead && gistOf(onHead) !== gistOf(serverError));
      if (serverError && isOther) return { result: unresolved(say.experiments.serverFailed(quote(serverError, 160))) };
      if (serverError) return { result, serverError };
      if (test && result.outcome === 'same' && isBrokenFor(test, controls, answer.run))
        return { result: unresolved(say.experiments.passingTestsFail) };
      return { result, attempt: test && answer.run.tests.find((other) => hasSameName(test, other))?.attempts[0] };
    };
    for (const [key, [c]] of groupBy(batch, ({ finding }) => finding.key))
      this.#seen.set(key, [...this.seen(c), { experiment, batch, ...observationOf(c) }]);
    return true;
  }
}
