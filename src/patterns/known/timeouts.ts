import { docs, type KnownError } from './known-error.ts';

export const timeouts: readonly KnownError[] = [
  {
    id: 'response-timeout',
    category: 'timeout',
    match:
      /waitFor(?:Response|Request): (?:Test t|T)imeout (?:of )?\d+ms exceeded|while waiting for event "(?:response|request)"/,
    links: docs('network#network-events'),
  },
  {
    id: 'event-timeout',
    category: 'timeout',
    match: /waitForEvent: (?:Test t|T)imeout (?:of )?\d+ms exceeded|exceeded while waiting for event/,
    links: docs('events#waiting-for-event'),
  },
  {
    id: 'network-never-idle',
    category: 'timeout',
    match:
      /(?:Test t|T)imeout (?:of )?\d+ms exceeded[\s\S]{0,600}until "networkidle"|waitForLoadState: (?:Test t|T)imeout (?:of )?\d+ms exceeded[\s\S]{0,200}"load" event fired/,
    links: docs('api/class-page#page-wait-for-load-state'),
  },
  {
    id: 'url-timeout',
    category: 'timeout',
    match: /waitFor(?:URL|Navigation): (?:Test t|T)imeout (?:of )?\d+ms exceeded/,
    links: docs('navigations#waiting-for-navigation'),
  },
  {
    id: 'navigation-timeout',
    category: 'timeout',
    match:
      /\.(?:goto|reload|goBack|goForward|waitForLoadState|setContent): (?:Test t|T)imeout (?:of )?\d+ms exceeded|Navigation timeout of \d+ ?ms exceeded/,
    links: docs('navigations', 'test-timeouts'),
  },
  {
    id: 'api-timeout',
    category: 'timeout',
    match:
      /apiRequestContext\.\w+: (?:Request timed out|(?:Test t|T)imeout (?:of )?\d+ms exceeded)|Request timed out after \d+ms/,
    links: docs('api-testing'),
  },
  {
    id: 'condition-timeout',
    category: 'timeout',
    match:
      /waitForFunction: (?:Test t|T)imeout (?:of )?\d+ms exceeded|exceeded while waiting on the predicate|Timed out in wait(?:For|Until)!/,
    links: docs('test-assertions#expectpoll'),
  },
  {
    id: 'hook-timeout',
    category: 'timeout',
    match:
      /hook timeout of \d+ms exceeded|exceeded while running "\w+" hook|[Tt]imeout of \d+ms exceeded in \w+ hook|Hook timed out in \d+ms|Exceeded timeout of \d+ ?ms for a hook/,
    links: docs('test-timeouts'),
  },
  {
    id: 'fixture-timeout',
    category: 'timeout',
    match:
      /exceeded while (?:setting up|tearing down)|but tearing down "[^"\n]{1,100}" ran out of time|Tearing down "[^"\n]{1,100}" exceeded|Fixture "[^"\n]{1,100}" timeout of \d+ms exceeded|Worker teardown timeout of \d+ms exceeded/,
    links: docs('test-fixtures#fixture-timeout'),
  },
  {
    id: 'run-timeout',
    category: 'timeout',
    match: /Timed out waiting [\d.]+s for the /,
    links: docs('test-timeouts#global-timeout', 'test-sharding'),
  },
  {
    id: 'action-timeout',
    category: 'timeout',
    match: /\w\.\$?\w+: (?:Test t|T)imeout (?:of )?\d+ms exceeded/,
    links: docs('actionability', 'test-timeouts'),
  },
  {
    id: 'test-timeout',
    category: 'timeout',
    match:
      /[Tt]imeout (?:of )?\d+ ?ms exceeded|Test timed out in \d+ms|Exceeded timeout of \d+ ?ms|Async callback was not invoked within|\bTimeoutError\b|[Tt]imed out (?:after|waiting) /,
    links: docs('test-timeouts#test-timeout'),
  },
];
