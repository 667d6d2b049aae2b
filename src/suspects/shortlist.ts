import type { Doubt, OnBase } from '../domain/case.ts';
import { passesOnBase } from '../domain/case.ts';
import { altersTiming } from '../domain/change.ts';
import { type Finding, factsOf, isIntermittent } from '../domain/failure.ts';
import { type Candidate, isDirect, type LinkKind, riskOf } from '../domain/suspect.ts';
import { hostOf } from '../text/urls.ts';
import { valuesOf } from './fact-values.ts';
import { RISK } from './risk.ts';

/** Below this, a hunk is only on the test's path, as harmless ones usually are too. */
const WEAKEST = 0.3;
/** There is less doubt to overcome when the test passes on the base, or the hunk alters logic. */
const WEAKEST_OF_RISKY = 0.2;
const WEAKEST_OF_ADDITION = 0.5;
/** Where a cause outside the change would fit too, a hunk must take something away, and lie close to the failure. */
const WEAKEST_IN_DOUBT = 0.7;
const BEYOND_DOUBT = 3.3;
const SHARE_OF_BEST = 0.5;
const MOST = 5;
const DROPPED = /socket hang up|ECONNRESET|ERR_EMPTY_RESPONSE|ERR_CONNECTION_(RESET|CLOSED)/;
const SHARED_CAUSE_BONUS = 0.3;

const hasLink = ({ links }: Candidate, kinds: readonly LinkKind[], least: number) =>
  links.some(({ kind, strength }) => kinds.includes(kind) && strength >= least);

const isWeighty = (candidate: Candidate) => riskOf(candidate) >= RISK.loses && candidate.score >= WEAKEST_IN_DOUBT;

/** Where something else already explains a failure, only the strongest links still accuse. */
function mayAccuse({ finding, onBase, doubt }: Entry, candidate: Candidate): boolean {
  const { pattern, tag, outage } = finding;
  if (onBase === 'fails') return false;
  // A race that is new, in a test that never had one, may come from a hunk that the failure points at or that alters timing.
  if (
    isIntermittent(finding) &&
    onBase === 'stable' &&
    (isDirect(candidate) || (altersTiming(candidate.hunk) && candidate.score >= WEAKEST_OF_RISKY))
  )
    return true;
  if (isIntermittent(finding))
    return hasLink(candidate, ['stack-frame'], BEYOND_DOUBT) || hasLink(candidate, ['test-code'], 2.3);
  if (pattern?.verdict === 'infrastructure')
    return (
      hasLink(candidate, ['setting', 'module', 'stack-frame'], 3) ||
      (pattern.id === 'port-taken' && hasLink(candidate, ['test-code'], 2.3))
    );
  if (outage?.hearsay && (isDirect(candidate) || isWeighty(candidate))) return true;
  if (outage) return hasLink(candidate, ['setting'], 1) || candidate.links[0].strength >= BEYOND_DOUBT;
  if (onBase === 'flakes')
    return isDirect(candidate) || (isWeighty(candidate) && (finding.test?.attempts.length ?? 0) > 1);
  if (tag && tag.verdict !== 'regression') return isDirect(candidate);
  if (isDirect(candidate)) return true;
  if (onBase === 'differs') return riskOf(candidate) >= RISK.loses && candidate.score >= WEAKEST_OF_ADDITION;
  if (doubt?.kind === 'background') return riskOf(candidate) >= RISK.addsLogic && candidate.score >= WEAKEST;
  if (doubt) return doubt.kind !== 'disk' && isWeighty(candidate);
  if (riskOf(candidate) >= RISK.addsLogic)
    return candidate.score >= (passesOnBase(onBase) || candidate.links[0].risk ? WEAKEST_OF_RISKY : WEAKEST);
  // Plain additions are what harmless commits mostly consist of.
  return passesOnBase(onBase) && riskOf(candidate) >= RISK.addsStatement && candidate.score >= WEAKEST_OF_ADDITION;
}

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

export type Shortlist = Readonly<{
  accused: Candidate[];
  /** The best hunks, with no threshold. */
  ranked: Candidate[];
  /** The best of the rest, when none may be accused. */
  overruled?: Candidate;
}>;

/** The hunks that each failure may accuse. One that would explain other failures too moves up: faults are rare. */
export function shortlists(entries: readonly Entry[]): Shortlist[] {
  const possible = entries.map((entry) =>
    entry.candidates.filter((candidate) => fitsEveryRoute(candidate, entry, entries)),
  );
  const eligible = entries.map(
    (entry, index) => possible[index]?.filter((candidate) => mayAccuse(entry, candidate)) ?? [],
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
      const dropped = factsOf(finding, 'request').find(({ failure = '' }) => DROPPED.test(failure));
      const [best] = eligible[index] ?? [];
      return dropped && best ? [[hostOf(dropped.url), best] as const] : [];
    }),
  );
  return eligible.map((own, index) => {
    const { onBase, finding } = entries[index] as Entry;
    const afterCrash = finding.outage?.kind === 'unreachable' ? crashes.get(finding.outage.target) : undefined;
    const lent =
      onBase === 'fails' || own.some(isDirect) ? undefined : (afterCrash ?? proven.get(refusals[index] ?? ''));
    const list = lent ? [lent, ...own.filter(({ hunk }) => hunk !== lent.hunk)] : own;
    const rest = possible[index]?.filter(({ hunk }) => list.every((other) => other.hunk !== hunk)) ?? [];
    if (list.length === 0) return { accused: [], ranked: rest.slice(0, MOST), overruled: possible[index]?.[0] };
    const ranked = list
      .map((candidate) => {
        const fromOthers = (support.get(candidate.hunk.id) ?? 0) - shareOf(candidate, list);
        const bonus = isDirect(candidate) ? 0 : SHARED_CAUSE_BONUS * Math.min(2, fromOthers);
        return { ...candidate, score: candidate.score * (1 + bonus) };
      })
      .sort((a, b) => Number(isDirect(b)) - Number(isDirect(a)) || b.score - a.score);
    return {
      accused: ranked.filter(({ score }) => score >= SHARE_OF_BEST * (ranked[0]?.score ?? 0)).slice(0, MOST),
      ranked: [...ranked, ...rest].slice(0, MOST),
    };
  });
}
