// What is said about each known error. src/patterns/known has the expressions, under the same ids.
type Texts = Readonly<{ title: string; rootCause: string; suggestions: readonly [string, ...string[]] }>;

export const KNOWN = {
  'page-crashed': {
    title: 'the browser crashed',
    rootCause:
      'The browser process behind the page died. On CI that is most often a lack of memory or of shared memory.',
    suggestions: [
      'Re-run the job. If it crashes again, use fewer workers or a larger runner.',
      'In Docker, start the container with `--ipc=host`.',
    ],
  },
  'login-redirect': {
    title: 'the page ended on the sign-in screen',
    rootCause:
      'The test expected another address, but the browser was at the sign-in page: signing in failed or the session was lost.',
    suggestions: ["Check the test account's credentials, and that the saved `storageState` is fresh."],
  },
  'status-unauthorized': {
    title: 'a request was not authorised',
    rootCause: 'A request that should succeed was answered with 401 or 403.',
    suggestions: ['Check that the request carries a valid session or token with the right role.'],
  },
  'strict-mode': {
    title: 'a locator matches several elements',
    rootCause: 'The locator must match one element, and it matches several.',
    suggestions: [
      'If the extra element belongs on the page, narrow the locator with `exact: true`, a parent or `filter()`.',
    ],
  },
  'invalid-selector': {
    title: 'a selector is not valid',
    rootCause: 'The selector cannot be parsed.',
    suggestions: ['Correct the selector, or use `getByRole` or `getByTestId`.'],
  },
  'wrong-element-kind': {
    title: 'the element is of another kind',
    rootCause: 'The locator found an element that does not support this action.',
    suggestions: ['Point the locator at the control itself, or use the action that fits it.'],
  },
  'checkbox-unchanged': {
    title: 'a checkbox did not change',
    rootCause: 'The checkbox was clicked but kept its state.',
    suggestions: ['Check its handler. If it updates later, use `click()` and then `toBeChecked()`.'],
  },
  'click-intercepted': {
    title: 'another element covers the target',
    rootCause: 'The element is there, but another one lies over it and would take the click.',
    suggestions: [
      'Check whether the covering element should be there. If so, close it first or use `page.addLocatorHandler()`.',
    ],
  },
  'option-missing': {
    title: 'an option is missing from a list',
    rootCause: 'The list was found, but it does not have the option that the test chooses.',
    suggestions: ["Compare the option's label and value with the list, and check the data that fills it."],
  },
  'element-detached': {
    title: 'the element was replaced',
    rootCause: 'The element was removed from the page while the test was acting on it.',
    suggestions: ['Use a locator instead of an element handle, and wait for the page to finish rendering.'],
  },
  'element-disabled': {
    title: 'the element stays disabled',
    rootCause: 'The element was found, but it never became enabled or editable.',
    suggestions: ['Check what should enable it: a valid form, loaded data or a right.'],
  },
  'element-hidden': {
    title: 'the element stays hidden',
    rootCause: 'The element is in the page, but it never became visible.',
    suggestions: ['Check what should reveal it, and that the locator does not match a hidden twin.'],
  },
  'element-unstable': {
    title: 'the element keeps moving',
    rootCause: 'The element was found, but it never stopped moving.',
    suggestions: ['Turn off the animation in tests, or wait for it to end.'],
  },
  'element-lingers': {
    title: 'an element does not go away',
    rootCause: 'The test waited for an element to go away, and it stayed.',
    suggestions: ['Check the request or step that should remove it.'],
  },
  'frame-content-missing': {
    title: 'an element in an iframe is not found',
    rootCause: 'The iframe did not load, or it does not hold the element.',
    suggestions: ["Check the iframe's selector and address, and the console for a refusal to embed it."],
  },
  'element-not-found': {
    title: 'an element is not found',
    rootCause: 'The locator matched nothing for as long as the test waited.',
    suggestions: [
      'Compare the locator with the page at the time of the failure: the element is renamed, gone, or was never reached.',
    ],
  },
  'snapshot-missing': {
    title: 'a reference snapshot is missing',
    rootCause: 'There is no stored snapshot for this test, browser and platform.',
    suggestions: ['Run the test with `--update-snapshots` on the same system as CI, and commit the result.'],
  },
  'screenshot-unstable': {
    title: 'the page never holds still for a screenshot',
    rootCause: 'The page kept changing, so no two screenshots in a row were equal.',
    suggestions: ['Hide what moves with `mask` or `stylePath`.'],
  },
  'screenshot-mismatch': {
    title: 'a screenshot differs',
    rootCause: 'The page does not look like the stored screenshot.',
    suggestions: ['Open the image diff in the report. If the new look is intended, run with `--update-snapshots`.'],
  },
  'snapshot-mismatch': {
    title: 'a snapshot differs',
    rootCause: 'The result does not equal the stored snapshot.',
    suggestions: ['Read the difference. If it is intended, update the snapshot.'],
  },
  'text-mismatch': {
    title: 'an element has other text',
    rootCause: 'The element was found, but its text is not what the test expects.',
    suggestions: ['If the new text is intended, update the test. Otherwise follow the value back to where it is made.'],
  },
  'visibility-mismatch': {
    title: 'an element is shown or hidden wrongly',
    rootCause: 'The element is visible where the test expects it hidden, or the reverse.',
    suggestions: ['Check the condition that shows the element, and the step before the assertion.'],
  },
  'count-mismatch': {
    title: 'the number of elements differs',
    rootCause: 'The locator matches more or fewer elements than the test expects.',
    suggestions: ['Check the data behind the list, and whether another test changes it.'],
  },
  'attribute-mismatch': {
    title: 'an element has another attribute',
    rootCause: 'The element was found, but an attribute, class or style is not what the test expects.',
    suggestions: ['If the new markup is intended, update the test.'],
  },
  'control-state-mismatch': {
    title: 'a control is in another state',
    rootCause: 'The control was found, but its value or state is not what the test expects.',
    suggestions: ['Check the step that should have changed the control.'],
  },
  'url-mismatch': {
    title: 'the page is at another address',
    rootCause: 'The browser did not reach the address that the test expects.',
    suggestions: ['Check the action that should navigate, and any redirect or error on the page.'],
  },
  'title-mismatch': {
    title: 'the page has another title',
    rootCause: 'The title of the page is not what the test expects.',
    suggestions: ['Check that the right page loaded. If the new title is intended, update the test.'],
  },
  'mock-calls-mismatch': {
    title: 'a mock was called differently',
    rootCause: 'A mocked function was not called as the test expects.',
    suggestions: ['Compare the recorded calls with the expected ones.'],
  },
  'value-mismatch': {
    title: 'a value differs',
    rootCause: 'A value is not what the test expects.',
    suggestions: ['If the new value is intended, update the test. Otherwise follow it back to where it is made.'],
  },
  'browser-missing': {
    title: 'the browser is not installed',
    rootCause: 'The browser build that this version of Playwright needs is not on the runner.',
    suggestions: [
      'Run `npx playwright install --with-deps` before the tests.',
      'If browsers come from a cache or a Docker image, tie it to the version of `@playwright/test`.',
    ],
  },
  'browser-dependencies': {
    title: 'the runner lacks system libraries',
    rootCause: 'The browser cannot start, because system libraries that it needs are not installed.',
    suggestions: ["Run `npx playwright install-deps`, or use Playwright's Docker image."],
  },
  'no-display': {
    title: 'the runner has no display',
    rootCause: 'A headed browser was started on a machine with no display.',
    suggestions: ['Run headless on CI, or start the tests with `xvfb-run`.'],
  },
  'out-of-memory': {
    title: 'the runner ran out of memory',
    rootCause: 'A process reached its memory limit and was stopped.',
    suggestions: [
      'Use fewer workers or a larger runner, or raise the heap with `NODE_OPTIONS=--max-old-space-size=4096`.',
    ],
  },
  'disk-full': {
    title: 'the runner is out of disk space',
    rootCause: 'A file could not be written, because the disk or a system quota is full.',
    suggestions: [
      "Free space on the runner, or keep less: `trace: 'retain-on-failure'` and `video: 'retain-on-failure'`.",
    ],
  },
  'system-limit': {
    title: 'the runner ran out of files or processes',
    rootCause: 'The operating system refused to open another file or start another process.',
    suggestions: ["Use fewer workers, or raise the runner's `ulimit`."],
  },
  'port-taken': {
    title: 'a port is already taken',
    rootCause: 'A server could not start, because another process on the runner holds its port.',
    suggestions: [
      'Stop the process that holds the port, or give each job its own port.',
      'If an earlier step starts the app on purpose, set `reuseExistingServer: true`.',
    ],
  },
  'browser-launch-timeout': {
    title: 'the browser did not start in time',
    rootCause: 'The browser was started but never became ready. No test code ran.',
    suggestions: ['Re-run the job. If it repeats, set `DEBUG=pw:browser` and check the load on the runner.'],
  },
  'browser-unreachable': {
    title: 'the remote browser cannot be reached',
    rootCause: 'Playwright could not connect to the browser server.',
    suggestions: ['Check that the browser server is up and runs the same version of Playwright.'],
  },
  'browser-launch-failed': {
    title: 'the browser did not start',
    rootCause: 'The browser process ended while it was starting. No test code ran.',
    suggestions: ["Set `DEBUG=pw:browser` to see the browser's own error."],
  },
  'node-too-old': {
    title: 'Node.js is too old',
    rootCause: 'The runner has a version of Node.js that Playwright does not support.',
    suggestions: ['Choose a current version in `actions/setup-node`.'],
  },
  'worker-killed': {
    title: 'the test process was killed',
    rootCause: 'A worker process crashed or was killed by the system, which most often means that memory ran out.',
    suggestions: ['Re-run the job. If it repeats, use fewer workers or a larger runner.'],
  },
  'worker-exited': {
    title: 'the test process ended early',
    rootCause: 'A worker process ended in the middle of a test.',
    suggestions: ['Look for `process.exit` or an uncaught error in the code that the test loads.'],
  },
  'web-server-timeout': {
    title: 'the web server did not come up in time',
    rootCause: 'The `webServer` command ran, but its address never answered.',
    suggestions: [
      "Set `stdout: 'pipe'` on `webServer` and read the server's output in the job log.",
      'Check that `url` has the port that the app listens on, and that `timeout` covers its build.',
    ],
  },
  'web-server-exited': {
    title: 'the web server did not start',
    rootCause: 'The `webServer` command ended before the app answered, so no test ran.',
    suggestions: ["Read the server's output in the job log, or run the `webServer` command yourself."],
  },
  'module-not-found': {
    title: 'a module cannot be found',
    rootCause: 'An import names a file or package that is not there.',
    suggestions: ['Check the path and its letter case, and that the package is in `package.json` and installed.'],
  },
  'module-format': {
    title: 'a module cannot be loaded',
    rootCause: 'A module lacks an export that is imported, or is loaded in the wrong module format.',
    suggestions: ['Check the name of the export, and `type` in `package.json`.'],
  },
  'misplaced-test-call': {
    title: 'Playwright was called outside a test run',
    rootCause:
      'A test was declared where the runner did not expect it, or two versions of `@playwright/test` are installed.',
    suggestions: [
      'Run `npm ls @playwright/test playwright` and keep one version.',
      'Check that the config file imports no spec.',
    ],
  },
  'spec-syntax-error': {
    title: 'a test file has a syntax error',
    rootCause: 'A test file cannot be parsed, so none of its tests ran.',
    suggestions: ['Fix the line that the error names. `npx playwright test --list` checks that every file loads.'],
  },
  'fixture-misused': {
    title: 'a fixture is used wrongly',
    rootCause: 'A test or hook asks for a fixture that does not exist or is not available there.',
    suggestions: ['Import `test` from the file that defines the fixture, and check its name and scope.'],
  },
  'focused-test': {
    title: 'a test was left focused',
    rootCause: 'A test is marked `.only`, which this run forbids.',
    suggestions: ['Remove `.only`.'],
  },
  'invalid-suite': {
    title: 'a test file is laid out wrongly',
    rootCause: 'The runner refused a test file because of how its tests are declared.',
    suggestions: [
      'Change the file as the error says. Each test needs a title of its own, and shared code belongs outside test files.',
    ],
  },
  'no-tests': {
    title: 'no tests were found',
    rootCause: 'No test matched the folders and filters of this run.',
    suggestions: ['Check `testDir`, `testMatch` and the filters on the command line, and any error above this one.'],
  },
  'matcher-misused': {
    title: 'a matcher is used wrongly',
    rootCause: 'The matcher does not exist, or does not take this kind of value.',
    suggestions: ['Pass the locator or page itself to `expect`, and check the name of the matcher.'],
  },
  'address-without-scheme': {
    title: 'an address has no scheme',
    rootCause: 'The test opens an address that does not start with `http://` or `https://`.',
    suggestions: ['Add the scheme, or set `baseURL` and pass a path.'],
  },
  'invalid-url': {
    title: 'an address is not valid',
    rootCause: 'The address is not a full URL. With a path, that means `baseURL` is not set.',
    suggestions: ['Check `baseURL`, and that the variable it comes from is set on CI.'],
  },
  'undefined-argument': {
    title: 'a call got a missing or wrong value',
    rootCause: 'A call was given a value of the wrong type, often from an environment variable that is not set.',
    suggestions: ['Check where the value comes from. Secrets are empty in pull requests from forks.'],
  },
  'unexpected-pass': {
    title: 'a test marked as failing passed',
    rootCause: 'The test is marked as expected to fail, and it passed.',
    suggestions: ['If the bug is fixed, remove `test.fail()`.'],
  },
  'storage-state-missing': {
    title: 'the saved sign-in is missing',
    rootCause: 'The `storageState` file was not written, so the sign-in setup failed or did not run.',
    suggestions: ['Check that the setup project passed and is in `dependencies` of this project.'],
  },
  'token-expired': {
    title: 'a token has expired',
    rootCause: 'A token or session was refused because it is too old.',
    suggestions: ['Sign in during each run instead of keeping a saved state, or renew the secret.'],
  },
  'credentials-refused': {
    title: 'credentials were refused',
    rootCause: 'A service did not accept the credentials that it was given.',
    suggestions: ['Check that the secret is set for this job. Pull requests from forks get none.'],
  },
  'http-unauthorized': {
    title: 'a request was not authorised',
    rootCause: 'The server answered 401 or 403: the session or token is missing, stale or lacks a right.',
    suggestions: ['Check that the request carries a valid session or token with the right role.'],
  },
  'cors-blocked': {
    title: 'a request was blocked by CORS',
    rootCause: "The browser blocked a request to another origin, because the answer does not allow the page's origin.",
    suggestions: ["Check the server's `Access-Control-Allow-*` headers against the origin that the tests use."],
  },
  'connection-refused': {
    title: 'a connection was refused',
    rootCause: 'Nothing listens at the address: the app or a service that it needs is not running there.',
    suggestions: [
      'Check that the server is up before the tests start and stays up, and that the host and port are right.',
    ],
  },
  'host-not-found': {
    title: 'a host name does not resolve',
    rootCause: 'The host name has no address from where the tests run.',
    suggestions: ['Check the name in `baseURL` or the service address, and that the runner can see that network.'],
  },
  'certificate-refused': {
    title: 'a secure connection was refused',
    rootCause: "The server's certificate or TLS setup is not accepted.",
    suggestions: ['Renew the certificate or trust its issuer. For a test server, set `ignoreHTTPSErrors: true`.'],
  },
  'host-unreachable': {
    title: 'a host cannot be reached',
    rootCause: 'No connection to the host or its proxy could be made.',
    suggestions: ['Check that the service is up, and the firewall, VPN or proxy between it and the runner.'],
  },
  'network-lost': {
    title: 'the network went away',
    rootCause: 'The browser was offline, or its network changed during a request.',
    suggestions: [
      'Check whether the test sets `offline`, or whether containers start and stop on the runner during the tests.',
    ],
  },
  'connection-dropped': {
    title: 'the server dropped a connection',
    rootCause:
      'The server closed the connection without a full answer. It crashed, restarted or closed an idle socket.',
    suggestions: ["Read the server's log at the time of the request."],
  },
  'redirect-loop': {
    title: 'a page redirects in a loop',
    rootCause: 'The address keeps redirecting and never gives a page.',
    suggestions: [
      'Follow the redirects in the trace. A sign-in guard that also guards the sign-in page is the usual cause.',
    ],
  },
  'gateway-error': {
    title: 'a service is unavailable',
    rootCause: 'The answer was 502, 503 or 504: the service is down, overloaded or still starting.',
    suggestions: ['Check the health of the service, then re-run the job.'],
  },
  'rate-limited': {
    title: 'a service limits requests',
    rootCause: 'The service refused a request because too many were sent.',
    suggestions: ['Use fewer workers, raise the limit for tests, or mock the service.'],
  },
  'server-error': {
    title: 'the server answered with an error',
    rootCause: 'The server failed while it handled a request.',
    suggestions: ["Read the body of the answer and the server's log."],
  },
  'request-refused': {
    title: 'the server refused a request',
    rootCause: 'The server answered with an error status: the address or the data sent is not what it expects.',
    suggestions: ['Compare the request with the route that should handle it.'],
  },
  'navigation-aborted': {
    title: 'a navigation was aborted',
    rootCause: 'The page did not finish loading: another navigation, a download or the end of the test cut it off.',
    suggestions: ['Await the action before it, and check whether the address is a download.'],
  },
  'not-json': {
    title: 'an answer is not JSON',
    rootCause: 'Text that should be JSON is not. Often an error page came instead of data.',
    suggestions: ['Check the status and body of the answer before parsing it.'],
  },
  'request-failed': {
    title: 'a request failed',
    rootCause: 'A request got no answer.',
    suggestions: ['Find the request in the trace, and check whether a `route` in the test aborts it.'],
  },
  'embedding-refused': {
    title: 'a page may not be shown in an iframe',
    rootCause:
      'The browser refused to show a page in an iframe, because of `X-Frame-Options` or a content security policy.',
    suggestions: [
      "Allow the embedding origin in the framed page's `frame-ancestors`, and the framed origin in `frame-src`.",
    ],
  },
  'csp-blocked': {
    title: 'a resource was blocked by the security policy',
    rootCause: "The page's content security policy does not allow a script, style or connection that it uses.",
    suggestions: ['Add the source to the directive that the message names.'],
  },
  'cross-origin-frame': {
    title: 'a script reached into a frame of another origin',
    rootCause: 'A script tried to read a frame of another origin, which browsers forbid.',
    suggestions: ['Use `frameLocator()` in tests and `postMessage` in the app.'],
  },
  'frame-detached': {
    title: 'an iframe was removed',
    rootCause: 'The iframe was removed or replaced while the test was using it.',
    suggestions: ['Use `frameLocator()`, which finds the iframe again for each action.'],
  },
  'not-a-frame': {
    title: 'the element is not an iframe',
    rootCause: 'The frame locator matches an element that is not an iframe.',
    suggestions: ['Point the frame locator at the `<iframe>` itself.'],
  },
  'context-destroyed': {
    title: 'the page navigated during a script',
    rootCause: 'The page navigated away while the test was running a script in it.',
    suggestions: ['Wait for the navigation with `page.waitForURL()` first, or use a locator.'],
  },
  'navigation-interrupted': {
    title: 'two navigations collided',
    rootCause: 'The page started another navigation before this one finished.',
    suggestions: ['Wait for the redirect of the step before with `page.waitForURL()`.'],
  },
  'assertion-failed': {
    title: 'an assertion failed',
    rootCause: 'A check in the test did not hold.',
    suggestions: ['Compare the expected and the received value in the error.'],
  },
  'response-timeout': {
    title: 'an expected request never came',
    rootCause: 'The test waited for a request or its answer, and none matched.',
    suggestions: [
      'Compare the awaited address with the requests in the trace, and start waiting before the action that sends it.',
    ],
  },
  'event-timeout': {
    title: 'an expected event never came',
    rootCause: 'The test waited for an event such as a download or a popup, and it did not happen.',
    suggestions: ['Start waiting before the action, and check that the action still causes the event.'],
  },
  'network-never-idle': {
    title: 'the network never went idle',
    rootCause: 'The test waited for the network to go quiet, and the page kept sending requests.',
    suggestions: ['Wait for an element instead of `networkidle`.'],
  },
  'url-timeout': {
    title: 'an expected navigation never came',
    rootCause: 'The test waited for the page to reach an address, and it did not.',
    suggestions: ['Check the action that should navigate, and any error on the page.'],
  },
  'navigation-timeout': {
    title: 'a page did not load in time',
    rootCause: 'The page did not finish loading: the server, or something that the page loads, is slow or hangs.',
    suggestions: ['Look in the trace for the request that was still pending.'],
  },
  'api-timeout': {
    title: 'a request got no answer in time',
    rootCause: 'The server took the request but did not answer in time.',
    suggestions: ["Read the server's log for that request."],
  },
  'condition-timeout': {
    title: 'a condition never came true',
    rootCause: 'The test polled a condition until its time ran out.',
    suggestions: ['Check what should make the condition true.'],
  },
  'hook-timeout': {
    title: 'a hook ran out of time',
    rootCause: 'A hook that runs before or after the tests did not finish in time.',
    suggestions: ['Find the step of the hook that hangs. If it is only slow, call `test.setTimeout()` in the hook.'],
  },
  'fixture-timeout': {
    title: 'a fixture ran out of time',
    rootCause: 'A fixture did not finish setting up or tearing down in time.',
    suggestions: ['Find the step of the fixture that hangs. If it is only slow, give it a `timeout` of its own.'],
  },
  'run-timeout': {
    title: 'the whole run ran out of time',
    rootCause: 'The run reached `globalTimeout`, so the remaining tests did not run.',
    suggestions: ['Fix the tests that hang, shard the suite, or raise `globalTimeout`.'],
  },
  'action-timeout': {
    title: 'an action ran out of time',
    rootCause: 'An action did not finish in time.',
    suggestions: ['Read the last line of the call log to see what it was waiting for.'],
  },
  'test-timeout': {
    title: 'the test ran out of time',
    rootCause: 'The test did not finish within its time limit.',
    suggestions: ['Open the trace to see which step took the time.'],
  },
  'target-closed': {
    title: 'the page was closed too early',
    rootCause: 'A call ran after its page was closed. It was not awaited, the test had ended, or the browser died.',
    suggestions: ['Look for a missing `await`, and for an earlier error in the same test.'],
  },
  'route-handled-twice': {
    title: 'a mocked request was answered twice',
    rootCause: 'A route handler answered a request that was already answered.',
    suggestions: ['Call one of `fulfill`, `continue`, `abort` and `fallback`, once.'],
  },
  'file-missing': {
    title: 'a file is missing',
    rootCause: 'A file or program that the code opens is not there.',
    suggestions: [
      'Check that it is committed or built on CI, and that its path does not depend on the working directory.',
    ],
  },
  'permission-denied': {
    title: 'a file cannot be used',
    rootCause: 'The operating system refused access to a file or port.',
    suggestions: ['Check the user that the job runs as, and whether another process holds the file.'],
  },
  'duplicate-record': {
    title: 'a record already exists',
    rootCause:
      'The database refused a record because an equal one exists, often from another test or an earlier attempt.',
    suggestions: ['Give each test and attempt its own data, or reset the database between them.'],
  },
  'missing-value': {
    title: 'code used a value that is missing',
    rootCause: 'Code used a value that is `undefined` or `null`.',
    suggestions: ['Go to the first line of the stack that is yours, and follow the value back.'],
  },
  'missing-name': {
    title: 'code used a name that does not exist',
    rootCause: 'Code used a variable or function that does not exist there.',
    suggestions: [
      'Check for a rename or a missing import. Code inside `page.evaluate()` cannot see variables of the test.',
    ],
  },
  'syntax-error': {
    title: 'a file has a syntax error',
    rootCause: 'A file cannot be parsed.',
    suggestions: ['Fix the line that the error names.'],
  },
} satisfies Record<string, Texts>;

export type KnownId = keyof typeof KNOWN;

export const patterns = {
  title: (id: KnownId) => KNOWN[id].title,
  rootCause: (id: KnownId) => KNOWN[id].rootCause,
  suggestion: (id: KnownId, index: number) => KNOWN[id].suggestions[index] ?? '',
  matchesConfig: (id: string) => `The error matches the pattern ${id} of the config file.`,
};
