import type { Request, Trace } from '../domain/capture.ts';
import { maskNumbers } from '../text/mask.ts';
import { hostOf, isLocalHost, pathOf, routeOf } from '../text/urls.ts';

const TELEMETRY =
  /analytics|telemetry|beacon|sentry|datadog|segment\.|mixpanel|hotjar|posthog|doubleclick|tagmanager|fonts\.g|\/(collect|track|metrics|vitals|rum)\b/i;
/** What a browser or a dev server's client asks for by itself. */
const HOUSEKEEPING = /favicon|hot-update|__vite_ping|__nextjs_/i;
const STREAM = /^wss?:|socket|\/(stream|sse|poll|subscribe|hmr)\b/i;
const DECORATION = /\.(png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|map|webmanifest)(\?|$)/i;
// A navigation cancels whatever was still loading.
const CANCELLED = /ERR_ABORTED|NS_BINDING_ABORTED|cancel/i;
// The browser's echo of a failed request, and frameworks' advice.
const CHATTER = /^(Failed to load resource|Warning: |\[Vue warn\]|Download the )/;
const ADDRESS = /https?:\/\/[^\s'"]{1,300}/;
/** An error in a successful answer is often one that the page expects, so it must be among the last things. */
const CARRIED_AGE = 1;

const messageKey = (message: string) => maskNumbers(message.split('\n', 1)[0] ?? '');
export const carriesError = ({ status, body }: Pick<Request, 'status' | 'body'>): boolean =>
  status > 0 && status < 400 && body !== undefined;
/** GraphQL has one route for everything, so there the error tells requests apart. */
const errorKey = (request: Request) => (carriesError(request) ? messageKey(request.body ?? '') : '');
const requestKey = (request: Request) =>
  `${request.method} ${maskNumbers(hostOf(request.url))}${routeOf(request.url)} ${request.status} ${errorKey(request)}`;
const isPending = ({ status, failure, kind, url }: Request) =>
  status === 0 && failure === undefined && kind === 'data' && !STREAM.test(url);
const hasFailed = (request: Request) =>
  request.status >= 400 ||
  carriesError(request) ||
  isPending(request) ||
  (request.failure !== undefined && !CANCELLED.test(request.failure));

/** The request that brought the last page. What is as old as it was sent while that page loaded. */
export const pageOf = ({ requests, url = '' }: Trace): Request | undefined =>
  requests.findLast((request) => request.kind === 'document' && hostOf(request.url) === hostOf(url));

/** A name alone says nothing: an app may well have a page of analytics, fed by its own `/api/metrics`. */
export const isNamedLikeTelemetry = (url: string): boolean => TELEMETRY.test(url);

export const siteOf = (url: string) => hostOf(url).replace(/:\d+$/, '').split('.').slice(-2).join('.');
const isOthersTelemetry = (url: string, { url: page = '' }: Trace) =>
  isNamedLikeTelemetry(url) && !isLocalHost(hostOf(url)) && siteOf(url) !== siteOf(page);

/** A passing test may have asked for the refusal, as one of a wrong password does. It cannot while a page loads. */
function mayBeProvoked(request: Request, { requests }: Trace): boolean {
  const { method, status, age, direct } = request;
  const isRefusal = carriesError(request) || (status >= 400 && status < 500);
  const isPartOfLoading = requests.some(
    (page) => page.kind === 'document' && page.method === 'GET' && page.age === age,
  );
  return isRefusal && method !== 'GET' && (direct || !isPartOfLoading);
}

/** The errors that attempts showed and passed all the same. */
export function noiseIn(passing: readonly Trace[]): Set<string> {
  const noise = new Set(passing.flatMap((trace) => [...trace.consoleErrors, ...trace.pageErrors].map(messageKey)));
  const provoked = new Map<string, number>();
  for (const trace of passing) {
    for (const [key, request] of new Map(trace.requests.filter(hasFailed).map((each) => [requestKey(each), each]))) {
      provoked.set(key, (provoked.get(key) ?? 0) + 1);
      // No refusal is what most of the tests are about.
      const isCommon = (provoked.get(key) ?? 0) > Math.max(1, passing.length / 2);
      if (isCommon || !mayBeProvoked(request, trace)) noise.add(key);
    }
  }
  return noise;
}

/** Requests that failed and may have mattered, the latest first. */
export function failedRequests(trace: Trace, noise: ReadonlySet<string>): Request[] {
  const { requests } = trace;
  const lastByRoute = new Map(
    requests.map((request) => [`${request.method} ${request.url.split('?')[0]} ${errorKey(request)}`, request]),
  );
  // Asking who is signed in, before signing in, is refused by design.
  const signedInSince = (request: Request) =>
    request.status === 401 &&
    request.method === 'GET' &&
    (/\/(me|session|whoami|user|current[\w-]*)$/.test(routeOf(request.url)) ||
      requests.some((later) => later.age < request.age && later.method === 'POST' && later.status < 400));
  return [...lastByRoute.values()]
    .filter((request) => !(isPending(request) || carriesError(request)) || request.age <= CARRIED_AGE)
    .filter((request) => hasFailed(request) && !request.mocked && !noise.has(requestKey(request)))
    .filter(({ url }) => !HOUSEKEEPING.test(pathOf(url)) && !DECORATION.test(url))
    .filter((request) => !signedInSince(request) && (request.direct || !isOthersTelemetry(request.url, trace)))
    .sort((a, b) => a.age - b.age);
}

/** An exception is the app's, whatever it names. A plain line about telemetry is that library's. */
function isAboutTelemetry(message: string, trace: Trace): boolean {
  const line = message.split('\n', 1)[0] ?? '';
  const address = ADDRESS.exec(line)?.[0];
  if (address) return isOthersTelemetry(address, trace) || HOUSEKEEPING.test(address);
  return !/^\w*Error: /.test(line) && TELEMETRY.test(line.replace(/\/\S+/g, ''));
}

export const unusualMessages = (
  trace: Trace | undefined,
  kind: 'consoleErrors' | 'pageErrors',
  noise: ReadonlySet<string>,
) =>
  trace?.[kind].filter(
    (message) => !CHATTER.test(message) && !isAboutTelemetry(message, trace) && !noise.has(messageKey(message)),
  ) ?? [];
