// What a digest file holds. Digests outlive releases: an optional field may be added, but any other
// change needs a new version, and the old one must still open.

import type { Capture } from '../domain/capture.ts';
import type { Attachment, Attempt, Outcome, Test } from '../domain/run.ts';
import type { Translations } from '../messages/message.ts';
import type { Report } from './report.ts';

export const DIGEST_VERSION = 1;

export type DigestAttempt = Pick<Attempt, 'status' | 'errors' | 'span' | 'sightings' | 'proof'> &
  Partial<Pick<Attempt, 'output' | 'steps' | 'failedSteps'>> &
  Readonly<{
    attachments: readonly Pick<Attachment, 'name' | 'contentType'>[];
    /** An index into the digest's `captures`. */
    capture?: number;
  }>;

/** A row, since most of a digest is tests that passed. 0 and the empty text stand for an unknown line and start. */
export type DigestTest = readonly [
  title: string,
  line: number,
  outcome: Outcome,
  start: string,
  details?: Readonly<{
    labels: readonly string[];
    attempts: readonly DigestAttempt[];
    titleHash?: string;
    reportId?: string;
  }>,
];

export type DigestSuite = Pick<Test, 'file' | 'suite' | 'project'> & Readonly<{ tests: readonly DigestTest[] }>;

/** Reports stay apart, so that they merge with other shards and re-runs exactly as their files would. */
export type DigestReport = Omit<Report, 'tests' | 'testStarts' | 'gaps' | 'warnings'> &
  Readonly<{
    suites: readonly DigestSuite[];
    /** In English. */
    gaps: readonly string[];
    warnings: readonly string[];
    /** In the same order. A digest of an earlier release has none. */
    gapTranslations?: readonly Translations[];
    warningTranslations?: readonly Translations[];
  }>;

export type Digest = Readonly<{
  /** First in the file, where it serves as the format's marker. */
  faultlineDigest: typeof DIGEST_VERSION;
  reports: readonly DigestReport[];
  /** Each only once: the tests of one cause often end on the same page. */
  captures: readonly Capture[];
}>;
