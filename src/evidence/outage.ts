import { type Fact, factsOf, type Outage, type Symptom } from '../domain/failure.ts';
import { say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { hostOf, routeOf } from '../text/urls.ts';

const UNREACHABLE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH|ERR_(CONNECTION_(REFUSED|TIMED_OUT)|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|CERT_|SSL_)|NS_ERROR_(CONNECTION_REFUSED|UNKNOWN_HOST)|connection refused|fetch failed|certificate has expired|\b(could not|couldn.t|cannot|unable to|failed to) (reach|connect)|\bunreachable\b/i;
const UNAVAILABLE =
  /bad gateway|gateway time-?out|too many requests|rate limit|(service|temporarily|currently|provider|is|are) unavailable|(under|for) maintenance|upstream (error|time)/i;
const BAD_KEY =
  /\b(invalid|missing|expired|bad|wrong|revoked|unknown)\b.{0,20}\b(api[ _-]?key|key|secret|client[ _]id)\b|\bapi[ _-]?key\b.{0,30}\b(invalid|missing|expired|required|rejected)/i;
const UNSET =
  /\b[A-Z][A-Z\d]{1,30}(_[A-Z\d]{1,30}){1,6}\b.{0,40}\b(not (set|defined|configured)|is (missing|required|empty|unset)|must be set)|\b[Mm]issing\b.{0,40}\b[A-Z][A-Z\d]{1,30}_[A-Z\d_]{1,60}\b|environment variable|is not configured|KeyError: '[A-Z]{2,30}_[A-Z_]{2,60}'/;
const GATEWAY_STATUSES = new Set([429, 502, 503, 504]);
// A request that the test outlived by this many actions did not stop it.
const STALE_AGE = 4;

/** Who answers an address: the app, a service behind it whose code is in the repository, or someone else. */
type OwnerOf = (url: string) => 'app' | 'backing' | 'elsewhere';

function kindInText(text: string): Outage['kind'] | undefined {
  if (UNSET.test(text)) return 'setting';
  if (BAD_KEY.test(text)) return 'credentials';
  if (UNREACHABLE.test(text)) return 'unreachable';
  return UNAVAILABLE.test(text) ? 'unavailable' : undefined;
}

function inRequests(facts: readonly Fact[], ownerOf: OwnerOf): Outage | undefined {
  for (const { url, status, failure, body, direct, age, summary } of factsOf({ facts }, 'request')) {
    if (age >= STALE_AGE) continue;
    const host = hostOf(url);
    const owner = ownerOf(url);
    const elsewhere = owner !== 'app';
    const refusal = status === 401 || status === 403;
    const byWords = kindInText(`${failure ?? ''} ${status >= 500 || status === 429 || refusal ? (body ?? '') : ''}`);
    const byStatus =
      GATEWAY_STATUSES.has(status) || (owner === 'elsewhere' && status >= 500) ? 'unavailable' : undefined;
    const isBlocked =
      elsewhere &&
      failure !== undefined &&
      factsOf({ facts }, 'console').some(({ message }) => message.includes('CORS') && message.includes(host));
    const kind =
      byWords ?? byStatus ?? (isBlocked ? 'setting' : undefined) ?? (elsewhere && refusal ? 'credentials' : undefined);
    const firstHand = failure !== undefined || (elsewhere && direct);
    if (kind)
      return {
        kind,
        target: elsewhere || status === 0 ? host : routeOf(url),
        url,
        status: status || undefined,
        said: status > 0 ? body : failure,
        summary,
        firstHand,
      };
  }
  return undefined;
}

export function outageIn(symptom: Symptom, facts: readonly Fact[], ownerOf: OwnerOf): Outage | undefined {
  const fromRequest = inRequests(facts, ownerOf);
  if (fromRequest) return fromRequest;
  const { status, headline, received, expected } = symptom;
  if (status && GATEWAY_STATUSES.has(status)) {
    return { kind: 'unavailable', target: '', status, summary: say.evidence.testGotStatus(status), firstHand: false };
  }
  const texts = [
    ...factsOf({ facts }, 'server-error'),
    // A page has one apology for every failed request, and the request itself was no outage.
    ...(factsOf({ facts }, 'request').length > 0 ? [] : factsOf({ facts }, 'page-error', 'alert')),
    ...[headline, ...received].map((message) => ({ message, summary: say.evidence.testSaw(quote(message, 160)) })),
  ];
  // A test of how the app handles an outage expects those very words.
  if (kindInText([...expected, symptom.locator].join(' '))) return undefined;
  for (const { message, summary } of texts) {
    const kind = kindInText(message);
    const target = /(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN) ([\w.:-]+)/.exec(message)?.[1] ?? '';
    const hearsay =
      message !== headline && !factsOf({ facts }, 'server-error').some((fact) => fact.message === message);
    if (kind) return { kind, target, said: message, summary, firstHand: false, hearsay };
  }
  return undefined;
}

const REASON_PHRASES: Readonly<Record<number, RegExp>> = {
  401: /unauthori[sz]ed/i,
  403: /forbidden/i,
  500: /internal server error/i,
};

/** A bare 401 or 500 from the app says little, until another test gets the same answer from the service behind it. */
export function relayedOutage(outage: Outage, symptom: Symptom, facts: readonly Fact[]): Outage | undefined {
  const { status } = outage;
  if (!outage.firstHand || !status || factsOf({ facts }, 'server-error').some(({ frames }) => frames.length > 0))
    return undefined;
  const texts = [...symptom.received, ...factsOf({ facts }, 'alert').map(({ message }) => message)];
  const isRelayed =
    symptom.status === status ||
    factsOf({ facts }, 'request').some((request) => request.status === status && request.age < STALE_AGE) ||
    texts.some((text) => REASON_PHRASES[status]?.test(text));
  const summary = say.evidence.statusPassedOn(status, quote(outage.target));
  return isRelayed ? { ...outage, said: undefined, summary, firstHand: false } : undefined;
}
