// A cause's summary, root cause and next step.
import { plural } from '../../text/text.ts';

export const diagnoses = {
  errorOutsideTests: 'The test run hit an error outside any test.',
  testsFailed: (count: number) => `${plural(count, 'test')} failed.`,
  testsPassedOnRetry: (count: number) => `${plural(count, 'test')} passed only on a retry.`,
  appIsBroken: 'Something in the app is broken.',
  testIsStale: 'The app was changed, apparently on purpose, and the test still expects the old version.',
  testIsWrong: 'The test itself has a mistake.',
  dataChanged: 'The sample data that the test relies on has changed.',
  testIsFlaky: 'The test fails only some of the time, which can hide a real timing problem.',
  serviceWasDown: 'The app, or a service that it needs, was down or set up wrongly.',
  runnerFailed: 'The machine that runs the tests had a problem.',
  causeUnknown: 'The evidence does not show why.',
  likelySource: (commit: string) => `The likely source is the commit ${commit}.`,
  possibleSource: (commit: string) => `The possible source is the commit ${commit}.`,
  notFromChange: 'This change did not cause it.',
  alreadyFailing: 'This change did not cause it: it was already failing.',
  sourceUnknown: 'Whether this change caused it is not known.',

  testFailed: (test: string, symptom?: string) => `The test ${test} failed${symptom ? `: ${symptom}` : ''}.`,
  leadsToChange: (file: string) => `The failure leads straight to the change in ${file}.`,

  fixOnBase: 'Fix it on the base branch, then merge that in. Nothing here needs to change for it.',
  confirmOnBase: 'Run the test on the base branch: if it passes there, the change caused it.',
  fixOrRevert: 'Fix or revert the hunk, then run the test again.',
  revertToConfirm: 'Revert the hunk locally and run the test: a pass confirms it.',
  replace: (from: string, to: string) => `replace ${from} with ${to}`,
  updateForChange: (how?: string) =>
    `If the change is intended, update the test${how ? `: ${how}` : ''}. If not, restore the old behaviour.`,
  updateForData: (how?: string) =>
    `If the new data is intended, update the test${how ? `: ${how}` : ''}. If not, restore the record.`,
  correctTest: 'Correct the test code.',
  correctTestOrApp: 'Correct the test code. If it is right, the app does not yet do what it asks.',
  repeatToFindRace: 'Run the test with `--repeat-each 20` to find the race.',
  checkFeatureIsOn: 'Check that the feature is turned on where the tests run, then re-run the job.',
  checkSecrets: "Check the job's secrets and variables, then re-run it. Forks get no secrets.",
  checkService: 'Check that the service is up and that CI has its address, then re-run the job.',
  fixRunner: 'Fix the runner, then re-run the job.',
  readServerOutput: "Start the app with this change, and read the server's output.",
  compareWithBase:
    'Run the test on the base branch: the same failure there clears the change, and a pass points to it.',
  readJobLog: "Read the job's log just before this error, and run the suite locally.",
};
