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
  appMayBeBroken: 'Something in the app may be broken.',
  testMayBeStale: 'The app may have been changed on purpose, while the test still expects the old version.',
  testMayBeWrong: 'The test itself may have a mistake.',
  dataMayHaveChanged: 'The sample data that the test relies on may have changed.',
  serviceMayBeDown: 'The app, or a service that it needs, may have been down or set up wrongly.',
  fromChange: 'This change caused it.',
  newButSourceUnknown: 'The failure is new, but whether this change caused it is not known.',
  likelySource: (commit: string) => `The likely source is the commit ${commit}.`,
  possibleSource: (commit: string) => `The possible source is the commit ${commit}.`,
  notFromChange: 'This change did not cause it.',
  alreadyFailing: 'This change did not cause it: it was already failing.',
  sourceUnknown: 'Whether this change caused it is not known.',

  testFailed: (test: string, symptom?: string) => `The test ${test} failed${symptom ? `: ${symptom}` : ''}.`,
  leadsToChange: (file: string) => `The failure leads straight to the change in ${file}.`,

  fixOnBase: 'Fix it on the base branch, then merge that in. Nothing here needs to change for it.',
  revertLead: (place: string) =>
    `Revert the hunk at ${place} and run the test: a pass shows that it is the cause. With \`prove\` on, Faultline does this for you.`,
  rerunJob: 'Re-run the job: a pass shows a flake or a passing outage, and the same failure points to the change.',
  fixOtherFailureOnBase:
    'Mend the failure that this test has on the base branch, and merge that in: a failure that remains points to the change.',
  compareTestWithApp: (test: string, app: string) =>
    `The change writes both sides. Compare what the test asks at ${test} with what the app does at ${app}, and correct the one that is wrong.`,
  debugTest: 'Run the test locally, and see what the app does at the step that fails.',
  debugAfterExperiments:
    'The experiments did not find the line. Run the test locally, and see what the app does at the step that fails.',
  fixOrRevert: 'Fix or revert the hunk, then run the test again.',
  revertToConfirm: 'Revert the hunk locally and run the test: a pass confirms it.',
  replace: (from: string, to: string) => `replace ${from} with ${to}`,
  updateForChange: (how?: string) =>
    `If the change is intended, update the test${how ? `: ${how}` : ''}. If not, restore the old behaviour.`,
  updateSnapshots:
    'Look at the difference in the report. If it is intended, update the snapshots on the system that CI uses, and commit them.',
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
