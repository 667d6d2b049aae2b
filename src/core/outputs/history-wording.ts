// What history adds to a cause, as prose that the comment and the terminal share.
import type { Cluster, TriageDocument } from '../document/schema.ts';
import { plural } from '../model/text.ts';

type TestHistory = NonNullable<Cluster['tests'][number]['history']>;
type Neighbour = NonNullable<Cluster['neighbours']>[number];

const LABELLED_BY: Record<NonNullable<Neighbour['label']>['by'], string> = {
  tag: "by its author's tag",
  rerun: 'passed on a re-run',
  experiment: 'by an experiment',
  person: 'said a person',
};

export const dayOf = (time: string): string => time.slice(0, 10);

export const percent = (share: number): string => (share > 0 && share < 0.01 ? '<1%' : `${Math.round(share * 100)}%`);

/** `commit` is the first failing commit, as the output shows commits. */
export function failingSince({ failingSince: since, tests: [test] }: Cluster, commit: string | undefined): string {
  if (!since) return '';
  const atLeast = test?.history?.runs === since.runs ? ' at least' : '';
  const span = `${dayOf(since.at)}, ${plural(since.runs, 'run')}`;
  return `It has failed there since${atLeast} ${commit ? `${commit} (${span})` : span}.`;
}

/** Of the diagnosed test. Silent where it has never flaked and does not now. */
export function flakeRecord({ tests: [test, ...others] }: Cluster): string {
  if (!test?.history) return '';
  const { runs, flaky, flakeRate } = test.history;
  const subject = others.length > 0 ? 'The first of these tests' : 'The test';
  const span = runs === 1 ? 'its one recorded run' : `its last ${runs} runs`;
  if (flaky === 0) return test.outcome === 'flaky' ? `${subject} did not flake in ${span} on the base branch.` : '';
  return `${subject} flaked in ${runs === 1 ? '' : `${flaky} of `}${span} on the base branch (${percent(flakeRate)}).`;
}

export const flakeRate = ({ flakeRate: rate, runs }: TestHistory): string =>
  `${percent(rate)} flaky in ${plural(runs, 'run')}`;

export function neighbourLine({ at, title, similarity, label, fixed }: Neighbour): string {
  const labelled = label && `\`${label.verdict}\`, ${LABELLED_BY[label.by]}`;
  const ending = [labelled, fixed && 'fixed by a later commit'].filter(Boolean).join('; ') || 'not resolved';
  return `${dayOf(at)} · ${percent(similarity)} alike · ${title} → ${ending}`;
}

/** "1 new and 2 fixed since the last push". */
export function pushCounts({ sinceLastPush: since }: TriageDocument): string[] {
  const counts = [since?.new.length && `${since.new.length} new`, since?.fixed.length && `${since.fixed.length} fixed`];
  const total = (since?.new.length ?? 0) + (since?.fixed.length ?? 0);
  return total > 0
    ? [`${counts.filter(Boolean).join(' and ')} ${total === 1 ? 'cause' : 'causes'} since the last push`]
    : [];
}

const MOST_FIXED = 10;

export function fixedLines({ sinceLastPush }: TriageDocument): string[] {
  const fixed = sinceLastPush?.fixed ?? [];
  const lines = fixed.slice(0, MOST_FIXED).map(({ title, tests }) => `${title} (${plural(tests, 'test')})`);
  return fixed.length > MOST_FIXED ? [...lines, `and ${fixed.length - MOST_FIXED} more`] : lines;
}
