import { shortHash } from '../text/hash.ts';
import { RECORD_PREFIX } from './history.ts';

const LONGEST_PART = 60;

/** Where the runs of one branch or one pull request keep their records: the artifacts of one name. */
export type HistoryArtifact = Readonly<{ name: string } & ({ branch: string } | { pullNumber: number })>;

/** Artifact names cannot hold `/` and the like. The hash keeps `a/b` apart from `a-b`. */
function namePart(text: string): string {
  const safe = text.replace(/[^a-z\d]+/g, '-').slice(0, LONGEST_PART);
  return safe === text ? text : `${safe}.${shortHash(text, 8)}`;
}

/** `tag` tells the suites of one repository apart, and may be empty. */
const nameOf = (owner: string, tag: string) => `${RECORD_PREFIX}-${owner}${tag && `_${namePart(tag)}`}`;

export const artifactOfBranch = (branch: string, tag: string): HistoryArtifact => ({
  name: nameOf(`branch-${namePart(branch)}`, tag),
  branch,
});

export const artifactOfPullRequest = (pullNumber: number, tag: string): HistoryArtifact => ({
  name: nameOf(`pull-${pullNumber}`, tag),
  pullNumber,
});
