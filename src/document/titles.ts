import type { Judged } from '../domain/case.ts';
import { type Finding, factsOf, type Symptom } from '../domain/failure.ts';
import type { Message } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { pathOf } from '../text/urls.ts';
import { runningAt } from './run-evidence.ts';

const STATE_WORDS = {
  absent: 'is not found',
  ambiguous: 'matches several elements',
  covered: 'is covered by another element',
  hidden: 'stays hidden',
  disabled: 'stays disabled',
  present: 'is not as expected',
};

/** The element in a reader's words where it has a name, and by its locator where it has none. */
function elementOf({ sought, symptom }: Finding): string {
  const last = sought.at(-1);
  return last?.by === 'text'
    ? `${last.role ?? 'text'} ${quote(last.text, 50)}`
    : quote(last && symptom.locator?.startsWith('getByTestId') ? last.text : (symptom.locator ?? ''), 60);
}

const valuesOf = (values: Symptom['expected']) => quote(values.join(', '), 50);

function subjectOf(finding: Finding): string {
  const { locator, headline, status } = finding.symptom;
  if (locator) return `${headline.includes('toHaveCount') ? 'the count of ' : ''}${elementOf(finding)}`;
  return status
    ? 'the status'
    : headline.includes('toHaveURL')
      ? 'the address'
      : headline.includes('toHaveTitle')
        ? 'the title'
        : 'the value';
}

/** For a compared list or object the values are only the entries that differ. */
function differenceOf({ expected, received }: Symptom): string {
  if (expected.length === 0) return `has ${valuesOf(received)} too`;
  if (received.length === 0) return `lacks ${valuesOf(expected)}`;
  if (expected.toSorted().join() === received.toSorted().join())
    return expected.join().includes('[redacted]') ? 'differs in a redacted part' : 'is in another order';
  return `is ${received.join('') ? valuesOf(received) : 'empty'}, not ${valuesOf(expected)}`;
}

/** What the test saw, in a few words. */
export function symptomTitle(finding: Finding): string {
  const { element, expected, received, headline, message } = finding.symptom;
  const compared = element === 'absent' ? /^- Expected/m.test(message) : element !== 'hidden';
  if (compared && expected.length + received.length > 0)
    return `${subjectOf(finding)} ${differenceOf(finding.symptom)}`;
  if (element) return `${elementOf(finding)} ${STATE_WORDS[element]}`;
  return quote(shortHeadline(headline), 100);
}

/** Without its tag, and with the runner's long paths cut to their ends. */
export const shortHeadline = (headline: string): string =>
  headline
    .slice(0, 1000)
    .replace(/^Error: (\[[A-Z -]+\] )?/, '')
    .replace(/(?<=^|[\s'"])(?:\/[\w.@-]+){3,}((?:\/[\w.@-]+){2})/g, '…$1');

/** The cause in a few words: the nearest thing to it that the evidence shows. */
export function titleOf({ finding, candidates: [suspect], ruling }: Judged): Message {
  const replaced = suspect?.links.find((link) => link.replaced)?.replaced;
  if (replaced?.to && replaced.from && /^(drift|data)$/.test(ruling.verdict))
    return `${quote(replaced.from, 50)} is now ${quote(replaced.to, 50)}`;
  const { pattern, outage } = finding;
  // Of several tests that were running, the report does not say which held the run up.
  const [running, ...others] = runningAt(finding);
  if (running && others.length === 0) return `the whole run ran out of time in ${quote(running, 120)}`;
  if (pattern && (pattern.verdict === 'infrastructure' || !finding.test) && !finding.tag) return pattern.title;
  if (outage?.kind === 'unreachable' && outage.target && !outage.target.startsWith('/'))
    return `${quote(outage.target)} cannot be reached`;
  const [thrown] = factsOf(finding, 'server-error', 'page-error');
  const request = factsOf(finding, 'request').find(({ age }) => age <= 1);
  // A page that throws over a failed request only passes the failure on.
  if (thrown && !(request && thrown.kind === 'page-error' && thrown.message.startsWith('Error')))
    return `the ${thrown.kind === 'page-error' ? 'page' : 'server'} throws ${quote(thrown.message, 90)}`;
  if (finding.outage && !request && finding.symptom.status) return `a service answers ${finding.symptom.status}`;
  if (request?.status && request.status < 400) return 'the session is lost after signing in';
  if (request)
    return `${quote(`${request.method} ${pathOf(request.url)}`)} ${request.status ? `answers ${request.status}` : 'gets no answer'}`;
  return symptomTitle(finding);
}
