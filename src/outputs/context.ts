import type { Language } from '../messages/language.ts';

/** What an output knows of the run beyond the triage document. Whatever is absent is left out. */
export type RunContext = Readonly<{
  /** Such as https://github.com/acme/app. Files and commits are linked under it. */
  repositoryUrl?: string;
  headSha?: string;
  attempt?: number;
  runUrl?: string;
  /** The test runner's own report. */
  reportUrl?: string;
  /** Playwright's HTML report as a page, so that a link can lead to a test. */
  hostedReportUrl?: string;
  /** Faultline's HTML report. */
  triageUrl?: string;
  /** By cluster id: the review suggestion or pull request that offers its fix. */
  fixUrls?: ReadonlyMap<string, string>;
  /** By cluster id, for a push: the number of the pull request whose merge it first fails with. */
  mergedPulls?: ReadonlyMap<string, number>;
  /** What to call the change. The default is "change". */
  subject?: 'pull request' | 'push' | 'change';
  /** Replies to the output are read, so it shows how to correct a verdict. */
  takesCorrections?: boolean;
  /** What the reader should know about the delivery itself, such as a missing permission. Prose, as in the document. */
  notices?: readonly string[];
  /** For an output with no document. A document names its own. */
  language?: Language;
}>;
