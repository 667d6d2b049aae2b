// Messages that the recorder cannot provoke: older Playwright, Firefox and WebKit, Jest, and broken machines.
// These are written out around the fixed wording of each tool, not recorded.
const oldLog = (error: string, ...lines: string[]) =>
  [error, `${'='.repeat(27)} logs ${'='.repeat(27)}`, ...lines, '='.repeat(60)].join('\n');

const navigation = (error: string) =>
  `Error: page.goto: ${error}\nCall log:\n  - navigating to "https://app.test/", waiting until "load"`;

export const wordings: Record<string, string[]> = {
  'page-crashed': [
    'page.goto: Navigation failed because page crashed!',
    'Error: locator.click: Target crashed ',
    navigation('Page crashed'),
  ],
  'browser-missing': [
    "Error: browserType.launch: Chromium distribution 'msedge' is not found at /opt/microsoft/msedge/msedge",
  ],
  'browser-dependencies': [
    'browserType.launch: \n║ Host system is missing dependencies to run browsers. ║',
    'browserType.launch: Target page, context or browser has been closed\n[err] chrome: error while loading shared libraries: libnss3.so',
  ],
  'browser-launch-failed': [
    'browserType.launch: Browser closed.',
    'browserType.launchPersistentContext: Failed to launch: Error: spawn chrome EACCES',
  ],
  'node-too-old': ['You are running Node.js 16.20.2.\nPlaywright requires Node.js 20 or higher.'],
  'worker-exited': ['Jest worker encountered 4 child process exceptions, exceeding retry limit'],
  'module-not-found': [
    "Cannot find module './dates' from 'src/due.test.js'",
    'Error: Failed to resolve import "./dates" from "src/due.test.ts". Does the file exist?',
  ],
  'module-format': [
    'SyntaxError: Cannot use import statement outside a module',
    'Error: [vitest] No "due" export is defined on the "./dates" mock.',
  ],
  'unexpected-pass': ['Expected to fail, but passed.'],
  'invalid-url': [
    'page.goto: Protocol error (Page.navigate): Cannot navigate to invalid URL\nCall log:\n  - navigating to "undefined/home", waiting until "load"',
    'page.goto: Protocol error (Page.navigate): Invalid url: "/home"',
  ],
  'login-redirect': [
    'Error: Timed out 5000ms waiting for expect(locator).toHaveURL(expected)\n\nLocator: locator(\':root\')\nExpected pattern: /account/\nReceived string:  "https://app.test/sign-in?next=%2Faccount"',
  ],
  'token-expired': ['TokenExpiredError: jwt expired', 'Error: refresh failed: {"error":"invalid_grant"}'],
  'credentials-refused': [
    navigation('net::ERR_INVALID_AUTH_CREDENTIALS at https://app.test/'),
    'JsonWebTokenError: invalid signature',
  ],
  'http-unauthorized': ['AxiosError: Request failed with status code 401'],
  'element-not-found': [
    oldLog('page.click: Timeout 30000ms exceeded.', 'waiting for selector "text=Renew"'),
    oldLog('locator.click: Target closed', "waiting for getByText('Renew')"),
    "Error: Timed out 5000ms waiting for expect(locator).toBeVisible()\n\nLocator: getByText('Renewed')\nExpected: visible\nReceived: <element(s) not found>",
    'Error: expect(received).toHaveText(expected)\n\nExpected string: "Due"\nReceived string: ""\nCall log:\n  - expect.toHaveText with timeout 5000ms\n  - waiting for selector "h1"',
    'TestingLibraryElementError: Unable to find an element with the text: Renewed.',
  ],
  'element-hidden': [
    oldLog(
      'page.click: Timeout 30000ms exceeded.',
      'waiting for selector "a"',
      '  selector resolved to hidden <a>Renew</a>',
      '    element is not visible - waiting...',
    ),
  ],
  'text-mismatch': [
    'Error: Timed out 5000ms waiting for expect(received).toHaveText(expected)\n\nExpected string: "Due"\nReceived string: "Late"\nCall log:\n  - waiting for locator(\'h1\')\n  -   locator resolved to <h1>Late</h1>',
  ],
  'screenshot-mismatch': [
    'Error: Screenshot comparison failed:\n\n  Expected an image 1280px by 720px, received 1280px by 900px.',
  ],
  'snapshot-mismatch': ['Error: expect(received).toMatchSnapshot()\n\nSnapshot name: `due dates 1`'],
  'mock-calls-mismatch': ['Error: expect(jest.fn()).toHaveBeenCalledWith(...expected)'],
  'cors-blocked': [
    'Cross-Origin Request Blocked: The Same Origin Policy disallows reading the remote resource at https://api.test/. Status code: 200.',
    'Origin https://app.test is not allowed by Access-Control-Allow-Origin. Status code: 200',
  ],
  'connection-refused': [
    navigation('NS_ERROR_CONNECTION_REFUSED'),
    navigation('Could not connect to the server.'),
    navigation("Couldn't connect to server"),
    navigation('Could not connect to localhost: Connection refused'),
  ],
  'host-not-found': [
    navigation('NS_ERROR_UNKNOWN_HOST'),
    navigation('Error resolving “app.test”: Name or service not known'),
    navigation('A server with the specified hostname could not be found.'),
    'Error: apiRequestContext.get: getaddrinfo EAI_AGAIN api.test',
  ],
  'certificate-refused': [
    navigation('net::ERR_CERT_AUTHORITY_INVALID at https://app.test/'),
    navigation('SEC_ERROR_UNKNOWN_ISSUER'),
    navigation('Unacceptable TLS certificate'),
    'Error: apiRequestContext.get: self-signed certificate in certificate chain',
  ],
  'host-unreachable': [
    navigation('NS_ERROR_NET_TIMEOUT'),
    'Error: apiRequestContext.get: connect ETIMEDOUT 192.0.2.1:443',
  ],
  'connection-dropped': [navigation('NS_ERROR_NET_RESET'), navigation('The network connection was lost.')],
  'gateway-error': ['Error: seeding returned 503\n\nexpect(received).toBeTruthy()\n\nReceived: false'],
  'navigation-aborted': [navigation('NS_BINDING_ABORTED'), navigation('net::ERR_ABORTED; maybe frame was detached?')],
  'navigation-interrupted': [
    navigation('Navigation to "https://app.test/" is interrupted by another navigation to "https://app.test/a"'),
  ],
  'navigation-timeout': [
    oldLog('page.goto: Timeout 30000ms exceeded.', 'navigating to "https://app.test/", waiting until "load"'),
  ],
  'condition-timeout': ['Error: Timeout 5000ms exceeded while waiting on the predicate'],
  'fixture-timeout': ['Test finished within timeout of 30000ms, but tearing down "context" ran out of time.'],
  'hook-timeout': ['Error: Hook timed out in 10000ms.', 'thrown: "Exceeded timeout of 5000 ms for a hook.'],
  'test-timeout': [
    'Timeout of 30000ms exceeded.',
    'Error: Test timed out in 5000ms.',
    'thrown: "Exceeded timeout of 5000 ms for a test.',
  ],
  'target-closed': [
    "Error: locator.click: Target page, context or browser has been closed\nCall log:\n  - waiting for getByText('Renew')",
  ],
  'duplicate-record': ['error: duplicate key value violates unique constraint "members_email_key"'],
  'missing-value': [
    "TypeError: undefined is not an object (evaluating 'loan.due')",
    'TypeError: can\'t access property "due", loan is undefined',
  ],
};
