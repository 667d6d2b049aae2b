// The outputs' words for quarantine, owners, repeated tests and the suite's health. Arguments arrive marked up.

import { plural } from '../../text/text.ts';

export const quarantine = {
  name: 'Quarantined',
  count: (tests: number) => `${tests} quarantined`,
  total: (tests: number) => `${plural(tests, 'failure')} quarantined`,
  notBlocked: (tests: number) =>
    `Not blocked: ${tests === 1 ? 'the failure is' : `all ${tests} failures are`} quarantined`,
  holds: (test: string, until: string, reason: string) => `${test} is quarantined until ${until} (${reason}).`,
  blocks: {
    expired: (test: string, until: string) => `The quarantine of ${test} ended on ${until}.`,
    'from-change': (test: string) => `The quarantine of ${test} does not cover a failure that this change causes.`,
    'new-failure': (test: string) => `The quarantine of ${test} does not cover this: it fails in a new way.`,
    'skips-others': (test: string) =>
      `The quarantine of ${test} does not cover this: it kept other tests from running.`,
  },
  added: (subject: string, entries: number) => `This ${subject} quarantines ${plural(entries, 'test')}:`,
  addedByFork: (entries: number) =>
    `This pull request would quarantine ${plural(entries, 'test')}. From a fork, that counts only once it is merged:`,
  entry: (test: string, until: string, reason: string) => `${test}, until ${until}: ${reason}`,
  offer: (file: string) => `It keeps flaking on the base. To unblock merges while it is mended, add to ${file}:`,
};

export const owners = { title: 'Owners', label: 'Owners' };

export const repeated = {
  headline: (tests: number) =>
    `Passed, but ${tests === 1 ? 'a new or edited test' : `${tests} new or edited tests`} failed when repeated`,
  steady: (tests: number) => `${plural(tests, 'new or edited test')} passed every repeat.`,
  flaky: (test: string, failed: number, runs: number) =>
    `${test} is flaky from birth, or leaves data that breaks its next run. It passed in the suite, then failed ${failed} of ${runs} repeats.`,
  failsAlone: (test: string, runs: number) =>
    `${test} passed in the suite, but failed all ${runs} repeats. It may need another test to run first.`,
};

export const baseBreak = {
  brokenBy: (pull: string) => `It came with pull request ${pull}.`,
  firstFailsAfter: (pull: string) => `It first fails after pull request ${pull} was merged.`,
  told: (branch: string) => `This pull request broke ${branch}`,
};

export const health = {
  issueTitle: 'Flaky, failing and quarantined tests',
  heading: (branch: string) => `The suite's health on ${branch}`,
  basis: (runs: number, steady: number) =>
    `From ${plural(runs, 'run')}. Trends go from old to new. A flaky test stays listed for ${steady} runs.`,
  allWell: 'No test is flaky, failing or quarantined.',
  flakiest: 'Flakiest',
  failing: 'Longest failing',
  quarantined: 'Quarantined',
  columns: {
    test: 'Test',
    flaked: 'Flaked',
    failed: 'Failed',
    trend: 'Trend',
    owner: 'Owner',
    cause: 'Cause',
    firstBad: 'First bad commit',
    retries: 'Retries cost',
    until: 'Until',
    reason: 'Reason',
    next: 'Next',
  },
  share: (bad: number, runs: number) => `${bad} of ${runs}`,
  minutes: (minutes: string) => `${minutes} min`,
  states: {
    expired: '**Ended.** Remove or renew it',
    ending: '**Ends soon.** Mend the test, or renew it',
    steady: '**Can be lifted.** The test has been steady',
    holds: 'Mend the test',
  },
};
