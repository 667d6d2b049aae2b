import type { Capture, Request, Trace } from '../domain/capture.ts';
import type { Fact, Failure, Symptom } from '../domain/failure.ts';
import { messageKey, say } from '../messages/message.ts';
import { maskNumbers } from '../text/mask.ts';
import { quote, stripAnsi } from '../text/text.ts';
import { hostOf, isLoopback, pathOf } from '../text/urls.ts';
import { framesIn } from './frames.ts';
import { carriesError, failedRequests, unusualMessages } from './noise.ts';
import { overlayIn } from './overlays.ts';

const MOST_OF_A_KIND = 3;
const KEPT_OF_OUTPUT = 40_000;
const SIGN_IN = /log-?in|sign-?in|\/sessions?$/i;
const EXCEPTION = /\b(?:[A-Z]\w{0,40})?(?:Error|Exception)(?: \[\w{1,40}\])?: [^\n]{1,300}/g;

const plainText = (body: string) =>
  body
    .replace(/<br\s?\/?>|\\n/g, '\n')
    .replace(/<(?!anonymous)[^<>]{1,300}>|&nbsp;/g, ' ')
    .replace(/&#(?:39|x27);/g, "'")
    .replace(/&quot;|&#34;/g, '"');

/** What an error answer says: a JSON body as it is, a page by its heading. */
function messageIn(body: string | undefined): string | undefined {
  if (!body?.trimStart().startsWith('<')) return body?.trim() || undefined;
  const heading = /<(h1|pre)[^>]{0,200}>([^<]{1,300})/.exec(body)?.[2] ?? /<title>([^<]{1,300})/.exec(body)?.[1];
  return heading && plainText(heading).trim();
}

/** A local host is named only when it could not be reached. */
function nameOf({ method, url, status, failure }: Pick<Request, 'method' | 'url' | 'status' | 'failure'>): string {
  const host = hostOf(url);
  return quote(`${method} ${isLoopback(host) && (status > 0 || !failure) ? '' : host}${pathOf(url)}`);
}

function requestFact(request: Omit<Request, 'kind' | 'mocked'>): Fact {
  const { method, url, status, failure, direct, age } = request;
  const name = nameOf(request);
  if (carriesError(request)) {
    const body = request.body?.trim().split('\n', 1)[0] ?? '';
    const summary = /^wss?:/.test(url)
      ? say.evidence.socketSaid(quote(pathOf(url)), quote(body, 160))
      : say.evidence.answeredWithError(name, status, quote(body, 160));
    return { kind: 'request', method, url, status, body, direct, age, summary };
  }
  const body = messageIn(request.body);
  const summary =
    status > 0
      ? say.evidence.requestAnswered(name, status, body ? quote(body, 160) : undefined)
      : failure
        ? say.evidence.requestFailed(name, quote(failure))
        : say.evidence.requestUnanswered(name);
  return { kind: 'request', method, url, status, failure, body, direct, age, summary };
}

/** With no trace, the message itself may describe the request. */
function requestInMessage({ call, status, message, headline }: Symptom): Fact[] {
  const failure = /net::\w+|\bE[A-Z_]{4,}\b|socket hang up|NS_ERROR_\w+|Connection refused/.exec(headline)?.[0];
  if (!call || (!status && !failure)) return [];
  const body = /Response text:\s+(.+)/.exec(message)?.[1];
  return [requestFact({ ...call, status: status ?? 0, failure, body, direct: message.includes('→'), age: 0 })];
}

/** Signing in worked, and a later page still sent the test back to do it. The sign-in is then what went wrong. */
function lostSession({ requests, url = '' }: Trace, { expected }: Symptom): Fact[] {
  const signIn = requests.findLastIndex(
    (request) => request.method === 'POST' && request.status < 400 && SIGN_IN.test(pathOf(request.url)),
  );
  const later = requests.slice(signIn + 1);
  const bounced = later.some(({ status }) => status === 401 || (status > 300 && status < 309 && status !== 304));
  const isMeant = SIGN_IN.test(expected.join()) || later.some((request) => request.method !== 'GET');
  const request = requests[signIn];
  if (!request || !bounced || isMeant || !SIGN_IN.test(pathOf(url))) return [];
  const { method, status, direct } = request;
  const summary = say.evidence.sentBackToSignIn(quote(`${method} ${pathOf(request.url)}`), status);
  return [{ kind: 'request', method, url: request.url, status, direct, age: 0, summary }];
}

function pageErrorFact(stack: string): Fact {
  const message = stack.split('\n', 1)[0] ?? '';
  return { kind: 'page-error', message, frames: framesIn(stack), summary: say.evidence.pageThrew(quote(message, 160)) };
}

/** Exceptions in text that a server wrote: an error page, a response body, a log. */
function serverErrorsIn(text: string): Fact[] {
  const matches = [...text.matchAll(EXCEPTION)].slice(-2 * MOST_OF_A_KIND);
  return matches.flatMap((match, index): Fact[] => {
    const before = text.slice(matches[index - 1]?.index ?? 0, match.index);
    const traceback = before.lastIndexOf('Traceback (most recent call last)');
    const frames = framesIn(
      traceback >= 0 ? before.slice(traceback) : text.slice(match.index, matches[index + 1]?.index),
    );
    const message = match[0].replace(/\s+at \S.*|"[,}].*/, '').trim();
    if (frames.length === 0 && !/^\w+(Error|Exception)|\bE[A-Z]{5,}/.test(message)) return [];
    return [{ kind: 'server-error', message, frames, summary: say.evidence.serverThrew(quote(message, 160)) }];
  });
}

function alertsIn({ snapshot = '', trace }: Capture): Fact[] {
  const texts = [
    ...snapshot.matchAll(/- '?alert\b[^:\n]{0,200}:(?: (.+)|\n\s+- [^:\n]{1,60}: (.+))/g),
    ...(trace?.dom ?? '').matchAll(/ role="alert"[^<>]{0,200}>(?:<\w[^<>]{0,200}>){0,3}([^<>]{1,300})/g),
  ].map((match) => (match[1] ?? match[2] ?? '').trim().replace(/^"(.*)"$/, '$1'));
  return texts
    .filter(Boolean)
    .map((message) => ({ kind: 'alert', message, summary: say.evidence.alertSaid(quote(message, 160)) }));
}

/** A soft assertion lets the test go on, so each later one may show a fault of its own. */
function assertionFact({ locator, check = '', expected, received, sourceLine }: Symptom): Fact {
  const [wanted, got] = [expected.join(', '), received.join(', ')];
  const subject = quote(locator ?? check);
  const summary =
    wanted && got
      ? say.evidence.alsoDiffered(subject, quote(got), quote(wanted))
      : say.evidence.alsoFailed(quote(locator ? `expect(${locator}).${check}(${wanted})` : (sourceLine ?? check), 160));
  return { kind: 'assertion', message: [locator, wanted, got].filter(Boolean).join(' '), summary };
}

const distinct = (facts: readonly Fact[]) =>
  [...new Map(facts.toReversed().map((fact) => [messageKey(fact.summary), fact])).values()]
    .reverse()
    .slice(0, MOST_OF_A_KIND);

/** Equal for facts that show the same thing, ids and numbers aside. */
export function shapeOfFact(fact: Fact): string {
  if (fact.kind !== 'request')
    return maskNumbers(`${fact.kind} ${quote(fact.message, fact.kind === 'console' ? 200 : 160)}`);
  const { status, body = '', failure = '' } = fact;
  return maskNumbers(`${nameOf(fact)} ${status > 0 ? `${status} ${quote(body, 160)}` : quote(failure)}`);
}

/** Everything unusual in a failed attempt, less what passing attempts also show. */
export function factsIn({ symptom, attempt }: Failure, capture: Capture, noise: ReadonlySet<string>): Fact[] {
  const { trace } = capture;
  const overlay = overlayIn(capture);
  const isUnbuilt = overlay?.logged === 'build';
  // A dev server answers a module that does not compile with a 500, and tells its client why over a socket.
  const isOverlaysEcho = ({ url, status, kind, body = '' }: Request) =>
    isUnbuilt && (/^wss?:/.test(url) || (status === 500 && (kind !== 'data' || !body)));
  const requests = trace ? failedRequests(trace, noise).filter((request) => !isOverlaysEcho(request)) : [];
  const serverTexts = [
    ...requests.filter(({ status }) => status >= 500).map(({ body }) => plainText(body ?? '')),
    ...requests.filter(carriesError).map(({ body = '' }) => body),
    /Response text:([\s\S]*)/.exec(symptom.message)?.[1]?.replaceAll('\\n', '\n') ?? '',
    overlay ? '' : (capture.snapshot ?? ''),
    stripAnsi(`${attempt.output.slice(-KEPT_OF_OUTPUT)}\n${capture.logs ?? ''}`).replace(/^\[[\w -]{1,40}\] /gm, ''),
  ];
  const logged = isUnbuilt ? [] : unusualMessages(trace, 'consoleErrors', noise);
  // Frameworks catch a component's exception and log it, so it never becomes a page error.
  const isException = (message: string) => /^\w*Error: .*\n\s+at /.test(message);
  const thrown = isUnbuilt ? [] : [...unusualMessages(trace, 'pageErrors', noise), ...logged.filter(isException)];
  // The overlay has the place in the source, where a stack has the bundle's.
  const pageErrors = distinct(
    thrown.filter((stack) => !overlay || !stack.includes(overlay.message)).map(pageErrorFact),
  );
  const isPageError = (fact: Fact) =>
    'message' in fact && pageErrors.some((error) => 'message' in error && error.message === fact.message);
  const stated = requestInMessage(symptom).filter(
    (fact) => !requests.some(({ url, status }) => 'url' in fact && url === fact.url && status > 0),
  );
  return [
    ...(overlay ? [overlay] : []),
    ...distinct([
      ...stated,
      ...requests
        .filter(({ url, status }) => status > 0 || stated.length === 0 || url !== symptom.call?.url)
        .map(requestFact),
      ...(trace ? lostSession(trace, symptom) : []),
    ]),
    ...distinct(serverTexts.flatMap(serverErrorsIn).filter((fact) => !isPageError(fact))),
    ...pageErrors,
    ...distinct(
      logged
        .filter((message) => !isException(message))
        .map((message) => ({ kind: 'console', message, summary: say.evidence.consoleLogged(quote(message, 200)) })),
    ),
    ...distinct(alertsIn(capture)),
    ...(symptom.others ?? []).map(assertionFact),
  ];
}
