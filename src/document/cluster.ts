import type { Cause } from '../domain/case.ts';
import { passesOnBase } from '../domain/case.ts';
import { type Commit, subjectOf } from '../domain/change.ts';
import { type Failure, testFileOf } from '../domain/failure.ts';
import type { Place, Runner, Test } from '../domain/run.ts';
import { VERDICTS } from '../domain/verdict.ts';
import { clip, compareText, quote } from '../text/text.ts';
import { diagnosisOf } from './diagnosis.ts';
import { evidenceOf } from './evidence.ts';
import { type Home, rerunOf } from './rerun.ts';
import type { Cluster } from './schema.ts';
import { suspectsOf } from './suspects.ts';
import { titleOf } from './titles.ts';

const LONGEST_MESSAGE = 2_000;

export type Surroundings = Readonly<{
  runner: Runner;
  testsInRun: number;
  signatureOf(failure: Failure): string;
  /** Where a failure happened, in the repository's paths. */
  placeOf(failure: Failure): Place | undefined;
  homeOf(test: Test): Home | undefined;
}>;

function listed({ test, amountsHash, titleHash }: Failure, signature: string): Cluster['tests'] {
  if (!test) return [];
  const { file, title, project, suite, line } = test;
  const outcome = test.outcome === 'flaky' ? 'flaky' : 'failed';
  return [
    { file, title, project, suite: [...suite], line: line || undefined, outcome, signature, amountsHash, titleHash },
  ];
}

function testsOf({ cases }: Cause, { signatureOf }: Surroundings): Cluster['tests'] {
  const [lead, ...rest] = cases.flatMap(({ finding, alike }) => [finding, ...alike]);
  return [lead as Failure, ...rest.sort((a, b) => compareText(a.key, b.key))].flatMap((failure) =>
    listed(failure, signatureOf(failure)),
  );
}

const nameOf = (failure: Failure): string =>
  failure.test
    ? [...failure.test.suite, failure.test.title].join(' › ')
    : (testFileOf(failure) ?? failure.symptom.headline);

/** One failure as the report has it, for a run that is not triaged. */
export const plainCluster = (id: string, failure: Failure, signature: string, runner: Runner): Cluster => ({
  id,
  title: quote(nameOf(failure), 200),
  verdict: 'unknown',
  category: 'unknown',
  fromChange: null,
  decidedBy: 'rules',
  rule: 'not-triaged',
  confidence: 0,
  onBase: 'unknown',
  tests: listed(failure, signature),
  error: { message: clip(failure.symptom.message, LONGEST_MESSAGE) },
  rerun: failure.test && rerunOf(failure.test, runner),
  evidence: [],
  suspects: [],
  diagnosis: { summary: '', rootCause: '', suggestions: [], links: [], analysisMode: 'rules' },
});

export function toCluster(
  cause: Cause,
  surroundings: Surroundings,
  context?: Readonly<{ commit: Commit; file: string }>,
): Cluster {
  const [lead] = cause.cases;
  const { finding, ruling, onBase } = lead;
  const tests = testsOf(cause, surroundings);
  const suspects = suspectsOf(lead.candidates);
  return {
    id: cause.id,
    title: titleOf(lead),
    verdict: ruling.verdict,
    category: finding.pattern?.category ?? 'unknown',
    fromChange: ruling.fromChange,
    decidedBy: ruling.decidedBy ?? 'rules',
    experiments: lead.experiments,
    rule: ruling.rule,
    confidence: ruling.confidence,
    pattern: finding.pattern?.id,
    onBase: onBase === 'fails' || onBase === 'flakes' ? 'fails' : passesOnBase(onBase) ? 'passes' : 'unknown',
    tests,
    error: { message: clip(finding.symptom.message, LONGEST_MESSAGE), ...surroundings.placeOf(finding) },
    rerun: finding.test && rerunOf(finding.test, surroundings.runner, surroundings.homeOf(finding.test)),
    evidence: evidenceOf(cause.cases, { ...surroundings, tests: tests.length }),
    suspects,
    context: context && {
      commit: context.commit.sha,
      commitSubject: clip(subjectOf(context.commit), 200),
      file: context.file,
    },
    diagnosis: diagnosisOf(lead, tests.length, (suspects[0]?.grade ?? 'possible') !== 'possible'),
  };
}

/** The change's own faults, then what is undecided, then the rest. Tests that passed in the end come last. */
export function byUrgency(a: Cluster, b: Cluster): number {
  const ownership = ({ fromChange }: Cluster) => (fromChange === true ? 0 : fromChange === null ? 1 : 2);
  const recovered = ({ tests }: Cluster) => Number(tests.length > 0 && tests[0]?.outcome === 'flaky');
  const stopsRun = ({ tests }: Cluster) => Number(tests.length === 0);
  const rank = ({ verdict, decidedBy }: Cluster) => VERDICTS.indexOf(decidedBy === 'model' ? 'unknown' : verdict);
  return (
    recovered(a) - recovered(b) ||
    ownership(a) - ownership(b) ||
    stopsRun(b) - stopsRun(a) ||
    rank(a) - rank(b) ||
    b.tests.length - a.tests.length ||
    compareText(a.id, b.id)
  );
}
