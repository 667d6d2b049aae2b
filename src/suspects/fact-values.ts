import type { Fact } from '../domain/failure.ts';
import { quote } from '../text/text.ts';
import { hostOf, isLoopback, pathOf } from '../text/urls.ts';

/** Further on, a long message holds stacks and pages, whose words say little about the failure. */
export const LONGEST = { message: 160, logLine: 200 };

/** What the app showed in a fact, as one line to search or compare. It has none of our own wording. */
export function valuesOf(fact: Fact): string {
  if (fact.kind !== 'request') return quote(fact.message, fact.kind === 'console' ? LONGEST.logLine : LONGEST.message);
  const { method, url, status, failure = '', body = '' } = fact;
  // Workers may each have a server of their own, so the port only counts when it did not answer.
  const host = isLoopback(hostOf(url)) && (status > 0 || !failure) ? '' : hostOf(url);
  const answer = status > 0 ? `${status} ${body && quote(body, LONGEST.message)}` : failure;
  return `${quote(`${method} ${host}${pathOf(url)}`)} ${answer}`;
}
