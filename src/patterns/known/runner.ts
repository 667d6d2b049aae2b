import { docs, type KnownError } from './known-error.ts';

/** A crash can end any call, so its message may also hold a locator or an assertion. */
export const browserCrashes: readonly KnownError[] = [
  {
    id: 'page-crashed',
    category: 'unknown',
    match:
      /(?:^|: )(?:Page|Target) crashed!? ?$|Navigation failed because page crashed|: Page crashed\b(?!.{0,80}["'])|Navigation failed because browser has disconnected/m,
    links: docs('docker#recommended-docker-configuration', 'ci#workers'),
    verdict: 'infrastructure',
  },
];

/** The machine, the browser or the worker process failed, whatever the test does. */
export const runnerErrors: readonly KnownError[] = [
  {
    id: 'browser-missing',
    category: 'unknown',
    match:
      /[Ee]xecutable doesn't exist at|distribution '[\w-]+' is not found|Looks like Playwright(?: Test or Playwright)? was just (?:installed or )?updated|" (?:browser )?(?:was not found|is not installed)\. Run/,
    links: docs('browsers#install-browsers', 'ci'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-dependencies',
    category: 'unknown',
    match:
      /Host system is missing dependencies|error while loading shared libraries|version .GLIBC(?:XX)?_[\d.]+. not found/,
    links: docs('browsers#install-system-dependencies', 'docker'),
    verdict: 'infrastructure',
  },
  {
    id: 'no-display',
    category: 'unknown',
    match:
      /headed browser without having a XServer|Missing X server or \$DISPLAY|cannot open display|no DISPLAY environment variable/i,
    links: docs('ci#running-headed'),
    verdict: 'infrastructure',
  },
  {
    id: 'out-of-memory',
    category: 'unknown',
    match:
      /JavaScript heap out of memory|JS heap out of memory|Reached heap limit|ERR_WORKER_OUT_OF_MEMORY|\bENOMEM\b|Cannot allocate memory|Array buffer allocation failed|Fatal (?:process|JavaScript) (?:OOM|out of memory)/,
    links: docs('ci#workers', 'test-sharding'),
    verdict: 'infrastructure',
  },
  {
    id: 'disk-full',
    category: 'unknown',
    match: /\bENOSPC\b|\bEDQUOT\b|no space left on device|not enough space on the disk/i,
    links: docs('test-use-options#recording-options'),
    verdict: 'infrastructure',
  },
  {
    id: 'system-limit',
    category: 'unknown',
    match:
      /\bE[MN]FILE\b|[Tt]oo many open files|spawn (?:\S{1,200} )?EAGAIN|pthread_create: Resource temporarily unavailable|net::ERR_INSUFFICIENT_RESOURCES at/,
    links: docs('ci#workers'),
    verdict: 'infrastructure',
  },
  {
    id: 'port-taken',
    category: 'unknown',
    match:
      /\bEADDRINUSE\b|[Aa]ddress already in use|is already used, make sure that nothing is running|Port \d+ is (?:already in use|used)|port is already allocated/,
    links: docs('test-webserver#configuring-a-web-server'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-launch-timeout',
    category: 'timeout',
    match: /browserType\.launch\w*: Timeout \d+ms exceeded/,
    links: docs('ci#debugging-browser-launches'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-unreachable',
    category: 'network',
    match: /browserType\.connect\w*: /,
    links: docs('api/class-browsertype#browser-type-connect'),
    verdict: 'infrastructure',
  },
  {
    id: 'browser-launch-failed',
    category: 'unknown',
    match:
      /browserType\.launch\w*: (?:Target (?:page|closed)|Browser closed|Failed to launch|Protocol error|spawn |Process failed|Chromium sandboxing failed)|No usable sandbox|Running as root without --no-sandbox|Firefox is unable to launch/,
    links: docs('ci#debugging-browser-launches'),
    verdict: 'infrastructure',
  },
  {
    id: 'node-too-old',
    category: 'unknown',
    match: /Playwright requires Node\.js \d+/,
    links: docs('intro#system-requirements'),
    verdict: 'infrastructure',
  },
  {
    id: 'worker-killed',
    category: 'unknown',
    match:
      /[Ww]orker process exited unexpectedly \(code=(?:null, signal=SIG(?:KILL|SEGV|BUS|ABRT|TRAP|ILL)|13[479]\b|322122\d{4})|jest worker process \(pid=\d+\) was terminated by another process/,
    links: docs('ci#workers'),
    verdict: 'infrastructure',
  },
  {
    id: 'worker-exited',
    category: 'unknown',
    match:
      /[Ww]orker (?:process )?exited unexpectedly|Jest worker encountered \d+ child process exceptions|process\.exit (?:unexpectedly )?called with/,
    links: docs('test-parallel#worker-processes'),
  },
];
