import type { Outcome } from '../domain/run.ts';
import type { Signed } from '../domain/signature.ts';
import type { Label, Verdict } from '../domain/verdict.ts';
import type { Translations } from '../messages/message.ts';

/** What a failure looked like, ids and times aside: hashed tokens and their weights. */
export type Traits = Readonly<Record<string, number>>;

/** `title` is English. Records of earlier releases have it in no other language. */
export type PastCause = Readonly<{ id: string; title: string; titles?: Translations; traits: Traits; label?: Label }>;

/** The tests of one run that failed in one way, as positions in `History.tests`. */
export type PastFailure = Signed &
  Readonly<{
    cause?: string;
    tests: readonly number[];
    /** What the retries of one of them took, on average. Absent with no retry, and in records of the first release. */
    retrySeconds?: number;
  }>;

export type PastRun = Readonly<{
  id: string;
  /** ISO 8601, in UTC. */
  at: string;
  /** Absent when it is not known what code was tested. */
  commit?: string;
  /** Names the change that was tested. Absent for a run of the base branch. */
  change?: string;
  /** One of `RESULT_MARKS` for each of `History.tests`. Tests past its end did not run. */
  results: string;
  failures: readonly PastFailure[];
  /** The most urgent ones. */
  causes: readonly PastCause[];
}>;

/** A cause that a person ruled on, in a pull request that has been merged. */
export type KeptCorrection = PastCause & Readonly<{ label: Label; at: string; pullRequest: number }>;

/** A model's checked reply, which history keeps but never reads: it is no evidence. */
export type CachedReply = Readonly<{ key: string; at: string; reply: string }>;

export type History = Readonly<{
  /** Redacted test keys. */
  tests: readonly string[];
  /** Oldest first. */
  runs: readonly PastRun[];
  corrections: readonly KeptCorrection[];
  /** Ids of the artifacts whose records this one includes, so that a reader can tell which others it still needs. */
  includes: readonly number[];
  /** Oldest first. */
  replies?: readonly CachedReply[];
}>;

/** A person's ruling on a cluster. */
export type Correction = Readonly<{ cluster: string; verdict: Verdict; author: string }>;

/** A commit and its first parents, newest first. */
export type Lineage = readonly string[];

export const NO_HISTORY: History = { tests: [], runs: [], corrections: [], includes: [] };

export const RESULT_MARKS: Readonly<Record<Outcome, string>> = { passed: '.', failed: 'x', flaky: '~', skipped: ' ' };

/** Stands in `History.tests` for the run as a whole, which fails by an error outside any test. */
export const WHOLE_RUN = '';

/** docs/history.md states these. */
export const HISTORY_LIMITS = {
  baseRuns: 100,
  changeRuns: 30,
  days: 90,
  causesPerRun: 50,
  corrections: 500,
  cachedReplies: 100,
  cachedReplyDays: 7,
  cachedReplyCharacters: 32_000,
  storedBytes: 5_000_000,
  unpackedBytes: 256 * 1024 * 1024,
} as const;

/** Starts the name of every artifact and file that holds a record. */
export const RECORD_PREFIX = 'faultline-history';
