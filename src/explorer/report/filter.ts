import type { CauseJson, TriageDocument } from '../../document/schema.ts';
import { placeOf, testName, testPlace, toneOf } from '../../outputs/wording.ts';
import { memoize } from '../../text/collections.ts';
import { STATUS_TONES } from '../parts/totals.tsx';
import { STATUS_NAMES, verdictKind } from '../wording.ts';

type Test = CauseJson['tests'][number];

export type Filter = Readonly<{ text: string; kind: string; project: string }>;

/** A cause, and those of its tests that the filter leaves. */
export type Match = Readonly<{ cluster: CauseJson; tests: readonly Test[]; foundByTest: boolean }>;

export const NO_FILTER: Filter = { text: '', kind: '', project: '' };

export const outcomeOf = ({ tests: [test] }: CauseJson) => ({
  name: test ? STATUS_NAMES[test.outcome] : 'Error outside the tests',
  tone: STATUS_TONES[test?.outcome ?? 'failed'],
});

/** What the chips sort by: the verdict, or with no triage the outcome. */
export const kindOf = (cluster: CauseJson, { triaged }: TriageDocument) =>
  triaged === false ? outcomeOf(cluster) : { name: verdictKind(cluster), tone: toneOf(cluster) };

// The page does not show the backticks, so nobody would type them.
const searchable = (...parts: (string | undefined)[]) => parts.join('\n').replaceAll('`', '').toLowerCase();

const textOfTest = memoize((test: Test) => searchable(testName(test), testPlace(test), test.project));

const textOfCause = memoize(({ id, title, diagnosis, error, evidence, suspects, leads }: CauseJson) =>
  searchable(
    id,
    title,
    diagnosis.summary,
    diagnosis.rootCause,
    diagnosis.rulesRootCause,
    error.message,
    ...evidence.map(({ summary }) => summary),
    ...[...suspects, ...leads].flatMap((one) => [
      placeOf(one),
      one.commit,
      one.commitSubject,
      one.commitAuthor,
      one.diff,
    ]),
  ),
);

export function matching(triage: TriageDocument, { text, kind, project }: Filter): Match[] {
  const sought = searchable(text.trim());
  return triage.clusters.flatMap((cluster): Match | [] => {
    if (kind && kindOf(cluster, triage).name !== kind) return [];
    const tests = project ? cluster.tests.filter((test) => test.project === project) : cluster.tests;
    if (project && tests.length === 0) return [];
    if (!sought || textOfCause(cluster).includes(sought)) return { cluster, tests, foundByTest: false };
    const found = tests.filter((test) => textOfTest(test).includes(sought));
    return found.length > 0 ? { cluster, tests: found, foundByTest: true } : [];
  });
}
