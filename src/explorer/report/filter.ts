import type { CauseJson, TriageDocument } from '../../document/schema.ts';
import type { OtherTest, TestDetails } from '../../domain/run-details.ts';
import type { ReportData } from '../../outputs/html.ts';
import { hasAll, searchable, textOfCause, wordsIn } from '../../outputs/search.ts';
import { testName, testPlace, toneOf } from '../../outputs/wording.ts';
import { memoize } from '../../text/collections.ts';
import { STATUS_TONES } from '../parts/totals.tsx';
import { STATUS_NAMES, say, verdictKind } from '../wording.ts';

type Test = CauseJson['tests'][number];

/** A cause, and those of its tests that the filter leaves. */
export type Match = Readonly<{ cluster: CauseJson; tests: readonly Test[] }>;

export const outcomeOf = ({ tests: [test] }: CauseJson) => ({
  name: test ? STATUS_NAMES[test.outcome] : 'Error outside the tests',
  tone: STATUS_TONES[test?.outcome ?? 'failed'],
});

/** What the chips sort by: the verdict, or with no triage the outcome. */
export const kindOf = (cluster: CauseJson, { triaged }: TriageDocument) =>
  triaged === false ? outcomeOf(cluster) : { name: verdictKind(cluster), tone: toneOf(cluster) };

const nameOf = memoize((test: Test | OtherTest) =>
  searchable(testName(test), testPlace(test), test.project, ...(('tags' in test && test.tags) || [])),
);

/** Gives a function that finds the causes, and the tests with no failure, for a search and a project. */
export function finderFor({ document: { clusters }, details }: Pick<ReportData, 'document' | 'details'>) {
  const textAt = memoize((at: number) => searchable(details.texts[at]));
  const causeText = memoize((cluster: CauseJson) => [
    textOfCause(cluster, say),
    ...(details.causes[cluster.id]?.errors ?? []).map(textAt),
  ]);
  const attemptsText = memoize((test: TestDetails | undefined) => {
    const places = (test?.attempts ?? []).flatMap(({ errors, steps = [], output = [] }) =>
      [errors, steps, output].flat(),
    );
    return [...new Set(places)].map(textAt);
  });

  /** The nearest reading wins: a test's name, then all that it shows, then its cause, then both together. */
  function testsIn(cluster: CauseJson, tests: readonly Test[], words: readonly string[]): readonly Test[] | undefined {
    const positions = new Map(cluster.tests.map((test, index) => [test, index]));
    const own = (test: Test) => [
      nameOf(test),
      ...attemptsText(details.causes[cluster.id]?.tests[positions.get(test) ?? -1]),
    ];
    const those = (textsOf: (test: Test) => string[]) => {
      const found = tests.filter((test) => hasAll(words, ...textsOf(test)));
      return found.length > 0 ? found : undefined;
    };
    return (
      those((test) => [nameOf(test)]) ??
      those(own) ??
      (hasAll(words, ...causeText(cluster)) ? tests : those((test) => [...own(test), ...causeText(cluster)]))
    );
  }

  return (text: string, project: string) => {
    const words = wordsIn(text);
    const inProject = (test: Test | OtherTest) => !project || test.project === project;
    const matches = clusters.flatMap((cluster): Match | [] => {
      const some = cluster.tests.filter(inProject);
      const tests = words.length > 0 ? testsIn(cluster, some, words) : some;
      return tests && (!project || some.length > 0) ? { cluster, tests } : [];
    });
    const others = details.others.filter(
      (test) => inProject(test) && (words.length === 0 || hasAll(words, nameOf(test))),
    );
    return { matches, others };
  };
}
