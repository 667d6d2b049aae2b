import { type Cause, type Judged, likeliestHunk } from '../domain/case.ts';
import { isDirect } from '../domain/suspect.ts';
import { liesOutside } from '../domain/verdict.ts';
import { saysNothing } from '../evidence/assertion.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { compareText } from '../text/text.ts';
import { MARKS, type Marks, marksOf, nameOf } from './marks.ts';
import { jaccard, similarPairs, type Tokens } from './similarity.ts';
import { TIES, type Tie } from './ties.ts';
import { tokensOf } from './tokens.ts';
import { UnionFind } from './union-find.ts';

const ALIKE = 0.6;
/** What the first members of two sets must still share, so that a chain of near misses does not join strangers. */
const STILL_ALIKE = 0.4;
const ID_LENGTH = 8;

/** Failures on different sides never share a cluster, so that a flake or an old failure cannot hide a new bug. */
function sideOf({ ruling, onBase, finding }: Judged): string {
  if (!finding.test) return `run ${ruling.fromChange}`;
  if (ruling.fromChange === true) return 'open';
  const excuse = liesOutside(ruling.verdict) ? ruling.verdict : onBase === 'fails' ? 'base' : undefined;
  return excuse || ruling.fromChange === false ? `${excuse} ${ruling.fromChange}` : 'open';
}

function setsOf(cases: readonly Judged[], findPairs: typeof similarPairs): UnionFind {
  const sets = new UnionFind(cases.length);
  const sides = cases.map(sideOf);
  const own = marksOf(cases);
  const ofSet = [...own];
  const join = (a: number, b: number, unless: Tie['unless']) => {
    const [first = {}, second = {}] = [ofSet[sets.find(a)], ofSet[sets.find(b)]];
    const differs = (mark: keyof Marks) => first[mark] && second[mark] && first[mark] !== second[mark];
    if (sides[a] !== sides[b] || unless.some(differs)) return;
    ofSet[sets.union(a, b)] = Object.fromEntries(MARKS.map((mark) => [mark, first[mark] ?? second[mark]]));
  };
  for (const { keyOf, unless } of TIES) {
    const firsts = new Map<string, number>();
    for (const [index, c] of cases.entries()) {
      const key = keyOf(c, own[index] ?? {});
      const first = firsts.get(`${sides[index]}\n${key}`);
      if (first !== undefined) join(first, index, unless);
      else if (key) firsts.set(`${sides[index]}\n${key}`, index);
    }
  }

  // One member speaks for each set, which keeps the pairs few however many tests failed.
  const roots = [...cases.entries()].filter(
    ([at, { finding }]) => sets.find(at) === at && !saysNothing(finding.symptom),
  );
  const tokens = new Map(roots.map(([root, { finding }]) => [root, tokensOf(finding)]));
  for (const pair of findPairs([...tokens.values()], ALIKE)) {
    const [a, b] = [pair.a, pair.b].map((at) => sets.find(roots[at]?.[0] ?? 0)) as [number, number];
    if (a !== b && jaccard(tokens.get(a) as Tokens, tokens.get(b) as Tokens) >= STILL_ALIKE) join(a, b, MARKS);
  }
  return sets;
}

/** A test that is the change's only for being new says nothing of the old ones that the same thing stops. */
function standingOf({ ruling, candidates: [suspect], isNewTest }: Judged): number {
  if (ruling.fromChange !== true) return 1;
  return isNewTest && !(suspect && suspect.role !== 'test' && isDirect(suspect)) ? 0 : 2;
}

/** The case that shows most: the strongest link, then first-hand evidence, then the most facts. */
function byEvidence(a: Judged, b: Judged): number {
  const strength = (c: Judged) => likeliestHunk(c)?.score ?? 0;
  const firstHand = ({ finding }: Judged) => Number(finding.outage?.firstHand ?? false);
  return (
    standingOf(b) - standingOf(a) ||
    strength(b) - strength(a) ||
    firstHand(b) - firstHand(a) ||
    b.finding.facts.length - a.finding.facts.length
  );
}

/** Free of commits and line numbers, which change with every push. */
function idSourceOf(cases: readonly Judged[]): string {
  const anchors = cases.flatMap((c) => likeliestHunk(c)?.anchor ?? []);
  const keys = anchors.length > 0 ? anchors : cases.flatMap((c) => nameOf(c)?.replace(/:\d+$/, '') ?? []);
  return (keys.length > 0 ? keys : cases.map(({ finding }) => finding.storedShape)).sort(compareText)[0] ?? '';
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
