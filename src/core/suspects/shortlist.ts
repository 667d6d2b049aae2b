import type { OnBase } from '../model/case.ts';
import { type Finding, isFlaky } from '../model/failure.ts';
import { type Candidate, isDirect, type LinkKind } from '../model/suspect.ts';

/** Below this, a hunk is only on the test's path, as harmless ones usually are too. */
const WEAKEST = 0.3;
/** A test that passes on the base and fails here has less doubt to overcome. */
const WEAKEST_WHEN_NEW = 0.2;
const BEYOND_DOUBT = 3.3;
const SHARE_OF_BEST = 0.5;
const MOST = 5;
const SHARED_CAUSE_BONUS = 0.3;

const hasLink = ({ links }: Candidate, kinds: readonly LinkKind[], least: number) =>
  links.some(({ kind, strength }) => kinds.includes(kind) && strength >= least);

/** Where something else already explains a failure, only the strongest links still accuse. */
function mayAccuse(finding: Finding, onBase: OnBase, candidate: Candidate): boolean {
  const { pattern, tag, outage } = finding;
  if (onBase === 'fails') return false;
  if (isFlaky(finding))
    return hasLink(candidate, ['stack-frame'], BEYOND_DOUBT) || hasLink(candidate, ['test-code'], 2.3);
  if (pattern?.verdict === 'infrastructure') return hasLink(candidate, ['setting', 'module'], 3);
  if (outage) return hasLink(candidate, ['setting'], 1) || candidate.links[0].strength >= BEYOND_DOUBT;
  if (onBase === 'flakes' || (tag && tag.verdict !== 'regression')) return isDirect(candidate);
  return candidate.score >= (onBase === 'passes' ? WEAKEST_WHEN_NEW : WEAKEST);
}

type Entry = Readonly<{ finding: Finding; onBase: OnBase; candidates: readonly Candidate[] }>;

/** The hunks that each failure may accuse. One that would explain other failures too moves up: faults are rare. */
export function shortlists(entries: readonly Entry[]): Candidate[][] {
  const eligible = entries.map(({ finding, onBase, candidates }) =>
    candidates.filter((candidate) => mayAccuse(finding, onBase, candidate)),
  );
  const shareOf = (candidate: Candidate, list: readonly Candidate[]) => (candidate.score / (list[0]?.score ?? 1)) ** 2;
  const support = new Map<string, number>();
  for (const list of eligible) {
    for (const candidate of list)
      support.set(candidate.hunk.id, (support.get(candidate.hunk.id) ?? 0) + shareOf(candidate, list));
  }
  return eligible.map((list) => {
    const ranked = list
      .map((candidate) => {
        const fromOthers = (support.get(candidate.hunk.id) ?? 0) - shareOf(candidate, list);
        const bonus = isDirect(candidate) ? 0 : SHARED_CAUSE_BONUS * Math.min(2, fromOthers);
        return { ...candidate, score: candidate.score * (1 + bonus) };
      })
      .sort((a, b) => Number(isDirect(b)) - Number(isDirect(a)) || b.score - a.score);
    return ranked.filter(({ score }) => score >= SHARE_OF_BEST * (ranked[0]?.score ?? 0)).slice(0, MOST);
  });
}
