import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

/** The suite cannot be loaded or started, or a test misuses the runner. */
export const suiteErrors: readonly Pattern[] = [
  {
    id: 'web-server-timeout',
    category: 'timeout',
    match: /Timed out waiting \d+ms from config\.webServer/,
    title: 'the web server did not come up in time',
    rootCause: 'The `webServer` command ran, but its address never answered.',
    suggestions: [
      "Set `stdout: 'pipe'` on `webServer` and read the server's output in the job log.",
      'Check that `url` has the port that the app listens on, and that `timeout` covers its build.',
    ],
    links: docs('test-webserver#adding-a-server-timeout'),
  },
  {
    id: 'web-server-exited',
    category: 'unknown',
    match: /Process from config\.webServer (?:was not able to start|exited early)/,
    title: 'the web server did not start',
    rootCause: 'The `webServer` command ended before the app answered, so no test ran.',
    suggestions: ["Read the server's output in the job log, or run the `webServer` command yourself."],
    links: docs('test-webserver#configuring-a-web-server'),
  },
  {
    id: 'module-not-found',
    category: 'unknown',
    match:
      /Cannot find (?:module|package) |ERR_MODULE_NOT_FOUND|Failed to (?:resolve import|load url) |Module not found: |ERR_PACKAGE_PATH_NOT_EXPORTED|ERR_UNSUPPORTED_DIR_IMPORT|Directory import .{1,300} is not supported/,
    title: 'a module cannot be found',
    rootCause: 'An import names a file or package that is not there.',
    suggestions: ['Check the path and its letter case, and that the package is in `package.json` and installed.'],
    links: docs('test-typescript#tsconfig-path-mapping'),
  },
  {
    id: 'module-format',
    category: 'unknown',
    match:
      /ERR_REQUIRE_ESM|require\(\) of ES Module|Cannot use import statement outside a module|is not defined in ES module scope|does not provide an export named|export is defined on the "|Unknown file extension "|Jest encountered an unexpected token|Cannot use .import\.meta. outside/,
    title: 'a module cannot be loaded',
    rootCause: 'A module lacks an export that is imported, or is loaded in the wrong module format.',
    suggestions: ['Check the name of the export, and `type` in `package.json`.'],
    links: docs('test-typescript'),
  },
  {
    id: 'misplaced-test-call',
    category: 'unknown',
    match:
      /Playwright Test did not expect \S{1,60} to be called here|Requiring @playwright\/test second time|needs to be invoked via .npx playwright test|can only be called (?:while test is running|inside)/,
    title: 'Playwright was called outside a test run',
    rootCause:
      'A test was declared where the runner did not expect it, or two versions of `@playwright/test` are installed.',
    suggestions: [
      'Run `npm ls @playwright/test playwright` and keep one version.',
      'Check that the config file imports no spec.',
    ],
    links: docs('test-configuration'),
  },
  {
    id: 'spec-syntax-error',
    category: 'unknown',
    match: /SyntaxError: [^\n]{0,300}\.(?:spec|test|setup)\.[cm]?[jt]sx?: /,
    title: 'a test file has a syntax error',
    rootCause: 'A test file cannot be parsed, so none of its tests ran.',
    suggestions: ['Fix the line that the error names. `npx playwright test --list` checks that every file loads.'],
    links: docs('test-cli'),
    verdict: 'test-bug',
  },
  {
    id: 'fixture-misused',
    category: 'unknown',
    match:
      /has unknown parameter "|First argument must use the object destructuring pattern|use\(\) was not called in fixture|fixtures are not supported in "(?:before|after)All"|cannot depend on a test fixture|form a dependency cycle|Fixture \{ request \} from beforeAll cannot be reused/,
    title: 'a fixture is used wrongly',
    rootCause: 'A test or hook asks for a fixture that does not exist or is not available there.',
    suggestions: ['Import `test` from the file that defines the fixture, and check its name and scope.'],
    links: docs('test-fixtures'),
    verdict: 'test-bug',
  },
  {
    id: 'focused-test',
    category: 'unknown',
    match: /focused with '\.only' is not allowed|--forbid-only found a focused test|Unexpected \.only modifier/,
    title: 'a test was left focused',
    rootCause: 'A test is marked `.only`, which this run forbids.',
    suggestions: ['Remove `.only`.'],
    links: docs('api/class-testconfig#test-config-forbid-only'),
    verdict: 'test-bug',
  },
  {
    id: 'invalid-suite',
    category: 'unknown',
    match:
      /duplicate test titles? |test file "[^"\n]{1,300}" should not import test file|Cannot use\(\{ \w+ \}\) in a describe group|Your test suite must contain at least one test|No test (?:suite )?found in (?:file|suite)/,
    title: 'a test file is laid out wrongly',
    rootCause: 'The runner refused a test file because of how its tests are declared.',
    suggestions: [
      'Change the file as the error says. Each test needs a title of its own, and shared code belongs outside test files.',
    ],
    links: docs('api/class-test'),
    verdict: 'test-bug',
  },
  {
    id: 'no-tests',
    category: 'unknown',
    match: /No tests found|No test files found/,
    title: 'no tests were found',
    rootCause: 'No test matched the folders and filters of this run.',
    suggestions: ['Check `testDir`, `testMatch` and the filters on the command line, and any error above this one.'],
    links: docs('test-configuration#filtering-tests'),
  },
  {
    id: 'matcher-misused',
    category: 'assertion',
    match:
      /\bto\w+ can be only used with \w+ object|expect\([^\n]{0,60}\)\.\w+ is not a function|Invalid Chai property/,
    title: 'a matcher is used wrongly',
    rootCause: 'The matcher does not exist, or does not take this kind of value.',
    suggestions: ['Pass the locator or page itself to `expect`, and check the name of the matcher.'],
    links: docs('test-assertions'),
    verdict: 'test-bug',
  },
  {
    id: 'address-without-scheme',
    category: 'unknown',
    match:
      /(?:Cannot navigate to invalid URL|Invalid url)[\s\S]{0,300}navigating to "(?!undefined|null)[\w-]+\.(?!(?:html?|php|aspx?)\b)[\w.-]+[/"]/i,
    title: 'an address has no scheme',
    rootCause: 'The test opens an address that does not start with `http://` or `https://`.',
    suggestions: ['Add the scheme, or set `baseURL` and pass a path.'],
    links: docs('api/class-page#page-goto'),
    verdict: 'test-bug',
  },
  {
    id: 'invalid-url',
    category: 'unknown',
    match:
      /Cannot navigate to invalid URL|: (?:Failed to construct .URL.: )?Invalid (?:URL|url)\b|Failed to parse URL from|ERR_INVALID_URL/,
    title: 'an address is not valid',
    rootCause: 'The address is not a full URL. With a path, that means `baseURL` is not set.',
    suggestions: ['Check `baseURL`, and that the variable it comes from is set on CI.'],
    links: docs('test-webserver#adding-a-baseurl'),
  },
  {
    id: 'undefined-argument',
    category: 'unknown',
    match:
      /: expected (?:string|number|object|boolean|array), got \w+|argument must be of type [^\n]{1,120}Received undefined/,
    title: 'a call got a missing or wrong value',
    rootCause: 'A call was given a value of the wrong type, often from an environment variable that is not set.',
    suggestions: ['Check where the value comes from. Secrets are empty in pull requests from forks.'],
    links: docs('test-parameterize#passing-environment-variables'),
  },
  {
    id: 'unexpected-pass',
    category: 'assertion',
    match: /Expected to fail, but passed|Expect test to fail|Failing test passed even though/,
    title: 'a test marked as failing passed',
    rootCause: 'The test is marked as expected to fail, and it passed.',
    suggestions: ['If the bug is fixed, remove `test.fail()`.'],
    links: docs('api/class-test#test-fail'),
  },
];
