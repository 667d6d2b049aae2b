// Several jobs can share a comment and a check run. This decides whose result still stands.

import { hasFailure, type Test, testKey } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { compareText } from '../text/text.ts';

/** Worst first. */
export const CONCLUSIONS = ['failure', 'neutral', 'success'] as const;
const SAMPLED_TESTS = 4;
const HASH_LENGTH = 8;

/** One execution of the step. */
export type Origin = Readonly<{
  run: number;
  attempt: number;
  /** The tests ran for a push, so on head alone and not on its merge with the base. */
  push: boolean;
  /** A hash of the workflow, job, matrix values and step. The calls of one reusable workflow share it. */
  job: string;
  /** A hash of the inputs that say where the reports are. */
  source: string;
  /** How many files were read from the run's artifacts, which all its jobs see. */
  artifactFiles: number;
}>;

export type JobResult = Origin &
  Readonly<{
    id: string;
    /** The job's name, for people. */
    name: string;
    conclusion: (typeof CONCLUSIONS)[number];
    title: string;
    /** Hashes of a few tests that failed or, with none, that passed. Only a result that ran them replaces this one. */
    sample: readonly string[];
    /** Markdown. Empty where it was not kept. */
    text: string;
  }>;

/** The results for one commit. Copies join in any order, since a result that was replaced is remembered as such. */
export type Standing = Readonly<{ results: readonly JobResult[]; replaced: readonly string[] }>;

const hashOf = (test: Test) => shortHash(testKey(test), HASH_LENGTH);
const wasRun = ({ outcome }: Test) => outcome !== 'skipped';
const rankOf = ({ conclusion }: JobResult) => CONCLUSIONS.indexOf(conclusion);
const worstFirst = (a: JobResult, b: JobResult) =>
  rankOf(a) - rankOf(b) ||
  Number(a.push) - Number(b.push) ||
  b.run - a.run ||
  b.attempt - a.attempt ||
  compareText(a.name + a.id, b.name + b.id);

function sampleOf(tests: readonly Test[]): string[] {
  const failing = [...tests.filter(({ outcome }) => outcome === 'failed'), ...tests.filter(hasFailure)];
  return [...new Set((failing.length > 0 ? failing : tests.filter(wasRun)).slice(0, SAMPLED_TESTS).map(hashOf))];
}

/** A run's artifacts only grow within an attempt, so whoever read as many files read the other's too. */
const readsAllOf = (next: Origin, earlier: Origin): boolean =>
  next.run === earlier.run &&
  next.source === earlier.source &&
  Math.min(next.artifactFiles, earlier.artifactFiles) > 0 &&
  (next.attempt - earlier.attempt || next.artifactFiles - earlier.artifactFiles) >= 0;

/** A job runs once in an attempt, so a result of the same attempt is another job's, however alike. */
function runsAgain(next: Origin, earlier: Origin): boolean {
  if (next.job !== earlier.job || (next.push && !earlier.push)) return false;
  return next.run === earlier.run ? next.attempt > earlier.attempt : next.run > earlier.run || next.attempt > 1;
}

function replacedBy(next: Origin, tests: readonly Test[], results: readonly JobResult[]): JobResult[] {
  const related = results.filter((earlier) => readsAllOf(next, earlier) || runsAgain(next, earlier));
  const ran = new Set(related.length > 0 ? tests.filter(wasRun).map(hashOf) : []);
  const covered = related.filter(({ sample }) => sample.every((test) => ran.has(test)));

  const again = covered.filter((earlier) => runsAgain(next, earlier));
  // A path can hold the attempt's number, so another source counts too, but only for want of the same one.
  const sameSource = again.filter(({ source }) => source === next.source);
  const byAttempt = groupBy(sameSource.length > 0 ? sameSource : again, ({ run, attempt }) => `${run}.${attempt}`);
  // Of jobs that look alike, one is being run again, and "Re-run failed jobs" takes the worst.
  return [
    ...covered.filter((earlier) => readsAllOf(next, earlier)),
    ...[...byAttempt.values()].map(([worst]) => worst),
  ];
}

export function join(...copies: readonly Standing[]): Standing {
  const replaced = new Set(copies.flatMap((copy) => copy.replaced));
  const versions = groupBy(
    copies.flatMap(({ results }) => results).filter(({ id }) => !replaced.has(id)),
    ({ id }) => id,
  );
  // A copy may have had to shorten a text.
  const results = [...versions.values()].map((all) => all.reduce((a, b) => (b.text.length > a.text.length ? b : a)));
  return { results: results.sort(worstFirst), replaced: [...replaced].sort() };
}

/** `first` is the step's own result from before its experiments, and `shards` those whose digests it read. */
export type Successions = Readonly<{ first?: string; shards?: readonly string[] }>;

/** Adds what a step found in these tests, in place of the results that it is shown to outdate. */
export function addResult(
  before: Standing,
  found: Omit<JobResult, 'id' | 'sample' | 'text'>,
  tests: readonly Test[],
  id: string,
  { first, shards = [] }: Successions = {},
): Standing {
  // The first result has replaced what this one would.
  const outdated = before.results.some((result) => result.id === first) ? [] : replacedBy(found, tests, before.results);
  const result = { ...found, id, sample: sampleOf(tests), text: '' };
  const replaced = [...outdated.map((earlier) => earlier.id), ...shards, ...(first ? [first] : [])];
  return join(before, { results: [result], replaced });
}

/** The same findings, from one job in two runs of a commit, or from two jobs that read the same artifacts. */
const repeats = (a: JobResult, b: JobResult): boolean =>
  (a.run === b.run ? readsAllOf(a, b) && readsAllOf(b, a) : a.job === b.job && a.source === b.source) &&
  a.title === b.title &&
  a.sample.join() === b.sample.join();

/** The results with something to say, worst first. Only when there is none, one that passed: `ownId`, if it stands. */
export function shownOf({ results }: Standing, ownId?: string): JobResult[] {
  const findings = results.filter(
    (result, index) => result.conclusion !== 'success' && !results.slice(0, index).some((one) => repeats(one, result)),
  );
  const own = results.find(({ id }) => id === ownId);
  return findings.length > 0 ? findings : own ? [own] : results.slice(0, 1);
}

/** Whether a reader would learn the same from both. One all-clear is as good as another. */
export function saySame(a: Standing, b: Standing): boolean {
  const gist = (standing: Standing) =>
    shownOf(standing)
      .map(({ id, conclusion }) => (conclusion === 'success' ? conclusion : id))
      .join();
  return gist(a) === gist(b);
}
