// An artifact records neither its job nor its attempt, so both are worked out from its name and when it was created.

import { attemptIn, withoutAttempt } from '../../reports/attempt-name.ts';
import { groupBy } from '../../text/collections.ts';
import type { Artifact } from './artifacts.ts';
import type { JobRun, Period } from './attempts.ts';

/** GitHub gives a job's times in whole seconds. */
const ROUNDING_MS = 1000;

/** What is known of a run's attempts. The lists are empty on the first attempt, and when GitHub withholds them. */
export type Attempts = Readonly<{
  latest: number;
  starts: readonly Readonly<{ attempt: number; start: number }>[];
  jobs: readonly JobRun[];
}>;

export const FIRST_ATTEMPT: Attempts = { latest: 1, starts: [], jobs: [] };

/** `jobName` is the same for every attempt's upload. */
export type Upload = Artifact & Readonly<{ jobName: string; attempt?: number }>;

export function uploadsOf(artifacts: readonly Artifact[], { starts }: Attempts): Upload[] {
  const attemptAt = ({ createdAt }: Artifact) =>
    createdAt === undefined || starts.length === 0
      ? undefined
      : (starts.findLast(({ start }) => start <= createdAt)?.attempt ?? 1);
  const numbersIn = ({ name }: Artifact) => [...name.matchAll(/\d+/g)];

  return [...groupBy(artifacts, ({ name }) => name.replace(/\d+/g, '0')).values()].flatMap((alike) => {
    // A bare number is the attempt, and not a shard or a version, when it is so in every name of its kind.
    const place = numbersIn(alike[0]).findLastIndex((_, index) =>
      alike.every((artifact) => Number(numbersIn(artifact)[index]?.[0]) === attemptAt(artifact)),
    );
    return alike.map((artifact) => {
      const { name } = artifact;
      const [named, bare] = [attemptIn(name), numbersIn(artifact)[place]];
      if (named !== undefined) return { ...artifact, jobName: withoutAttempt(name), attempt: named };
      const jobName = bare ? name.slice(0, bare.index) + name.slice(bare.index + bare[0].length) : name;
      return { ...artifact, jobName, attempt: attemptAt(artifact) };
    });
  });
}

/** The uploads whose job ran again and uploaded nothing. Those of jobs that a re-run left alone still count. */
export function outdatedAmong<T extends Upload>(uploads: readonly T[], { latest, jobs }: Attempts): T[] {
  const attemptOf = ({ attempt = latest }: Upload) => attempt;
  const hasFresh = uploads.some((upload) => attemptOf(upload) >= latest);
  return uploads.filter((upload) => {
    const isReplaced = uploads.some(
      (other) => other.jobName === upload.jobName && attemptOf(other) > attemptOf(upload),
    );
    if (attemptOf(upload) >= latest || isReplaced) return false;
    const ranAgain = possibleUploaders(upload, jobs).map((job) =>
      jobs.some(({ name, start }) => name === job.name && start > job.end),
    );
    // In doubt, an attempt that uploaded other reports is trusted, and one that uploaded none is not.
    if (ranAgain.length === 0) return !hasFresh;
    return hasFresh ? ranAgain.every(Boolean) : ranAgain.some(Boolean);
  });
}

function possibleUploaders({ createdAt }: Upload, jobs: readonly JobRun[]): JobRun[] {
  const isDuring = ({ start, end }: Period) =>
    createdAt !== undefined && start <= createdAt && createdAt < end + ROUNDING_MS;
  const running = jobs.filter(isDuring);
  const uploading = running.filter(({ steps }) => steps.some((step) => isDuring(step) && /upload/i.test(step.name)));
  return uploading.length > 0 ? uploading : running;
}
