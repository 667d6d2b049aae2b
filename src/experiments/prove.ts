import { commitFinder } from '../change/commit-finder.ts';
import { hunksOf } from '../change/hunks.ts';
import type { Cause, Judged } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Progress } from '../domain/progress.ts';
import type { Repository } from '../domain/repository.ts';
import type { FileRole } from '../domain/roles.ts';
import { isDirect } from '../domain/suspect.ts';
import { type Message, say } from '../messages/message.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import type { Codebase } from '../source/codebase.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { judge } from '../verdicts/judge.ts';
import { describeExperiments, describeObstacle } from './account.ts';
import type { Experiment, ExperimentResult, FinishedExperiment, Testable } from './experiment.ts';
import { observe, unresolved } from './observe.ts';
import { plan, type Question } from './plan.ts';
import { withoutHunks } from './revert.ts';
import { reverter } from './reverts.ts';
import { proven } from './ruling.ts';
import type { Plan } from './steps.ts';
import { runTests, type TestRun, type TestRunner } from './test-runner.ts';

const MOST_STRAYS = 2;
/** A person's word, or five past failures that agree, spare the cost of experiments. */
const SETTLED = /^(corrected|neighbours-agree)/;

export type Proof = Readonly<{ causes: readonly Cause[]; notes: readonly Message[] }>;

type Inputs = Readonly<{
  testRunner: TestRunner;
  repository: Repository;
  change: Change;
  roleOf(file: string): FileRole;
  secrets: readonly string[];
  progress: Progress;
}>;

async function testablesOf({ change, repository, roleOf }: Inputs): Promise<Testable[]> {
  const files = change.files.filter(({ path, patch }) => patch && !/\.mdx?$/i.test(path));
  const commitOf = await commitFinder(
    repository,
    change,
    files.map(({ path }) => path),
  );
  return files.flatMap(hunksOf).flatMap((hunk) => {
    const commit = commitOf(hunk);
    return commit ? [{ hunk, commit, score: 0, isTestCode: roleOf(hunk.file) === 'test' }] : [];
  });
}

function questionOf(
  { finding: { test }, ruling, ranked, proposed = [] }: Judged,
  testables: readonly Testable[],
  { commits }: Change,
): Question {
  const unproposed = ranked.filter(({ hunk }) => !proposed.some((one) => one.hunk.id === hunk.id));
  const suspects = [...proposed, ...unproposed].map(({ hunk, commit, score, role, pair }) => ({
    hunk,
    commit,
    score,
    pair,
    isTestCode: role === 'test',
  }));
  const scoreOf = ({ hunk }: Testable) =>
    suspects.find(
      (suspect) =>
        suspect.hunk.file === hunk.file &&
        suspect.hunk.start >= hunk.start &&
        suspect.hunk.start <= hunk.start + hunk.added.length,
    )?.score ?? 0;
  return {
    failure: !test ? 'run' : test.outcome === 'flaky' ? 'flaky' : test.attempts.length > 1 ? 'repeated' : 'once',
    looksExternal: ruling.verdict === 'environment' || ruling.verdict === 'infrastructure',
    suspects: [...groupBy(suspects, ({ hunk, pair }) => pair ?? hunk.id).values()],
    hunks: testables.map((testable) => ({ ...testable, score: scoreOf(testable) })),
    commits,
  };
}

async function editsFor(
  { reverted = [], withNewTests }: Experiment,
  { repository, change, roleOf }: Inputs,
): Promise<TestRun['edits']> {
  if (withNewTests)
    return repository.readFiles(change.files.map(({ path }) => path).filter((path) => roleOf(path) === 'test'));
  const byFile = groupBy(reverted, ({ file }) => file);
  const texts = await repository.readFiles([...byFile.keys()]);
  // A file too large to read is left as it is, so undoing its hunks shows no effect.
  const readable = [...byFile].filter(([file, [{ status }]]) => texts.has(file) || status === 'removed');
  return new Map(readable.map(([file, hunks]) => [file, withoutHunks(texts.get(file) ?? '', hunks)]));
}

/** `stop` is the reason that no more experiments can be run. */
async function carryOut(
  experiment: Experiment,
  { finding }: Judged,
  inputs: Inputs,
): Promise<ExperimentResult | Readonly<{ stop: Message }>> {
  const { testRunner, change, secrets } = inputs;
  const { on, commit, scope, times } = experiment;
  const answer = await runTests(testRunner, {
    commit: commit?.sha ?? (on === 'base' ? change.base : change.head),
    edits: await editsFor(experiment, inputs),
    test: finding.test,
    scope,
    times,
    address: finding.capture.trace?.url,
  });
  if ('stop' in answer) return answer;
  if ('problem' in answer) return unresolved(describeObstacle(answer.problem, secrets));
  return observe(finding, answer.run, secrets);
}

/** What is undecided first, then the change's own causes, then what the rules have already cleared. */
const priorityOf = ({ cases: [{ ruling }] }: Cause) => (ruling.fromChange === null ? 0 : ruling.fromChange ? 1 : 2);

/** Another test of the cause that only a weak link put there: a guess with a rival, or a record that it merely sees. */
const mayStray = ({ ranked: [best, next] }: Judged) =>
  best !== undefined &&
  !isDirect(best) &&
  (best.role === 'data' || (next !== undefined && next.commit.sha !== best.commit.sha));

/** Causes that the same hunk was confirmed for are one. */
function joinedByProof(causes: readonly Cause[]): Cause[] {
  const groups = groupBy(
    causes,
    ({ id, cases: [{ candidates }] }) => candidates.find(({ confirmed }) => confirmed)?.hunk.id ?? id,
  );
  return [...groups.values()].map(([first, ...rest]) => ({
    ...first,
    cases: [...first.cases, ...rest.flatMap(({ cases }) => cases)],
  }));
}

async function proveEach(causes: readonly Cause[], inputs: Inputs): Promise<Proof> {
  const testables = await testablesOf(inputs);
  let stopped: Readonly<{ stop: Message }> | undefined;

  async function follow<T>(steps: Plan<T>, subject: Judged, finished: FinishedExperiment[]): Promise<T> {
    for (let step = steps.next(); ; ) {
      if (step.done) return step.value;
      const result: ExperimentResult | (typeof stopped & {}) = stopped ?? (await carryOut(step.value, subject, inputs));
      if ('stop' in result) stopped = result;
      else finished.push({ experiment: step.value, result });
      step = steps.next('stop' in result ? undefined : result);
    }
  }

  /** The cause with its proof, then any test that turned out to have another. */
  async function settle({ id, cases: [lead, ...rest] }: Cause): Promise<Cause[]> {
    const finished: FinishedExperiment[] = [];
    const conclusion = await follow(plan(questionOf(lead, testables, inputs.change)), lead, finished);
    const strays: Judged[] = [];
    for (const other of conclusion.kind === 'confirmed' ? rest.filter(mayStray).slice(0, MOST_STRAYS) : []) {
      const checks: FinishedExperiment[] = [];
      await follow(reverter('test')(conclusion.kind === 'confirmed' ? conclusion.hunks : []), other, checks);
      finished.push(...checks.map((check) => ({ ...check, otherTest: other.finding.test?.title })));
      if (checks.some(({ result }) => result.outcome === 'same')) strays.push(other);
    }
    const experiments =
      finished.length > 0 ? { runs: finished.length, summary: describeExperiments(finished) } : undefined;
    const settled: Cause[] = [
      {
        id,
        cases: [
          { ...proven(lead, conclusion, inputs.roleOf), experiments },
          ...rest.filter((other) => !strays.includes(other)),
        ],
      },
    ];
    for (const stray of strays) {
      const cases = [judge({ ...stray, ranked: stray.ranked.slice(1) })] as const;
      settled.push(...(await settle({ id: shortHash(`${id}\n${stray.finding.key}`, id.length), cases })));
    }
    return settled;
  }

  const settled: Cause[] = [];
  for (const [index, cause] of causes.toSorted((a, b) => priorityOf(a) - priorityOf(b)).entries()) {
    const title = `Experiments on cause ${index + 1} of ${causes.length}`;
    settled.push(
      ...(stopped || SETTLED.test(cause.cases[0].ruling.rule)
        ? [cause]
        : await inputs.progress.stage(title, () => settle(cause))),
    );
  }
  return { causes: joinedByProof(settled), notes: stopped ? [stopped.stop] : [] };
}

type Setting = Pick<Inputs, 'secrets' | 'progress'> & Readonly<{ codebase?: Codebase; testRunner?: TestRunner }>;

/** Experiments on the diagnosed test of each cause, for as long as the runner allows. Any failure of theirs is a note. */
export async function prove(causes: readonly Cause[], { codebase, testRunner, ...rest }: Setting): Promise<Proof> {
  if (!testRunner || !codebase?.change) return { causes, notes: [] };
  const { repository, change, source } = codebase;
  return proveEach(causes, { ...rest, testRunner, repository, change, roleOf: source.graph.roleOf }).catch((error) => ({
    causes,
    notes: [say.experiments.failed(reasonOf(error, rest.secrets))],
  }));
}
