import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

export const timeouts: readonly Pattern[] = [
  {
    id: 'response-timeout',
    category: 'timeout',
    match:
      /waitFor(?:Response|Request): (?:Test t|T)imeout (?:of )?\d+ms exceeded|while waiting for event "(?:response|request)"/,
    title: 'an expected request never came',
    rootCause: 'The test waited for a request or its answer, and none matched.',
    suggestions: [
      'Compare the awaited address with the requests in the trace, and start waiting before the action that sends it.',
    ],
    links: docs('network#network-events'),
  },
  {
    id: 'event-timeout',
    category: 'timeout',
    match: /waitForEvent: (?:Test t|T)imeout (?:of )?\d+ms exceeded|exceeded while waiting for event/,
    title: 'an expected event never came',
    rootCause: 'The test waited for an event such as a download or a popup, and it did not happen.',
    suggestions: ['Start waiting before the action, and check that the action still causes the event.'],
    links: docs('events#waiting-for-event'),
  },
  {
    id: 'network-never-idle',
    category: 'timeout',
    match:
      /(?:Test t|T)imeout (?:of )?\d+ms exceeded[\s\S]{0,600}until "networkidle"|waitForLoadState: (?:Test t|T)imeout (?:of )?\d+ms exceeded[\s\S]{0,200}"load" event fired/,
    title: 'the network never went idle',
    rootCause: 'The test waited for the network to go quiet, and the page kept sending requests.',
    suggestions: ['Wait for an element instead of `networkidle`.'],
    links: docs('api/class-page#page-wait-for-load-state'),
  },
  {
    id: 'url-timeout',
    category: 'timeout',
    match: /waitFor(?:URL|Navigation): (?:Test t|T)imeout (?:of )?\d+ms exceeded/,
    title: 'an expected navigation never came',
    rootCause: 'The test waited for the page to reach an address, and it did not.',
    suggestions: ['Check the action that should navigate, and any error on the page.'],
    links: docs('navigations#waiting-for-navigation'),
  },
  {
    id: 'navigation-timeout',
    category: 'timeout',
    match:
      /\.(?:goto|reload|goBack|goForward|waitForLoadState|setContent): (?:Test t|T)imeout (?:of )?\d+ms exceeded|Navigation timeout of \d+ ?ms exceeded/,
    title: 'a page did not load in time',
    rootCause: 'The page did not finish loading: the server, or something that the page loads, is slow or hangs.',
    suggestions: ['Look in the trace for the request that was still pending.'],
    links: docs('navigations', 'test-timeouts'),
  },
  {
    id: 'api-timeout',
    category: 'timeout',
    match:
      /apiRequestContext\.\w+: (?:Request timed out|(?:Test t|T)imeout (?:of )?\d+ms exceeded)|Request timed out after \d+ms/,
    title: 'a request got no answer in time',
    rootCause: 'The server took the request but did not answer in time.',
    suggestions: ["Read the server's log for that request."],
    links: docs('api-testing'),
  },
  {
    id: 'condition-timeout',
    category: 'timeout',
    match:
      /waitForFunction: (?:Test t|T)imeout (?:of )?\d+ms exceeded|exceeded while waiting on the predicate|Timed out in wait(?:For|Until)!/,
    title: 'a condition never came true',
    rootCause: 'The test polled a condition until its time ran out.',
    suggestions: ['Check what should make the condition true.'],
    links: docs('test-assertions#expectpoll'),
  },
  {
    id: 'hook-timeout',
    category: 'timeout',
    match:
      /hook timeout of \d+ms exceeded|exceeded while running "\w+" hook|[Tt]imeout of \d+ms exceeded in \w+ hook|Hook timed out in \d+ms|Exceeded timeout of \d+ ?ms for a hook/,
    title: 'a hook ran out of time',
    rootCause: 'A hook that runs before or after the tests did not finish in time.',
    suggestions: ['Find the step of the hook that hangs. If it is only slow, call `test.setTimeout()` in the hook.'],
    links: docs('test-timeouts'),
  },
  {
    id: 'fixture-timeout',
    category: 'timeout',
    match:
      /exceeded while (?:setting up|tearing down)|but tearing down "[^"\n]{1,100}" ran out of time|Tearing down "[^"\n]{1,100}" exceeded|Fixture "[^"\n]{1,100}" timeout of \d+ms exceeded|Worker teardown timeout of \d+ms exceeded/,
    title: 'a fixture ran out of time',
    rootCause: 'A fixture did not finish setting up or tearing down in time.',
    suggestions: ['Find the step of the fixture that hangs. If it is only slow, give it a `timeout` of its own.'],
    links: docs('test-fixtures#fixture-timeout'),
  },
  {
    id: 'run-timeout',
    category: 'timeout',
    match: /Timed out waiting [\d.]+s for the /,
    title: 'the whole run ran out of time',
    rootCause: 'The run reached `globalTimeout`, so the remaining tests did not run.',
    suggestions: ['Fix the tests that hang, shard the suite, or raise `globalTimeout`.'],
    links: docs('test-timeouts#global-timeout', 'test-sharding'),
  },
  {
    id: 'action-timeout',
    category: 'timeout',
    match: /\w\.\$?\w+: (?:Test t|T)imeout (?:of )?\d+ms exceeded/,
    title: 'an action ran out of time',
    rootCause: 'An action did not finish in time.',
    suggestions: ['Read the last line of the call log to see what it was waiting for.'],
    links: docs('actionability', 'test-timeouts'),
  },
  {
    id: 'test-timeout',
    category: 'timeout',
    match:
      /[Tt]imeout (?:of )?\d+ ?ms exceeded|Test timed out in \d+ms|Exceeded timeout of \d+ ?ms|Async callback was not invoked within|\bTimeoutError\b|[Tt]imed out (?:after|waiting) /,
    title: 'the test ran out of time',
    rootCause: 'The test did not finish within its time limit.',
    suggestions: ['Open the trace to see which step took the time.'],
    links: docs('test-timeouts#test-timeout'),
  },
];
