import type { Cause } from '../domain/case.ts';
import { ownServiceMayBeDown } from '../domain/own-service.ts';
import { isDirect } from '../domain/suspect.ts';
import { liesOutside } from '../domain/verdict.ts';
import { say } from '../messages/message.ts';
import { compareText } from '../text/text.ts';
import { withRuling } from '../verdicts/overrule.ts';
import type { Traits } from './history.ts';
import type { Episode } from './past-failures.ts';

const NEIGHBOURS = 5;
const WORTH_SHOWING = 0.4;
/** As close as two failures of one run must be to share a cluster. */
const WORTH_TRUSTING = 0.6;
/** What any rule gets until its hit rate is measured. */
const UNMEASURED = 0.5;

export type Neighbour = Episode & Readonly<{ similarity: number }>;

/** The most similar first. Of equals, a person's word comes first, and then the latest. */
export function neighboursOf(episodes: readonly Episode[], similarityTo: (traits: Traits) => number): Neighbour[] {
  const byPerson = ({ label }: Episode) => Number(label?.by === 'person');
  return episodes
    .flatMap((episode) => {
      const similarity = similarityTo(episode.cause.traits);
      return similarity >= WORTH_SHOWING ? { ...episode, similarity } : [];
    })
    .sort((a, b) => b.similarity - a.similarity || byPerson(b) - byPerson(a) || compareText(b.at, a.at))
    .slice(0, NEIGHBOURS);
}

/** Gives an undecided cause the verdict that all five of its neighbours have. */
export function settledBy(neighbours: readonly Neighbour[], cause: Cause): Cause {
  const verdict = neighbours[0]?.label?.verdict;
  const agree =
    neighbours.length === NEIGHBOURS &&
    neighbours.every(({ label, similarity }) => label?.verdict === verdict && similarity >= WORTH_TRUSTING);
  const isOpen = cause.cases.every(
    ({ ruling, ranked: [best] }) =>
      (ruling.rule === 'undecided' || ruling.rule === 'reached-change') && !(best && (best.reached || isDirect(best))),
  );
  if (!verdict || verdict === 'unknown' || !agree || !isOpen) return cause;

  // Other tests' flakes do not clear the change of the first failure of a test that never had one.
  // Nor do earlier outages, since a server that the change has crashed looks just like them.
  const mayClear = cause.cases.every(
    ({ change, onBase, finding }) => change && !change.partial && onBase !== 'stable' && !ownServiceMayBeDown(finding),
  );
  return withRuling(cause, {
    rule: 'neighbours-agree',
    verdict,
    fromChange: liesOutside(verdict) && mayClear ? false : null,
    confidence: UNMEASURED,
    because: say.history.neighboursAgree(verdict),
  });
}
