import type { Request, Trace } from '../domain/capture.ts';
import { maskNumbers } from '../text/mask.ts';
import { hostOf, routeOf } from '../text/urls.ts';

const TELEMETRY =
  /analytics|telemetry|beacon|sentry|datadog|segment\.|mixpanel|hotjar|posthog|doubleclick|tagmanager|fonts\.g|\/(collect|track|metrics|vitals|rum)\b|favicon|hot-update|__vite_ping/i;
const STREAM = /^wss?:|socket|\/(stream|sse|poll|subscribe|hmr)\b/i;
const DECORATION = /\.(png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|map|webmanifest)(\?|$)/i;
// A navigation cancels whatever was still loading.
const CANCELLED = /ERR_ABORTED|NS_BINDING_ABORTED|cancel/i;
// The browser's echo of a failed request, and frameworks' advice.
const CHATTER = /^(Failed to load resource|Warning: |\[Vue warn\]|Download the )/;

const requestKey = ({ method, url, status }: Request) =>
  `${method} ${maskNumbers(hostOf(url))}${routeOf(url)} ${status}`;
const messageKey = (message: string) => maskNumbers(message.split('\n', 1)[0] ?? '');
const isPending = ({ status, failure, kind, url }: Request) =>
  status === 0 && failure === undefined && kind === 'data' && !STREAM.test(url);
const hasFailed = (request: Request) =>
  request.status >= 400 || isPending(request) || (request.failure !== undefined && !CANCELLED.test(request.failure));

/** A passing test may have asked for the refusal, as one of a wrong password does. */
const mayBeProvoked = ({ method, status }: Request) => status >= 400 && status < 500 && method !== 'GET';

/** The errors that attempts showed and passed all the same. */
export function noiseIn(passing: readonly Trace[]): Set<string> {
  return new Set(
    passing.flatMap((trace) => [
      ...trace.requests.filter((request) => hasFailed(request) && !mayBeProvoked(request)).map(requestKey),
      ...[...trace.consoleErrors, ...trace.pageErrors].map(messageKey),
    ]),
  );
}

/** Requests that failed and mattered, the latest first. */
export function failedRequests({ requests }: Trace, noise: ReadonlySet<string>): Request[] {
  const lastByRoute = new Map(requests.map((request) => [`${request.method} ${request.url.split('?')[0]}`, request]));
  // Asking who is signed in, before signing in, is refused by design.
  const signedInSince = (request: Request) =>
    request.status === 401 &&
    request.method === 'GET' &&
    (/\/(me|session|whoami|user|current[\w-]*)$/.test(routeOf(request.url)) ||
      requests.some((later) => later.age < request.age && later.method === 'POST' && later.status < 400));
  return [...lastByRoute.values()]
    .filter((request) => !isPending(request) || request.age <= 1)
    .filter((request) => hasFailed(request) && !request.mocked && !noise.has(requestKey(request)))
    .filter((request) => !TELEMETRY.test(request.url) && !DECORATION.test(request.url) && !signedInSince(request))
    .sort((a, b) => a.age - b.age);
}

export const unusualMessages = (messages: readonly string[], noise: ReadonlySet<string>): string[] =>
  messages.filter(
    (message) =>
      !CHATTER.test(message) && !TELEMETRY.test(message.split('\n', 1)[0] ?? '') && !noise.has(messageKey(message)),
  );
