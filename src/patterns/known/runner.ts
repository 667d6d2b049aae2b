import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

/** A crash can end any call, so its message may also hold a locator or an assertion. */
export const browserCrashes: readonly Pattern[] = [
  {
    id: 'page-crashed',
    category: 'unknown',
    match:
      /(?:^|: )(?:Page|Target) crashed!? ?$|Navigation failed because page crashed|: Page crashed\b(?!.{0,80}["'])|Navigation failed because browser has disconnected/m,
    title: 'the browser crashed',
    rootCause:
      'The browser process behind the page died. On CI that is most often a lack of memory or of shared memory.',
    suggestions: [
      'Re-run the job. If it crashes again, use fewer workers or a larger runner.',
      'In Docker, start the container with `--ipc=host`.',
    ],
    links: docs('docker#recommended-docker-configuration', 'ci#workers'),
    verdict: 'infrastructure',
  },
];

/** The machine, the browser or the worker process failed, whatever the test does. */
export const runnerErrors: readonly Pattern[] = [
  {
    id: 'browser-missing',
    category: 'unknown',
    match:
      /[Ee]xecutable doesn't exist at|distribution '[\w-]+' is not found|Looks like Playwright(?: Test or Playwright)? was just (?:installed or )?updated|" (?:browser )?(?:was not found|is not installed)\. Run/,
    title: 'the browser is not installed',
    rootCause: 'The browser build that this version of Playwright needs is not on the runner.',
    suggestions: [
      'Run `npx playwright install --with-deps` before the tests.',
      'If browsers come from a cache or a Docker image, tie it to the version of `@playwright/test`.',
    ],
    links: docs('browsers#install-browsers', 'ci'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-dependencies',
    category: 'unknown',
    match:
      /Host system is missing dependencies|error while loading shared libraries|version .GLIBC(?:XX)?_[\d.]+. not found/,
    title: 'the runner lacks system libraries',
    rootCause: 'The browser cannot start, because system libraries that it needs are not installed.',
    suggestions: ["Run `npx playwright install-deps`, or use Playwright's Docker image."],
    links: docs('browsers#install-system-dependencies', 'docker'),
    verdict: 'infrastructure',
  },
  {
    id: 'no-display',
    category: 'unknown',
    match:
      /headed browser without having a XServer|Missing X server or \$DISPLAY|cannot open display|no DISPLAY environment variable/i,
    title: 'the runner has no display',
    rootCause: 'A headed browser was started on a machine with no display.',
    suggestions: ['Run headless on CI, or start the tests with `xvfb-run`.'],
    links: docs('ci#running-headed'),
    verdict: 'infrastructure',
  },
  {
    id: 'out-of-memory',
    category: 'unknown',
    match:
      /JavaScript heap out of memory|JS heap out of memory|Reached heap limit|ERR_WORKER_OUT_OF_MEMORY|\bENOMEM\b|Cannot allocate memory|Array buffer allocation failed|Fatal (?:process|JavaScript) (?:OOM|out of memory)/,
    title: 'the runner ran out of memory',
    rootCause: 'A process reached its memory limit and was stopped.',
    suggestions: [
      'Use fewer workers or a larger runner, or raise the heap with `NODE_OPTIONS=--max-old-space-size=4096`.',
    ],
    links: docs('ci#workers', 'test-sharding'),
    verdict: 'infrastructure',
  },
  {
    id: 'disk-full',
    category: 'unknown',
    match: /\bENOSPC\b|\bEDQUOT\b|no space left on device|not enough space on the disk/i,
    title: 'the runner is out of disk space',
    rootCause: 'A file could not be written, because the disk or a system quota is full.',
    suggestions: [
      "Free space on the runner, or keep less: `trace: 'on-first-retry'` and `video: 'retain-on-failure'`.",
    ],
    links: docs('test-use-options#recording-options'),
    verdict: 'infrastructure',
  },
  {
    id: 'system-limit',
    category: 'unknown',
    match:
      /\bE[MN]FILE\b|[Tt]oo many open files|spawn (?:\S{1,200} )?EAGAIN|pthread_create: Resource temporarily unavailable|net::ERR_INSUFFICIENT_RESOURCES at/,
    title: 'the runner ran out of files or processes',
    rootCause: 'The operating system refused to open another file or start another process.',
    suggestions: ["Use fewer workers, or raise the runner's `ulimit`."],
    links: docs('ci#workers'),
    verdict: 'infrastructure',
  },
  {
    id: 'port-taken',
    category: 'unknown',
    match:
      /\bEADDRINUSE\b|[Aa]ddress already in use|is already used, make sure that nothing is running|Port \d+ is (?:already in use|used)|port is already allocated/,
    title: 'a port is already taken',
    rootCause: 'A server could not start, because another process on the runner holds its port.',
    suggestions: [
      'Stop the process that holds the port, or give each job its own port.',
      'If an earlier step starts the app on purpose, set `reuseExistingServer: true`.',
    ],
    links: docs('test-webserver#configuring-a-web-server'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-launch-timeout',
    category: 'timeout',
    match: /browserType\.launch\w*: Timeout \d+ms exceeded/,
    title: 'the browser did not start in time',
    rootCause: 'The browser was started but never became ready. No test code ran.',
    suggestions: ['Re-run the job. If it repeats, set `DEBUG=pw:browser` and check the load on the runner.'],
    links: docs('ci#debugging-browser-launches'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-unreachable',
    category: 'network',
    match: /browserType\.connect\w*: /,
    title: 'the remote browser cannot be reached',
    rootCause: 'Playwright could not connect to the browser server.',
    suggestions: ['Check that the browser server is up and runs the same version of Playwright.'],
    links: docs('api/class-browsertype#browser-type-connect'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-launch-failed',
    category: 'unknown',
    match:
      /browserType\.launch\w*: (?:Target (?:page|closed)|Browser closed|Failed to launch|Protocol error|spawn |Process failed|Chromium sandboxing failed)|No usable sandbox|Running as root without --no-sandbox|Firefox is unable to launch/,
    title: 'the browser did not start',
    rootCause: 'The browser process ended while it was starting. No test code ran.',
    suggestions: ["Set `DEBUG=pw:browser` to see the browser's own error."],
    links: docs('ci#debugging-browser-launches'),
    verdict: 'infrastructure',
  },
  {
    id: 'node-too-old',
    category: 'unknown',
    match: /Playwright requires Node\.js \d+/,
    title: 'Node.js is too old',
    rootCause: 'The runner has a version of Node.js that Playwright does not support.',
    suggestions: ['Choose a current version in `actions/setup-node`.'],
    links: docs('intro#system-requirements'),
    verdict: 'infrastructure',
  },
  {
    id: 'worker-killed',
    category: 'unknown',
    match:
      /[Ww]orker process exited unexpectedly \(code=(?:null, signal=SIG(?:KILL|SEGV|BUS|ABRT|TRAP|ILL)|13[479]\b|322122\d{4})|jest worker process \(pid=\d+\) was terminated by another process/,
    title: 'the test process was killed',
    rootCause: 'A worker process crashed or was killed by the system, which most often means that memory ran out.',
    suggestions: ['Re-run the job. If it repeats, use fewer workers or a larger runner.'],
    links: docs('ci#workers'),
    verdict: 'infrastructure',
  },
  {
    id: 'worker-exited',
    category: 'unknown',
    match:
      /[Ww]orker (?:process )?exited unexpectedly|Jest worker encountered \d+ child process exceptions|process\.exit (?:unexpectedly )?called with/,
    title: 'the test process ended early',
    rootCause: 'A worker process ended in the middle of a test.',
    suggestions: ['Look for `process.exit` or an uncaught error in the code that the test loads.'],
    links: docs('test-parallel#worker-processes'),
  },
];
