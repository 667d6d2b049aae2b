// A cause in a few words.

export const titles = {
  replaced: (from: string, to: string) => `${from} is now ${to}`,
  runTimedOut: (test: string) => `the whole run ran out of time in ${test}`,
  unreachable: (host: string) => `${host} cannot be reached`,
  pageThrows: (error: string) => `the page throws ${error}`,
  serverThrows: (error: string) => `the server throws ${error}`,
  serviceAnswers: (status: number) => `a service answers ${status}`,
  stoppedAt: (heading: string) => `the page shows ${heading} instead`,
  answersWithError: (request: string, error: string) => `${request} answers with ${error}`,
  screenshotDiffers: 'a screenshot differs from the stored one',
  screenshotOfDiffers: (element: string) => `the screenshot of ${element} differs from the stored one`,
  sessionLost: 'the session is lost after signing in',
  requestAnswers: (request: string, status: number) => `${request} answers ${status}`,
  requestUnanswered: (request: string) => `${request} gets no answer`,

  /** `role` is as the locator has it: an ARIA role, `label` or `placeholder`. */
  element: (name: string, role?: string) => `${role ?? 'text'} ${name}`,
  absent: (element: string) => `${element} is not found`,
  ambiguous: (element: string) => `${element} matches several elements`,
  covered: (element: string) => `${element} is covered by another element`,
  hidden: (element: string) => `${element} stays hidden`,
  disabled: (element: string) => `${element} stays disabled`,
  unexpected: (element: string) => `${element} is not as expected`,

  theCountOf: (element: string) => `the count of ${element}`,
  theStatus: 'the status',
  theAddress: 'the address',
  theTitle: 'the title',
  theValue: 'the value',
  theLength: 'the length',
  is: (subject: string, received: string) => `${subject} is ${received}`,
  fails: (subject: string, assertion: string) => `${subject} fails ${assertion}`,
  isAndFails: (subject: string, received: string, assertion: string) =>
    `${subject} is ${received}, which fails ${assertion}`,
  assertionFails: (code: string) => `${code} fails`,
  hasMore: (subject: string, received: string) => `${subject} has ${received} too`,
  lacks: (subject: string, expected: string) => `${subject} lacks ${expected}`,
  differsInRedactedPart: (subject: string) => `${subject} differs in a redacted part`,
  inAnotherOrder: (subject: string) => `${subject} is in another order`,
  isEmpty: (subject: string, expected: string) => `${subject} is empty, not ${expected}`,
  differs: (subject: string, received: string, expected: string) => `${subject} is ${received}, not ${expected}`,
};
