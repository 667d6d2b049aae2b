// What history adds to a cause, as prose that the comment and the terminal share.

import type { CauseJson, TriageDocument } from '../document/schema.ts';
import { dayOf } from '../text/days.ts';
import { ENGLISH, type Phrasebook, phrasebookOf } from './phrasebook.ts';

type TestHistory = NonNullable<CauseJson['tests'][number]['history']>;
type Neighbour = NonNullable<CauseJson['neighbours']>[number];

export const percent = (share: number): string => (share > 0 && share < 0.01 ? '<1%' : `${Math.round(share * 100)}%`);

/** `commit` is the first failing commit, as the output shows commits. */
export function failingSince(
  { failingSince: since, tests: [test] }: CauseJson,
  commit: string | undefined,
  say: Phrasebook = ENGLISH,
): string {
  return since ? say.history.failingSince(commit, dayOf(since.at), since.runs, test?.history?.runs === since.runs) : '';
}

/** Of the diagnosed test. Silent where it has never flaked and does not now. */
export function flakeRecord({ tests: [test, ...others] }: CauseJson, say: Phrasebook = ENGLISH): string {
  if (!test?.history) return '';
  const { runs, flaky, flakeRate } = test.history;
  if (flaky === 0 && test.outcome !== 'flaky') return '';
  return say.history.flakeRecord(others.length > 0, flaky, runs, percent(flakeRate));
}

export const flakeRate = ({ flakeRate: rate, runs }: TestHistory, say: Phrasebook = ENGLISH): string =>
  say.history.flakeRate(percent(rate), runs);

export function neighbourLine({ at, title, similarity, label, fixed }: Neighbour, say: Phrasebook = ENGLISH): string {
  const { labelledBy, fixedLater, notResolved, alike } = say.history;
  const labelled = label && `\`${label.verdict}\`${say.comma}${labelledBy[label.by]}`;
  const ending = [labelled, fixed && fixedLater].filter(Boolean).join(say.semicolon) || notResolved;
  return `${dayOf(at)} · ${alike(percent(similarity))} · ${title} → ${ending}`;
}

/** "1 new and 2 fixed causes since the last push". */
export function pushCounts(document: TriageDocument): string[] {
  const { new: added = [], fixed = [] } = document.sinceLastPush ?? {};
  return added.length + fixed.length > 0
    ? [phrasebookOf(document).history.sinceLastPush(added.length, fixed.length)]
    : [];
}

const MOST_FIXED = 10;

export function fixedLines(document: TriageDocument): string[] {
  const say = phrasebookOf(document);
  const fixed = document.sinceLastPush?.fixed ?? [];
  const lines = fixed.slice(0, MOST_FIXED).map(({ title, tests }) => `${title} (${say.tests(tests)})`);
  return fixed.length > MOST_FIXED ? [...lines, say.andMore(fixed.length - MOST_FIXED)] : lines;
}
