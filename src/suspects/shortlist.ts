import type { Doubt, OnBase } from '../domain/case.ts';
import { droppedHostOf, type Finding, factsOf } from '../domain/failure.ts';
import { type Candidate, isDirect } from '../domain/suspect.ts';
import { valuesOf } from './fact-values.ts';
import { byRank } from './rank.ts';

const SHARE_OF_BEST = 0.5;
const MOST = 5;
const SHARED_CAUSE_BONUS = 0.3;

type Entry = Readonly<{ finding: Finding; onBase: OnBase; doubt?: Doubt; candidates: readonly Candidate[] }>;

/** When several routes fail behind one outbound call, a hunk that only one of them runs cannot be the reason. */
function fitsEveryRoute(candidate: Candidate, { doubt }: Entry, entries: readonly Entry[]): boolean {
  const others =
    doubt?.route && !isDirect(candidate)
      ? entries.filter((other) => other.doubt?.subject === doubt.subject && other.doubt.route !== doubt.route)
      : [];
  return others.every(({ candidates }) =>
    candidates.some(({ hunk, score }) => hunk === candidate.hunk && score >= SHARE_OF_BEST * candidate.score),
  );
}

/** Each failure's best hunks. One that would explain other failures too moves up: faults are rare. */
export function shortlists(entries: readonly Entry[]): Candidate[][] {
  const eligible = entries.map((entry) =>
    entry.candidates.filter((candidate) => fitsEveryRoute(candidate, entry, entries)),
  );
  const shareOf = (candidate: Candidate, list: readonly Candidate[]) => (candidate.score / (list[0]?.score ?? 1)) ** 2;
  const support = new Map<string, number>();
  for (const list of eligible) {
    for (const candidate of list)
      support.set(candidate.hunk.id, (support.get(candidate.hunk.id) ?? 0) + shareOf(candidate, list));
  }
  // Tests that got the same refusal share its cause, so a direct link from one of them speaks for the rest.
  const refusals = entries.map(({ finding }) => {
    const refusal = factsOf(finding, 'request').find(({ age, body }) => age <= 1 && body);
    return refusal && finding.test?.outcome === 'failed' ? valuesOf(refusal) : undefined;
  });
  const proven = new Map(
    eligible.flatMap(([best], index) =>
      best && isDirect(best) && refusals[index] ? [[refusals[index], best] as const] : [],
    ),
  );
  // A server that a request killed refuses every later test.
  const crashes = new Map(
    entries.flatMap(({ finding }, index) => {
      const dropped = droppedHostOf(finding);
      const [best] = eligible[index] ?? [];
      return dropped && best ? [[dropped, best] as const] : [];
    }),
  );
  return eligible.map((own, index) => {
    const { onBase, finding } = entries[index] as Entry;
    const afterCrash = finding.outage?.kind === 'unreachable' ? crashes.get(finding.outage.target) : undefined;
    const lent =
      onBase === 'fails' || own.some(isDirect) ? undefined : (afterCrash ?? proven.get(refusals[index] ?? ''));
    const list = lent ? [lent, ...own.filter(({ hunk }) => hunk !== lent.hunk)] : own;
    return list
      .map((candidate) => {
        const fromOthers = (support.get(candidate.hunk.id) ?? 0) - shareOf(candidate, list);
        const bonus = isDirect(candidate) ? 0 : SHARED_CAUSE_BONUS * Math.min(2, fromOthers);
        return { ...candidate, score: candidate.score * (1 + bonus) };
      })
      .sort(byRank)
      .slice(0, MOST);
  });
}
