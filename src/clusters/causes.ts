import { type Cause, type Judged, likeliestHunk } from '../domain/case.ts';
import { liesOutside } from '../domain/verdict.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { compareText } from '../text/text.ts';
import { causeKeyOf, causeKeysOf, tokensOf } from './features.ts';
import { jaccard, type Pair, similarPairs, type Tokens } from './similarity.ts';
import { UnionFind } from './union-find.ts';

const ALIKE = 0.6;
/** What the first members of two sets must still share, so that a chain of near misses does not join strangers. */
const STILL_ALIKE = 0.4;
const ID_LENGTH = 8;

/** Failures on different sides never share a cluster, so that a flake or an old failure cannot hide a new bug. */
function sideOf(c: Judged): string {
  const { ruling, onBase, finding } = c;
  if (!finding.test) return `run ${ruling.fromChange}`;
  if (ruling.fromChange === true || likeliestHunk(c)) return 'change';
  const excuse = liesOutside(ruling.verdict) ? ruling.verdict : onBase === 'fails' ? 'base' : 'open';
  return `${excuse} ${ruling.fromChange}`;
}

function setsOf(cases: readonly Judged[], findPairs: typeof similarPairs): UnionFind {
  const sets = new UnionFind(cases.length);
  const sides = cases.map(sideOf);
  const keys = causeKeysOf(cases);
  const join = (a: number, b: number) => {
    const [first, second] = [sets.find(a), sets.find(b)];
    const [key, other] = [keys[first], keys[second]];
    if (sides[a] === sides[b] && (!key || !other || key === other)) keys[sets.union(first, second)] = key ?? other;
  };
  const joinEqual = (keyOf: (index: number) => string | undefined) => {
    for (const [key, [first, ...rest]] of groupBy(cases.keys(), keyOf))
      if (key) for (const index of rest) join(first, index);
  };
  joinEqual((index) => keys[index] && `${sides[index]}\n${keys[index]}`);
  joinEqual((index) => `${sides[index]}\n${cases[index]?.finding.shape}`);

  // One member speaks for each set, which keeps the pairs few however many tests failed.
  const roots = [...cases.keys()].filter((index) => sets.find(index) === index);
  const tokens = new Map(roots.map((root) => [root, tokensOf((cases[root] as Judged).finding)]));
  const pairs: Pair[] = findPairs([...tokens.values()], ALIKE);
  for (const pair of pairs) {
    const [a, b] = [sets.find(roots[pair.a] as number), sets.find(roots[pair.b] as number)];
    if (a !== b && jaccard(tokens.get(a) as Tokens, tokens.get(b) as Tokens) >= STILL_ALIKE) join(a, b);
  }
  return sets;
}

/** The case that shows most: the strongest link, then first-hand evidence, then the most facts. */
function byEvidence(a: Judged, b: Judged): number {
  const isBlamed = ({ ruling }: Judged) => Number(ruling.fromChange === true);
  const strength = (c: Judged) => likeliestHunk(c)?.score ?? 0;
  const firstHand = ({ finding }: Judged) => Number(finding.outage?.firstHand ?? false);
  return (
    isBlamed(b) - isBlamed(a) ||
    strength(b) - strength(a) ||
    firstHand(b) - firstHand(a) ||
    b.finding.facts.length - a.finding.facts.length
  );
}

/** Free of commits and line numbers, which change with every push. */
function idSourceOf(cases: readonly Judged[]): string {
  const anchors = cases.flatMap((c) => likeliestHunk(c)?.anchor ?? []);
  const keys = anchors.length > 0 ? anchors : cases.flatMap((c) => causeKeyOf(c)?.replace(/:\d+$/, '') ?? []);
  return (keys.length > 0 ? keys : cases.map(({ finding }) => finding.shape)).sort(compareText)[0] ?? '';
}

/** `cases` must be in an order that does not depend on the report's. */
export function causesOf(cases: readonly Judged[], findPairs = similarPairs): Cause[] {
  const sets = setsOf(cases, findPairs);
  const groups = [...groupBy(cases.keys(), (index) => sets.find(index)).values()].map((members) =>
    members.map((index) => cases[index] as Judged),
  );
  return [...groupBy(groups, idSourceOf)].flatMap(([identity, namesakes]) =>
    namesakes.map((members, index) => ({
      id: shortHash(index === 0 ? identity : `${identity}\n${members[0]?.finding.key}`, ID_LENGTH),
      cases: members.toSorted(byEvidence) as [Judged, ...Judged[]],
    })),
  );
}
