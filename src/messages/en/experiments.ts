// What was run again, and what that showed.
import { plural } from '../../text/text.ts';

const SCOPES = {
  test: '',
  file: ' with its file',
  before: ' after the files before it',
  suite: ' with the whole suite',
};
const OUTCOMES = { passed: 'passes', same: 'fails', absent: 'no such test', unresolved: 'unresolved' };

export const experiments = {
  // The account, such as "2 runs. Head: fails; base: passes."
  runs: (count: number, runs: readonly string[]) =>
    `${plural(count, 'run')}. ${runs.join('; ').replace(/^\w/, (letter) => letter.toUpperCase())}.`,
  run: (version: string, scope: keyof typeof SCOPES, outcome: string) => `${version}${SCOPES[scope]}: ${outcome}`,
  runOfOtherTest: (title: string, run: string) => `${title} ${run}`,
  head: 'head',
  base: 'base',
  baseWithNewTests: 'base with the new tests',
  withoutHunk: (place: string) => `without ${place}`,
  withoutHunks: (count: number) => `without ${plural(count, 'hunk')}`,
  outcome: (outcome: keyof typeof OUTCOMES) => OUTCOMES[outcome],
  failureCount: (failures: number, times: number) => `${failures} of ${times} fail`,
  unresolvedBy: (obstacle: string) => `unresolved (${obstacle})`,

  // Why one run showed nothing.
  received: (value: string) => `the test received ${value}`,
  skipped: 'skipped',
  skippedAfter: (error: string) => `skipped after ${error}`,
  passingTestsFail: 'tests that had passed fail there too',
  notEveryTestRan: 'not every test ran',
  noUsableReport: 'no usable report',
  commitNotFetched: 'the commit could not be fetched',
  noWorkingDirectory: 'the working directory does not exist there',
  notDoneAfter: (minutes: number) => `not done after ${minutes} min`,
  setUpFailed: (output: string) => `the set-up failed: ${output}`,
  serverFailed: (output: string) => `the server did not start: ${output}`,
  noReportWritten: (output: string) => `the test command wrote no report: ${output}`,

  // Conclusions.
  revertPasses: (otherHunks: number) =>
    `Reverting this hunk${otherHunks > 0 ? ` and ${otherHunks} more` : ''} makes the test pass.`,
  sameOnBase: 'Run again, the base branch fails in the same way.',
  outageSharedWithBase:
    'Run again, the base branch fails too, but that clears nothing: the service may have been down for both runs.',
  serverSharedWithBase: (host: string) =>
    `Run again, the base branch fails too, but that clears nothing: both runs used the server at ${host}, which may run the change's code. Start it with Playwright's \`webServer\`.`,
  failsOnlyWithChange: 'It fails with the change and not without it.',
  firstFailsAt: (commit: string) => `It fails with the change and not without it, first at ${commit}.`,
  newTestFailsOnBase: 'The test is new, and fails in the same way on the old app.',
  flakesOnBoth: 'It comes and goes on the base branch too.',
  flakesOnlyOnHead: 'It comes and goes with the change, and never failed without it.',
  doesNotRepeat: 'Run again on the same commit, it passed.',
  passesOnSameServer: 'Run again against the same server, it passed.',
  comesAndGoes: 'It comes and goes on the same commit. The runs do not show whether it did before the change.',
  worseOnHead: 'It sometimes fails on the base branch too, but far more often with this change.',
  passesAlone:
    'It passes alone, and was not run after the tests before it, which may have crashed the app or left data.',
  inFirstBadCommit: 'The test first fails at this commit. No revert narrowed it to a hunk.',

  // The first difference between a test's traffic on head and on the base.
  onlyHeadSends: (request: string) => `First difference from the base: only head sends ${request}.`,
  statusDiffers: (request: string, head: number, base: number) =>
    `First difference from the base: ${request} answers ${head}, and ${base} on the base.`,
  fieldDiffers: (side: 'request' | 'response', request: string, field: string, head?: string, base?: string) =>
    `First difference from the base: in the ${side === 'request' ? 'request' : 'answer to'} ${request}, ${field} is ${head ?? 'missing'}, and ${base ?? 'missing'} on the base.`,
  fieldOnOneSide: (side: 'request' | 'response', request: string, field: string, isOnHead: boolean) =>
    `First difference from the base: the ${side === 'request' ? 'request' : 'answer to'} ${request} has ${field} only ${isOnHead ? 'with the change' : 'on the base'}.`,

  // Why there were no more runs, or none.
  failed: (reason: string) => `Experiments could not be run: ${reason}.`,
  newTestsNotRepeated: (why: string) => `The new and edited tests were not repeated: ${why}`,
  newTestsLeftOut: (count: number) => `Of the new and edited tests, ${count} could not be repeated.`,
  needPosixShell: 'Experiments need a POSIX shell, as on Linux, macOS or WSL.',
  overBudget: (minutes: number) =>
    `The experiments used their budget of ${minutes} min, so some causes have fewer runs or none.`,
  remoteServer: (host: string) =>
    `Experiments can only run the tests again: they run against ${host}, which is the same for every commit.`,
  serverAlreadyRunning: (host: string) =>
    `Experiments can only run the tests again: a server that they did not start is running at ${host}. Stop it, and let Playwright's \`webServer\` start the app.`,
  refusedForFork: (event: string) =>
    `No experiments were run: under ${event} a fork's code would run with this repository's secrets. Use \`prove\` under \`pull_request\`.`,
  needCheckout: 'No experiments were run: `prove` needs a checkout with its dependencies installed.',

  // Running `llm-command`.
  llmCommandNotStarted: (reason: string) => `\`llm-command\` did not start: ${reason}.`,
  llmCommandTooSlow: (seconds: number) => `\`llm-command\` did not finish within ${seconds} s. Raise \`llm-timeout\`.`,
  /** With no `code`, a signal ended it. */
  llmCommandFailed: (code?: number, said?: string) =>
    `\`llm-command\` ${code === undefined ? 'was killed' : `exited with ${code}`}${said ? `: ${said}` : ''}. Try it in a shell.`,
};
