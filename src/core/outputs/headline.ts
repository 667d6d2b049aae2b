// The first line of every output: whether to act.
import type { Cluster, TriageDocument } from '../document/schema.ts';
import { plural } from '../model/text.ts';
import type { Verdict } from '../model/verdict.ts';
import type { RunContext } from './context.ts';
import { pushCounts } from './history-wording.ts';
import { isAside, type Tone } from './wording.ts';

export type Headline = Readonly<{ tone: Tone; text: string }>;

const ELSEWHERE: Partial<Record<Verdict, string>> = {
  environment: 'check the environment, then re-run',
  infrastructure: 'check the CI runner, then re-run',
  data: 'check the test data',
  flake: 'the failures are flaky, so re-run',
};

export const nothingRan = ({ totals }: TriageDocument): boolean => totals.passed + totals.failed + totals.flaky === 0;

export const isIncomplete = (document: TriageDocument): boolean =>
  document.run.status === 'incomplete' || document.run.gaps.length > 0 || nothingRan(document);

function share(part: number, whole: number): string {
  if (part < whole) return `${part} of ${whole} causes`;
  return whole === 1 ? 'the failure' : whole === 2 ? 'both causes' : `all ${whole} causes`;
}

function elsewhere(causes: readonly Cluster[]): string {
  if (causes.every((cause) => cause.onBase === 'fails')) return 'the base branch fails in the same way';
  const advice = new Set(causes.map((cause) => ELSEWHERE[cause.verdict]));
  const [only] = advice;
  return (
    (advice.size === 1 && only) ||
    `${share(causes.length, causes.length)} ${causes.length === 1 ? 'lies' : 'lie'} elsewhere`
  );
}

export function headlineOf(document: TriageDocument, { subject = 'change' }: RunContext): Headline {
  const { clusters, totals } = document;
  const causes = clusters.filter((cluster) => !isAside(cluster));
  const ours = causes.filter((cause) => cause.fromChange === true).length;
  const undecided = causes.filter((cause) => cause.fromChange === null).length;
  const lead = (usual: string) => (nothingRan(document) ? 'No test ran' : usual);

  if (ours > 0) {
    const linked = causes.some(({ suspects: [first] }) => first && first.grade !== 'possible');
    const verb = `${linked ? '' : 'probably '}${ours === 1 ? 'comes' : 'come'}`;
    const text = `${share(ours, clusters.length)} ${verb} from this ${subject}`;
    const more = undecided > 0 ? `, and ${undecided} more may` : '';
    if (document.run.status === 'passed') return { tone: 'doubt', text: `Passed only on retry: ${text}` };
    return { tone: 'broken', text: `${lead('Needs a fix')}: ${text}${more}` };
  }
  if (undecided > 0) {
    const text = document.change
      ? `${share(undecided, clusters.length)} may come from this ${subject}`
      : `${plural(clusters.length, 'cause')}, with no change to compare`;
    return { tone: 'doubt', text: `${lead('Needs a look')}: ${text}` };
  }
  if (causes.length > 0) {
    if (nothingRan(document))
      return { tone: 'doubt', text: `No test ran, so this ${subject} is untested: ${elsewhere(causes)}` };
    if (isIncomplete(document))
      return {
        tone: 'doubt',
        text: `Incomplete run: what failed is not from this ${subject}, but results are missing`,
      };
    return { tone: 'elsewhere', text: `Not this ${subject}: ${elsewhere(causes)}` };
  }
  if (nothingRan(document)) return { tone: 'doubt', text: `No test ran, so this ${subject} is untested` };
  if (isIncomplete(document)) return { tone: 'doubt', text: 'Incomplete run: nothing failed, but results are missing' };
  if (document.run.status === 'failed') return { tone: 'doubt', text: 'Needs a look: the run failed' };
  if (totals.flaky > 0) return { tone: 'flaky', text: `Passed, but ${plural(totals.flaky, 'test')} needed a retry` };
  return { tone: 'clear', text: `All clear: ${plural(totals.passed, 'test')} passed` };
}

/** The gaps that the headline has not named already. */
export const gapsOf = (document: TriageDocument): string[] =>
  document.run.gaps.filter((gap) => !(nothingRan(document) && /^No tests? ran\.$/.test(gap)));

/** "14 failed", "212 passed", "4 of 4 shards". */
export function countsOf(document: TriageDocument): string[] {
  const { totals, run } = document;
  const outcomes = (['failed', 'flaky', 'passed', 'skipped'] as const).filter((outcome) => totals[outcome] > 0);
  return [
    ...(totals.runErrors > 0 ? [`${plural(totals.runErrors, 'error')} outside the tests`] : []),
    ...outcomes.map((outcome) => `${totals[outcome]} ${outcome}`),
    ...(run.shards && run.shards.total > 1 ? [`${run.shards.found} of ${run.shards.total} shards`] : []),
    ...pushCounts(document),
  ];
}
