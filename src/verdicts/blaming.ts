// What counts as evidence against a change. That the test runs a hunk does not: nearly every pull request has such a hunk.
import type { Case } from '../domain/case.ts';
import { isIntermittent } from '../domain/failure.ts';
import { type Attributed, isDirect, type LinkKind } from '../domain/suspect.ts';

/** Where something else would explain a failure, only these kinds of direct link outweigh it. */
function kindsThatOutweigh({ finding, onBase }: Case): readonly LinkKind[] | 'any' {
  if (onBase === 'fails') return [];
  if (isIntermittent(finding) && onBase !== 'stable') return ['stack-frame', 'test-code'];
  if (finding.pattern?.id === 'port-taken') return ['stack-frame', 'setting', 'module', 'test-code'];
  if (finding.pattern?.verdict === 'infrastructure' || (finding.outage && !finding.outage.hearsay))
    return ['stack-frame', 'setting', 'module'];
  return 'any';
}

/** The best hunk that the failure itself names. */
export function namedHunk(c: Case): Attributed | undefined {
  const kinds = kindsThatOutweigh(c);
  return c.ranked.find(
    (hunk) => isDirect(hunk) && hunk.edit !== 'inert' && (kinds === 'any' || kinds.includes(hunk.links[0].kind)),
  );
}

/** A hunk that could explain the failure as well as an outside cause does. It keeps the change from being cleared. */
export const rivalHunk = ({ ranked: [best] }: Case): Attributed | undefined =>
  best && (isDirect(best) || (best.reached && best.edit !== 'inert')) ? best : undefined;

/** The app's side of a test that the change writes. An edited test counts only with a hunk of its own commit. */
export function testedHunk(c: Case): Attributed | undefined {
  const commit = c.isNewTest ? undefined : namedHunk(c)?.commit.sha;
  return c.ranked.find(
    (hunk) =>
      hunk.role !== 'test' &&
      hunk.edit !== 'inert' &&
      (hunk.reached || isDirect(hunk)) &&
      (commit === undefined || hunk.commit.sha === commit),
  );
}
