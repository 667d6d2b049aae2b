import { RECORD_PREFIX } from './history.ts';
import { shortHash } from '../text/hash.ts';
import type { Step } from '../action/step.ts';

const LONGEST_PLAIN_NAME = 60;

/** Where the runs of one branch or one pull request keep their records: the artifacts of one name. */
export type Shelf = Readonly<{ artifact: string } & ({ branch: string } | { pullNumber: number })>;

/** Artifact names cannot hold `/` and the like. The hash keeps `a/b` apart from `a-b`. */
function plain(text: string): string {
  const safe = text.replace(/[^a-z\d]+/g, '-').slice(0, LONGEST_PLAIN_NAME);
  return safe === text ? text : `${safe}.${shortHash(text, 8)}`;
}

const named = ({ inputs: { commentTag } }: Step, what: string) =>
  `${RECORD_PREFIX}-${what}${commentTag ? `_${plain(commentTag)}` : ''}`;

export const branchShelf = (step: Step, branch: string): Shelf => ({
  artifact: named(step, `branch-${plain(branch)}`),
  branch,
});

/** Undefined for a run that may have tested anything, such as one started by hand. */
export function ownShelf(step: Step): Shelf | undefined {
  const { pullRequest, branch } = step.target;
  if (pullRequest) return { artifact: named(step, `pull-${pullRequest.number}`), pullNumber: pullRequest.number };
  return branch === undefined ? undefined : branchShelf(step, branch);
}
