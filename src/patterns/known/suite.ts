import { docs, type KnownError } from './known-error.ts';

/** The suite cannot be loaded or started, or a test misuses the runner. */
export const suiteErrors: readonly KnownError[] = [
  {
    id: 'web-server-timeout',
    category: 'timeout',
    match: /Timed out waiting \d+ms from config\.webServer/,
    links: docs('test-webserver#adding-a-server-timeout'),
  },
  {
    id: 'web-server-exited',
    category: 'unknown',
    match: /Process from config\.webServer (?:was not able to start|exited early)/,
    links: docs('test-webserver#configuring-a-web-server'),
  },
  {
    id: 'module-not-found',
    category: 'unknown',
    match:
      /Cannot find (?:module|package) |ERR_MODULE_NOT_FOUND|Failed to (?:resolve import|load url) |Module not found: |ERR_PACKAGE_PATH_NOT_EXPORTED|ERR_UNSUPPORTED_DIR_IMPORT|Directory import .{1,300} is not supported/,
    links: docs('test-typescript#tsconfig-path-mapping'),
  },
  {
    id: 'module-format',
    category: 'unknown',
    match:
      /ERR_REQUIRE_ESM|require\(\) of ES Module|Cannot use import statement outside a module|is not defined in ES module scope|does not provide an export named|export is defined on the "|Unknown file extension "|Jest encountered an unexpected token|Cannot use .import\.meta. outside/,
    links: docs('test-typescript'),
  },
  {
    id: 'misplaced-test-call',
    category: 'unknown',
    match:
      /Playwright Test did not expect \S{1,60} to be called here|Requiring @playwright\/test second time|needs to be invoked via .npx playwright test|can only be called (?:while test is running|inside)/,
    links: docs('test-configuration'),
  },
  {
    id: 'spec-syntax-error',
    category: 'unknown',
    match: /SyntaxError: [^\n]{0,300}\.(?:spec|test|setup)\.[cm]?[jt]sx?: /,
    links: docs('test-cli'),
    verdict: 'test-bug',
  },
  {
    id: 'fixture-misused',
    category: 'unknown',
    match:
      /has unknown parameter "|First argument must use the object destructuring pattern|use\(\) was not called in fixture|fixtures are not supported in "(?:before|after)All"|cannot depend on a test fixture|form a dependency cycle|Fixture \{ request \} from beforeAll cannot be reused/,
    links: docs('test-fixtures'),
    verdict: 'test-bug',
  },
  {
    id: 'focused-test',
    category: 'unknown',
    match: /focused with '\.only' is not allowed|--forbid-only found a focused test|Unexpected \.only modifier/,
    links: docs('api/class-testconfig#test-config-forbid-only'),
    verdict: 'test-bug',
  },
  {
    id: 'invalid-suite',
    category: 'unknown',
    match:
      /duplicate test titles? |test file "[^"\n]{1,300}" should not import test file|Cannot use\(\{ \w+ \}\) in a describe group|Your test suite must contain at least one test|No test (?:suite )?found in (?:file|suite)/,
    links: docs('api/class-test'),
    verdict: 'test-bug',
  },
  {
    id: 'no-tests',
    category: 'unknown',
    match: /No tests found|No test files found/,
    links: docs('test-configuration#filtering-tests'),
  },
  {
    id: 'matcher-misused',
    category: 'assertion',
    match:
      /\bto\w+ can be only used with \w+ object|expect\([^\n]{0,60}\)\.\w+ is not a function|Invalid Chai property/,
    links: docs('test-assertions'),
    verdict: 'test-bug',
  },
  {
    id: 'address-without-scheme',
    category: 'unknown',
    match:
      /(?:Cannot navigate to invalid URL|Invalid url)[\s\S]{0,300}navigating to "(?!undefined|null)[\w-]+\.(?!(?:html?|php|aspx?)\b)[\w.-]+[/"]/i,
    links: docs('api/class-page#page-goto'),
    verdict: 'test-bug',
  },
  {
    id: 'invalid-url',
    category: 'unknown',
    match:
      /Cannot navigate to invalid URL|: (?:Failed to construct .URL.: )?Invalid (?:URL|url)\b|Failed to parse URL from|ERR_INVALID_URL/,
    links: docs('test-webserver#adding-a-baseurl'),
  },
  {
    id: 'undefined-argument',
    category: 'unknown',
    match:
      /: expected (?:string|number|object|boolean|array), got \w+|argument must be of type [^\n]{1,120}Received undefined/,
    links: docs('test-parameterize#passing-environment-variables'),
  },
  {
    id: 'unexpected-pass',
    category: 'assertion',
    match: /Expected to fail, but passed|Expect test to fail|Failing test passed even though/,
    links: docs('api/class-test#test-fail'),
  },
];
