// Which logged errors concern a failure. A fact may blame the change, so it takes more than being in the same log.

import type { Fact, Failure } from '../domain/failure.ts';
import type { LoggedError, LoggedKind, ServerError, Sighting } from '../domain/server-output.ts';
import { say } from '../messages/message.ts';
import { clip, quote } from '../text/text.ts';
import { hostOf, isLocalHost, pathOf, routeOf } from '../text/urls.ts';
import { wordsOf } from '../text/words.ts';

const MOST_FACTS = 3;
const EXCERPT_LINES = 12;
const EXCERPT_WIDTH = 200;
const DROPPED =
  /ERR_(?:CONNECTION_(?:REFUSED|RESET|CLOSED)|EMPTY_RESPONSE)|NS_ERROR_(?:CONNECTION_REFUSED|NET_RESET)|ECONN(?:REFUSED|RESET)|socket hang up|Connection refused|Could not connect to (?:the )?(?:server|localhost)/;

type Seen = Readonly<{ failure: Failure; facts: readonly Fact[]; pageUrl?: string }>;

/** `facts` may link the failure to the change. `remarks` are only worth a reader's look. */
export type Logged = Readonly<{ facts: Fact[]; remarks: Fact[] }>;

const SUMMARIES = {
  exception: say.serverOutput.logged,
  crash: say.serverOutput.crashed,
  build: say.serverOutput.buildFailed,
};

function excerptOf({ text, message }: LoggedError): string {
  const own = text.split('\n').filter((line) => line.trim() && !/^\s*at .*(?:node_modules|node:)/.test(line));
  // Python's message stands at the end.
  const end = Math.max(EXCERPT_LINES, own.findIndex((line) => line.includes(message)) + 1);
  return own
    .slice(end - EXCERPT_LINES, end)
    .map((line) => clip(line, EXCERPT_WIDTH))
    .join('\n');
}

const factOf = (error: LoggedError, logged: LoggedKind = error.kind): Fact => ({
  kind: 'server-error',
  logged,
  message: clip(error.message, 300),
  frames: error.frames,
  excerpt: excerptOf(error),
  summary: SUMMARIES[logged](quote(error.message, 160)),
});

/** What shows that the app's own server was in trouble. */
function tiesOf({ failure: { symptom, test }, facts, pageUrl = '' }: Seen) {
  const isOwn = (url: string) => !hostOf(url) || isLocalHost(hostOf(url)) || hostOf(url) === hostOf(pageUrl);
  const requests = facts.flatMap((fact) => (fact.kind === 'request' && isOwn(fact.url) ? [fact] : []));
  const refused = requests.filter(({ status }) => status >= 500);
  const callsOwn = !symptom.call || isOwn(symptom.call.url);
  const statuses = [...refused, ...(callsOwn ? [symptom] : [])].map(({ status = 0 }) => status);
  const errors = test?.attempts.flatMap((attempt) => attempt.errors) ?? [];
  return {
    refused,
    got5xx: statuses.some((status) => status >= 500),
    // A proxy in front of a dead server answers so.
    gotNoAnswer:
      statuses.some((status) => status >= 502 && status <= 504) ||
      requests.some(({ failure = '' }) => DROPPED.test(failure)) ||
      (callsOwn && DROPPED.test(symptom.message)),
    retryGotNoAnswer: callsOwn && errors.some(({ message }) => DROPPED.test(message.slice(0, 500))),
  };
}

/** Of errors that any test could have caused, those that fit the requests which this one saw fail. */
function fitting(errors: readonly ServerError[], requests: readonly Readonly<{ url: string; body?: string }>[]) {
  const isOnRoute = ({ path }: ServerError) => requests.some(({ url }) => path && routeOf(url) === routeOf(path));
  const isInBody = ({ message }: ServerError) => {
    const own = message.replace(/^[\w.]+: /, '');
    return own.length >= 12 && requests.some(({ body }) => body?.includes(own));
  };
  const named = errors.filter((error) => isInBody(error) || isOnRoute(error));
  if (named.length > 0) return named;
  const open = errors.filter(({ path }) => !path || requests.length === 0);
  const topic = [...wordsOf(requests.map(({ url }) => pathOf(url)).join(' '))];
  const onTopic = open.filter(({ message, frames }) => {
    const words = wordsOf([message, ...frames.map(({ file }) => file.split('/').slice(-2).join(' '))].join(' '));
    return topic.some((word) => words.has(word));
  });
  return [onTopic, open].find((candidates) => candidates.length === 1) ?? [];
}

const mayEndServer = ({ kind, isLast }: ServerError) => kind !== 'exception' || isLast;
const asEnd = (error: ServerError) => factOf(error, error.kind === 'build' ? 'build' : 'crash');

/** The errors that would stop a start, or else the last one. */
export function stoppers<T extends LoggedError>(errors: readonly T[]): T[] {
  const fatal = errors.filter(({ kind }) => kind !== 'exception');
  return (fatal.length > 0 ? fatal : errors.filter(({ isLast }) => isLast)).slice(-MOST_FACTS);
}

function ofRunError({ failure: { symptom, attempt } }: Seen, errors: readonly ServerError[]): Logged {
  const own = attempt.errors[0]?.logged;
  const usesServer = symptom.locator ?? symptom.call ?? symptom.status ?? DROPPED.exec(symptom.message);
  // Not a test file that does not load, or the whole run's timeout.
  if (!own && !usesServer && !symptom.headline.includes('webServer')) return { facts: [], remarks: [] };
  const open = errors.filter(({ id, timing }) => (own ? own.includes(id) : timing !== 'routine'));
  const fatal = stoppers(open);
  const facts = (fatal.length > 0 ? fatal : open.slice(-1)).map((error) => factOf(error));
  return { facts, remarks: [] };
}

function ofTest(seen: Seen, errors: readonly ServerError[]): Logged {
  const sightings = seen.failure.attempt.sightings ?? [];
  const sighted = (when: Sighting['when']) =>
    errors.filter((error) => sightings.some((sighting) => sighting.id === error.id && sighting.when === when));
  const telling = (some: readonly ServerError[]) => some.filter(({ timing }) => timing !== 'routine');
  const [alone, shared, before] = [telling(sighted('alone')), telling(sighted('shared')), sighted('before')];
  const unplaced = errors.filter(({ timing }) => timing === 'unplaced');
  const ties = tiesOf(seen);

  const ended = before.length > 0 ? before : stoppers(unplaced).slice(-1);
  const proxyGotNoAnswer = ties.got5xx && [...alone, ...shared].some(({ message }) => DROPPED.test(message));
  const diedMeanwhile = ties.retryGotNoAnswer && ended.some((error) => [...alone, ...shared].includes(error));
  const isGone = (error: ServerError) => error.kind === 'crash' || !ties.got5xx;
  if ((ties.gotNoAnswer || proxyGotNoAnswer || diedMeanwhile) && ended.some((end) => mayEndServer(end) && isGone(end)))
    return { facts: ended.map(asEnd), remarks: [] };

  const unbuilt = before.filter(({ kind }) => kind === 'build');
  const open = [shared, unplaced, unbuilt].find((some) => some.length > 0) ?? [];
  const chosen = alone.length > 0 ? alone : ties.got5xx ? fitting(open, ties.refused) : [];
  const doubted = chosen.length > 0 ? [] : ties.got5xx ? open : shared;
  return {
    facts: chosen.slice(-MOST_FACTS).map((error) => factOf(error)),
    remarks: doubted.slice(-2).map((error) => ({
      ...factOf(error),
      summary: say.serverOutput.perhapsUnrelated(quote(error.message, 160)),
    })),
  };
}

/** `errors` are redacted. `seen.facts` are those that the failure's own attachments gave. */
export const loggedAbout = (seen: Seen, errors: readonly ServerError[]): Logged =>
  seen.failure.test ? ofTest(seen, errors) : ofRunError(seen, errors);

/** The logged errors first. An error page that shows one of them again has less of its stack. */
export function withLogged(facts: readonly Fact[], logged: readonly Fact[]): Fact[] {
  const messages = new Set(logged.map((fact) => 'message' in fact && fact.message));
  return [...logged, ...facts.filter((fact) => fact.kind !== 'server-error' || !messages.has(fact.message))];
}
