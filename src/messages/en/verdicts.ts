// Why a rule gave its verdict.
export const verdicts = {
  authorTag: (tag: string) =>
    `The test's author tagged this failure ${tag}, and no direct link to the change says otherwise.`,
  runnerFailed: 'The error comes from the runner, not from the app or the test.',
  passedOnRepeat: 'Repeated on the same commit, it both passed and failed.',
  newFlakyTest: 'It passed on a retry, but the step that failed is one that this change writes.',
  newlyFlaky: 'It passed on a retry, but it never flaked on the base branch, and it is linked to the change.',
  newlyFlakyOnPath: (file: string) =>
    `It passed on a retry, but it never flaked on the base branch, and the change edits ${file}, which the test runs.`,
  passedOnRetry: 'The same commit failed and then passed.',
  altersTiming: (file: string) =>
    `The change alters timing in ${file}, which the test runs, so it may have added the race.`,
  flakesOnBase: 'On the base branch this test failed in the same way and then passed.',
  outageOrChange: (file: string) =>
    `This looks like an outage, but the change also rewrites logic on that path, in ${file}.`,
  downOrChange:
    'The app or a service that it needs is down, and the change may have stopped it from starting or crashed it.',
  downByItself:
    'The app or a service that it needs is down. No edit looks able to stop it, but that does not rule the change out.',
  serviceDown: 'A service is down or misconfigured.',
  serviceDownUntouched:
    'A service is down or misconfigured, and the change touches neither its address nor its credentials.',
  butPathEdited: (file: string) => `But the change also edits that path, in ${file}.`,
  butPartlyRead: 'But part of the change could not be read.',
  pathUnchanged: 'The change leaves the logic on that path as it was.',
  knownMessage: 'The error message alone says what is wrong.',
  testCodeThrows: "The test's own code threw.",
  staleOnBase: 'The base branch fails in the same way, and what the test looks for is written nowhere in the app.',
  failsOnBase: 'The base branch fails in the same way.',
  changedTest: 'The test code that fails is new or edited.',
  newTestOrNewCode: 'The change writes both this test and code that it runs. Either may be wrong.',
  newTestAppThrows: 'The test is new, and the app failed while it ran.',
  flakesOrChange: (file: string) =>
    `The base branch flakes in the same way, but here every attempt failed, and the change alters ${file}.`,
  changedData: 'The change edits data that the test depends on.',
  statedRename: 'Going by the commit message, the change is deliberate.',
  apparentRename: 'It looks deliberate, but the commit message does not say so.',
  addedStep: 'The change adds something to the page that the test does not know about.',
  reachedChange: 'Nothing points to a cause outside the change, but the failure names nothing that the change edits.',
  failsOtherwiseOnBase:
    'The test fails on the base branch too, though not in quite the same way, and nothing ties the difference to the change.',
  appThrows: 'The app threw an error.',
  appThrowsUnlinked: 'The app threw an error, but nothing ties it to the change.',
  undecided: 'Nothing ties the failure to the change, and nothing clears the change either.',
  reportOnly: 'The report alone does not say why.',
};
