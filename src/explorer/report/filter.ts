import type { Cluster } from '../../core/document/schema.ts';
import { memoize } from '../../core/model/group.ts';
import { placeOf, testName, testPlace } from '../../core/outputs/wording.ts';
import { verdictKind } from '../wording.ts';

type Test = Cluster['tests'][number];

export type Filter = Readonly<{ text: string; verdict: string; project: string }>;

/** A cause, and those of its tests that the filter leaves. */
export type Match = Readonly<{ cluster: Cluster; tests: readonly Test[]; foundByTest: boolean }>;

export const NO_FILTER: Filter = { text: '', verdict: '', project: '' };

// The page does not show the backticks, so nobody would type them.
const searchable = (...parts: (string | undefined)[]) => parts.join('\n').replaceAll('`', '').toLowerCase();

const textOfTest = memoize((test: Test) => searchable(testName(test), testPlace(test), test.project));

const textOfCause = memoize(({ id, title, diagnosis, error, evidence, suspects }: Cluster) =>
  searchable(
    id,
    title,
    diagnosis.summary,
    diagnosis.rootCause,
    error.message,
    ...evidence.map(({ summary }) => summary),
    ...suspects.flatMap((one) => [placeOf(one), one.commit, one.commitSubject, one.commitAuthor, one.diff]),
  ),
);

export function matching(clusters: readonly Cluster[], { text, verdict, project }: Filter): Match[] {
  const sought = searchable(text.trim());
  return clusters.flatMap((cluster): Match | [] => {
    if (verdict && verdictKind(cluster) !== verdict) return [];
    const tests = project ? cluster.tests.filter((test) => test.project === project) : cluster.tests;
    if (project && tests.length === 0) return [];
    if (!sought || textOfCause(cluster).includes(sought)) return { cluster, tests, foundByTest: false };
    const found = tests.filter((test) => textOfTest(test).includes(sought));
    return found.length > 0 ? { cluster, tests: found, foundByTest: true } : [];
  });
}
