// What a failed attempt showed.
import { plural } from '../../text/text.ts';

const times = (count: number) => (count > 1 ? `${count} times` : 'once');

export const evidence = {
  requestAnswered: (request: string, status: number, body?: string) =>
    `${request} answered ${status}${body ? `: ${body}` : ''}.`,
  requestFailed: (request: string, failure: string) => `${request} failed: ${failure}.`,
  requestUnanswered: (request: string) => `${request} had not been answered when the test gave up.`,
  sentBackToSignIn: (request: string, status: number) =>
    `${request} answered ${status}, yet the test was sent back to sign in.`,
  perhapsOnEveryRun: (requestSentence: string) => `While the page loaded, and perhaps on every run, ${requestSentence}`,
  pageThrew: (error: string) => `The page threw ${error}.`,
  serverThrew: (error: string) => `The server threw ${error}.`,
  overlaySaid: (error: string, place?: string) => `The dev server reported ${error}${place ? ` in ${place}` : ''}.`,
  answeredWithError: (request: string, status: number, error: string) =>
    `${request} answered ${status}, with the error ${error}.`,
  socketSaid: (address: string, error: string) => `The WebSocket ${address} brought the error ${error}.`,
  endedAtSignIn: (heading: string) => `The test ended on a sign-in form, ${heading}.`,
  endedAtErrorPage: (heading: string) => `The test ended on an error page, ${heading}.`,
  alsoFailed: (assertion: string) => `Another assertion failed too: ${assertion}.`,
  alsoDiffered: (subject: string, received: string, expected: string) =>
    `Another assertion failed too: ${subject} got ${received} and expected ${expected}.`,
  alertSaid: (text: string) => `An alert on the page said ${text}.`,
  consoleLogged: (text: string) => `The console logged ${text}.`,
  testGotStatus: (status: number) => `The test got status ${status}.`,
  testSaw: (text: string) => `The test saw ${text}.`,
  statusPassedOn: (status: number, service: string) =>
    `The app passed on a ${status}, which another test got straight from ${service}.`,
  tookTheClick: (element: string) => `${element} took the click.`,
  locatorFound: (element: string) => `The locator found ${element}.`,
  tagged: (tag: string) => `Tagged ${tag}.`,
  tagOverruled: (tag: string) => `Tagged ${tag}, which a direct link to the change overrules.`,
  lastStep: (step: string) => `The last step was ${step}.`,
  screenshots: (count: number) => `The report has ${plural(count, 'screenshot')} of the failure.`,

  failsOnBase: 'The baseline shows the same failure.',
  flakesOnBase: 'In the baseline the test failed in the same way, then passed.',
  differsOnBase: 'The test fails in the baseline too, but in another way, so this failure is new.',
  passesOnBase: 'The test passes in the baseline.',
  stableOnBase: 'The test has passed at once in every recent run of the base branch.',

  passedSomeRepeats: (passed: number, ran: number) => `Passed ${passed} of ${ran} repeats on the same commit.`,
  failedAllRepeats: (ran: number) => `Failed all ${ran} repeats.`,
  failedThenPassed: (failed: number) => `Failed ${times(failed)}, then passed on the same commit.`,
  lastRetrySkipped: (failed: number) => `Failed ${times(failed)}, and its last retry was skipped, so it never passed.`,
  failedAllAttempts: (failed: number) => `Failed ${failed === 2 ? 'both' : `all ${failed}`} attempts.`,
  ranOnce: 'Ran once, so no retry shows whether the failure repeats.',

  massFailure: (tests: number, testsInRun: number) =>
    `${tests} of the run's ${testsInRun} tests fail for this one reason.`,
  stillRunning: (test: string) => `${test} was still running when time ran out.`,
  fileFailed: (file: string) => `The file ${file} failed outside its tests.`,
  filesHit: (count: number) => `This error hit ${plural(count, 'test file')}.`,
  runReported: (error: string) => `The run reported ${error}.`,

  noServerOutput:
    'No error of the web server is known. A `blob` report holds its output, and `server-log` takes it from a file.',
  unreadableAttachments: (names: readonly string[]) =>
    `The report names ${names.join(' and ')}, which could not be read. Upload \`test-results/\` with the report, or use the HTML reporter.`,
  noTrace: (isRetryTraced: boolean) =>
    `No trace of ${isRetryTraced ? 'the failed attempt' : 'this test'}, so its requests and page errors are unknown. Set \`use: { trace: 'retain-on-failure' }\`.`,
};
