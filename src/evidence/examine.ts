import type { Capture } from '../domain/capture.ts';
import type { Failure } from '../domain/failure.ts';
import { groupBy } from '../text/collections.ts';

/** Up to this many failures, every one is examined. */
const FEW = 60;
const SAMPLES_PER_GROUP = 3;
const MOST_PER_GROUP = 40;

const UNOPENED: Capture = { screenshots: [], unreadable: [] };

export type Examined = Readonly<{ failure: Failure; capture: Capture; alike: Failure[] }>;

type Options = Readonly<{
  /** Failures with different keys never stand in for each other. */
  groupKeyOf(failure: Failure): string;
  /** False where the message alone decides. */
  needsEvidence(failure: Failure): boolean;
  captureOf(failure: Failure): Promise<Capture>;
  /** Equal for captures that show the same thing. */
  gistOf(failure: Failure, capture: Capture): string;
}>;

const siteOf = ({ symptom: { frames }, test }: Failure) => `${test?.file}:${frames[0]?.line}`;

/** One failure from each spec file before a second from any, since a second cause most likely hides in another file. */
export function variedFirst(group: readonly Failure[]): Failure[] {
  const seen = new Map<string | undefined, number>();
  const count = (key: string | undefined) => seen.set(key, (seen.get(key) ?? 0) + 1).get(key) ?? 0;
  return group
    .map((failure) => ({ failure, rank: count(siteOf(failure)) * group.length + count(failure.test?.file) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ failure }) => failure);
}

async function examineGroup(
  group: readonly [Failure, ...Failure[]],
  samples: number,
  options: Options,
): Promise<Examined[]> {
  if (!options.needsEvidence(group[0])) return [{ failure: group[0], capture: UNOPENED, alike: group.slice(1) }];
  const examined: Examined[] = [];
  const gists = new Set<string>();
  const bySite = new Map<string | undefined, Examined>();
  for (const failure of variedFirst(group)) {
    // Samples that disagree mean that one message has several causes, so more must be opened.
    if (examined.length < (gists.size > 1 ? Math.max(samples, MOST_PER_GROUP) : samples)) {
      const capture = await options.captureOf(failure);
      const entry = { failure, capture, alike: [] };
      examined.push(entry);
      gists.add(options.gistOf(failure, capture));
      for (const key of [siteOf(failure), failure.test?.file]) if (!bySite.has(key)) bySite.set(key, entry);
    } else (bySite.get(siteOf(failure)) ?? bySite.get(failure.test?.file) ?? examined[0])?.alike.push(failure);
  }
  return examined;
}

/** Opens the attachments that can decide something. Every other failure follows the examined one nearest to it. */
export async function examine(failures: readonly Failure[], options: Options): Promise<Examined[]> {
  const groups = [...groupBy(failures, options.groupKeyOf).values()];
  const share = Math.floor((2 * FEW) / groups.length);
  const samples =
    failures.length <= FEW ? FEW : Math.min(12, Math.max(groups.length > 2 * FEW ? 1 : SAMPLES_PER_GROUP, share));
  const examined: Examined[] = [];
  // One at a time, so that only one trace is in memory.
  for (const group of groups) examined.push(...(await examineGroup(group, samples, options)));
  return examined;
}
