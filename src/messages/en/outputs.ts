// The outputs' own words. Arguments arrive already marked up and escaped for their output.

import { plural } from '../../text/text.ts';
import { notes } from './notes.ts';
import * as upkeep from './upkeep.ts';

const share = (part: number, whole: number): string => {
  if (part < whole) return `${part} of ${whole} causes`;
  return whole === 1 ? 'the failure' : whole === 2 ? 'both causes' : `all ${whole} causes`;
};

const headline = {
  needsFix: 'Needs a fix',
  needsLook: 'Needs a look',
  noTestRan: 'No test ran',
  onlyOnRetry: 'Passed only on retry',
  comesFrom: (part: number, whole: number, subject: string, isLinked: boolean) =>
    `${share(part, whole)} ${isLinked ? '' : 'probably '}${part === 1 ? 'comes' : 'come'} from this ${subject}`,
  moreMay: (count: number) => `, and ${count} more may`,
  mayComeFrom: (part: number, whole: number, subject: string, isNew: boolean) =>
    `${share(part, whole)} ${isNew ? `${part === 1 ? 'is' : 'are'} new, and ` : ''}may come from this ${subject}`,
  nothingToCompare: (causes: number) => `${plural(causes, 'cause')}, with no change to compare`,
  untested: (subject: string) => `No test ran, so this ${subject} is untested`,
  incompleteButCleared: (subject: string) =>
    `Incomplete run: what failed is not from this ${subject}, but results are missing`,
  incomplete: 'Incomplete run: nothing failed, but results are missing',
  notThis: (subject: string) => `Not this ${subject}`,
  baseFails: 'the base branch fails in the same way',
  advice: {
    environment: 'check the environment, then re-run',
    infrastructure: 'check the CI runner, then re-run',
    data: 'check the test data',
    flake: 'the failures are flaky, so re-run',
  },
  elsewhere: (causes: number) => `${share(causes, causes)} ${causes === 1 ? 'lies' : 'lie'} elsewhere`,
  runFailed: 'the run failed',
  testsFailed: (tests: number) => `${plural(tests, 'test')} failed`,
  runHadErrors: 'The run failed outside the tests',
  neededRetry: (tests: number) => `Passed, but ${plural(tests, 'test')} needed a retry`,
  retryNotAllowed: (tests: number) =>
    `Failed: ${plural(tests, 'test')} needed a retry, and this run allows no flaky test`,
  nothingToRun: 'No tests to run',
  allClear: (tests: number) => `All clear: ${plural(tests, 'test')} passed`,
  couldNotTriage: 'The run could not be triaged',
  noTriage: 'No triage: the result of this run is unknown',
};

const run = {
  errors: (count: number) => `${plural(count, 'error')} outside the tests`,
  outcomes: { failed: 'failed', flaky: 'flaky', passed: 'passed', skipped: 'skipped' },
  outcome: (count: number, outcome: string) => `${count} ${outcome}`,
  shards: (found: number, total: number) => `${found} of ${total} shards`,
  attempt: (attempt: number) => `attempt ${attempt}`,
  links: {
    triage: 'full triage',
    report: 'report',
    run: 'run',
    runAndReport: 'run and report',
    cause: 'This cause in full',
    test: "The test and its trace in Playwright's report",
  },
  suite: (tag: string) => `Suite ${tag}`,
  moreCauses: (count: number) => plural(count, 'more cause'),
  flakyTests: (count: number) => `<b>${plural(count, 'flaky test')}</b> passed on retry, which can hide a real race`,
  detailsOf: (causes: number) => `the details of ${plural(causes, 'cause')}`,
  causesWith: (causes: number, tests: number) => `${plural(causes, 'cause')} with ${plural(tests, 'test')}`,
  leftOut: (parts: readonly string[]) => `Left out to fit: ${parts.join(', and ')}.`,
  documentHasAll: 'The triage document has everything (the `triage-path` output, or `--format json`).',
  jsonHasAll: '--format json has every cause in full.',
};

const cause = {
  verdicts: {
    regression: 'Regression',
    drift: 'Stale test',
    'test-bug': 'Test bug',
    data: 'Test data',
    flake: 'Flaky',
    environment: 'Environment',
    infrastructure: 'CI runner',
    unknown: 'Undecided',
  },
  alreadyFailing: 'Already failing',
  unrelated: 'Unrelated failure',
  staleIfIntended: 'Stale test, if the change is intended',
  probably: (verdict: string) => `${verdict}, probably`,
  grades: { confirmed: 'Confirmed cause', likely: 'Likely cause', possible: 'Possible cause' },
  undecidedBut: {
    regression: 'Undecided, perhaps a regression',
    drift: 'Undecided, perhaps a stale test',
    'test-bug': 'Undecided, perhaps a test bug',
    data: 'Undecided, perhaps test data',
  },
  perhaps: 'perhaps',
  wholeRun: 'whole run',
  ownership: (fromChange: boolean | null, subject: string) =>
    `${fromChange === null ? 'May be from' : fromChange ? 'From' : 'Not from'} this ${subject}.`,
  probablyFrom: (subject: string) => `Probably from this ${subject}.`,
  isNew: 'New since the last push.',
  failsOnBase: 'The base branch shows the same failure.',
  passesOnBase: (tests: number) =>
    `${tests === 1 ? 'The test passes' : 'The first of these tests passes'} on the base branch.`,
  mayBeRace: 'A flaky test can be a real race in the app.',
  inCommit: (place: string, commit: string) => `${place} in ${commit}`,
  lastChanged: (file: string, commit: string) => `${file} last changed in ${commit}.`,
  forContext: (sentence: string) => `For context, ${sentence}`,
  passedOnRetry: 'passed on retry',
  noMessage: 'The report has no error message.',
  details: (tests: number) =>
    tests === 0 ? 'Evidence and error' : `Evidence, error and the ${tests === 1 ? 'test' : `${tests} tests`}`,
  at: (place: string) => `at ${place}`,
  deciders: { experiment: 'an experiment', person: 'a person', model: 'a model' },
  rule: (name: string) => `rule ${name}`,
  decidedBy: (who: string, confidence?: string) =>
    `Decided by ${who}${confidence ? `, with ${confidence} confidence` : ''}.`,
  see: (links: readonly string[]) => `See ${links.join(', ')}.`,
  wrong: 'Wrong?',
  howToCorrect: (command: string, verdicts: string) =>
    `With write access, comment ${command} and re-run the job. Verdicts: ${verdicts}.`,
};

/** A lead is a place to look, never an accusation. */
const leads = {
  first: 'Where to look first',
  others: 'Other places to look',
  one: 'A place to look',
  lookAt: 'look at',
  sides: { app: "The app's side", test: "The test's side" },
};

const fix = {
  intro: 'If this change was intended, this patch updates the test.',
  verified: 'Verified: with it applied, the tests were run and passed.',
  unverified: 'Not verified by a passing run.',
  howToApply: "Save it to a file and `git apply` it at the repository's root.",
  notShown: (field: string) =>
    `It cannot be shown whole here: take it from ${field} in the triage document (the \`triage-path\` output, or \`--format json\`).`,
  offered: 'Apply it on GitHub',
  exists: 'If this change was intended, Faultline has a patch for the test.',
  lines: (count: number) => `The patch, ${plural(count, 'line')}`,
};

/** A patch that is offered on GitHub. */
const offer = {
  title: (pull: number) => `Update the stale tests of #${pull}`,
  review: 'Commit the suggestions to take it. If the change was a mistake, fix the app instead.',
  pullRequest: (pull: number) =>
    `Merge this to add it to #${pull}. If the change was a mistake, close this and fix the app. It is not offered again.`,
};

const model = {
  verdict: (verdict: string) => `${verdict}, says a model`,
  account: "A model's reading",
  next: 'Next, says a model',
  alsoTry: 'Also try, says a model',
  suggests: 'A model suggests',
  summary: "In a model's words",
  needsReview: "The model's answer has low confidence: a person should review it.",
  fellBack: 'The model gave no usable answer, so this is what the rules say.',
  cutShort: 'The model reached its limit of rounds.',
  proposal: (file: string, verified = false) =>
    `A model's proposal for ${file}, ${verified ? 'verified: with its whole patch applied, the tests passed' : 'not verified'}.`,
  usage: (name: string, calls: number, input: number, output: number, cached: number) =>
    `Model ${name}: ${plural(calls, 'call')}` +
    `${input + output > 0 ? `, ${input} tokens in and ${output} out` : ''}` +
    `${cached > 0 ? `, ${plural(cached, 'cause')} answered from the cache` : ''}.`,
};

const history = {
  base: 'base',
  failingSince: (commit: string | undefined, day: string, runs: number, atLeast: boolean) => {
    const span = `${day}, ${plural(runs, 'run')}`;
    return `It has failed there since${atLeast ? ' at least' : ''} ${commit ? `${commit} (${span})` : span}.`;
  },
  flakeRecord: (isOneOfSeveral: boolean, flaky: number, runs: number, rate: string) => {
    const subject = isOneOfSeveral ? 'The first of these tests' : 'The test';
    const span = `${runs === 1 ? 'its one recorded run' : `its last ${runs} runs`} on the base branch`;
    if (flaky === 0) return `${subject} did not flake in ${span}.`;
    return `${subject} flaked in ${runs === 1 ? '' : `${flaky} of `}${span} (${rate}).`;
  },
  flakeRate: (rate: string, runs: number) => `${rate} flaky in ${plural(runs, 'run')}`,
  alike: (similarity: string) => `${similarity} alike`,
  labelledBy: {
    tag: "by its author's tag",
    rerun: 'passed on a re-run',
    experiment: 'by an experiment',
    person: 'said a person',
  },
  fixedLater: 'fixed by a later commit',
  notResolved: 'not resolved',
  sinceLastPush: (added: number, fixed: number) =>
    `${[added && `${added} new`, fixed && `${fixed} fixed`].filter(Boolean).join(' and ')} ` +
    `${added + fixed === 1 ? 'cause' : 'causes'} since the last push`,
  fixed: 'Fixed since the last push',
};

const titles = {
  next: 'Next',
  experiments: 'Experiments',
  missing: 'Missing evidence',
  summary: 'In plain words',
  evidence: 'Evidence',
  error: 'Error',
  otherSuspects: 'Other suspects',
  alsoTry: 'Also try',
  similar: 'Similar past failures',
};

/** For the terminal's gutter: at most eight columns. */
const labels = {
  gap: 'Gap',
  note: 'Note',
  fixed: 'Fixed',
  seen: 'Seen',
  suspect: 'Suspect',
  lead: 'Look at',
  tried: 'Tried',
  context: 'Context',
  error: 'Error',
  missing: 'Missing',
  tests: 'Tests',
  similar: 'Similar',
  next: 'Next',
  patch: 'Patch',
  model: 'Model',
};

/** What the document's prose says when an output need not say it again. */
const alreadySaid = { race: /\breal race\b/, baseBranch: /base branch/, noTestsRan: notes.noTestsRan };

export const ENGLISH = {
  headline,
  run,
  cause,
  leads,
  fix,
  offer,
  model,
  history,
  titles,
  labels,
  alreadySaid,
  ...upkeep,
  colon: ':',
  comma: ', ',
  semicolon: '; ',
  stop: '.',
  explained: (lead: string, text: string) => `${lead}: ${text}`,
  tests: (count: number) => plural(count, 'test'),
  andMore: (count: number) => `and ${count} more`,
  andMoreSentence: (count: number) => `And ${count} more.`,
};

export type Phrasebook = typeof ENGLISH;
