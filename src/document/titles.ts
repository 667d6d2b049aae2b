import type { Judged } from '../domain/case.ts';
import { breakdownOf, type Finding, factsOf, runningAt, type Symptom } from '../domain/failure.ts';
import { type Message, say } from '../messages/message.ts';
import { MASK } from '../redaction/redact.ts';
import { quote } from '../text/text.ts';
import { pathOf } from '../text/urls.ts';
import { assertionTitle } from './assertion-title.ts';
import { hunksToName } from './suspects.ts';

const { titles } = say;

const LONGEST_LOCATOR = 60;

const BY_STATE = {
  absent: titles.absent,
  ambiguous: titles.ambiguous,
  covered: titles.covered,
  hidden: titles.hidden,
  disabled: titles.disabled,
  present: titles.unexpected,
};

/** The element in a reader's words where it has a name, and by its locator where it has none. */
function elementOf({ sought, symptom: { locator = '' } }: Finding): Message {
  const last = sought.at(-1);
  if (last?.by === 'text') return titles.element(quote(last.text, 50), last.role);
  return say.common.verbatim(
    quote(last && locator.startsWith('getByTestId') ? last.text : endOf(locator), LONGEST_LOCATOR),
  );
}

/** The locators of one suite tend to start alike, so a long one loses its first calls. */
function endOf(locator: string): string {
  if (locator.length <= LONGEST_LOCATOR) return locator;
  const ends = [...locator.matchAll(/\)\.(?=locator\(|getBy|frameLocator\()/g)].map(
    ({ index }) => `…${locator.slice(index + 2)}`,
  );
  return ends.find((end) => end.length <= LONGEST_LOCATOR) ?? ends.at(-1) ?? locator;
}

const valuesOf = (values: Symptom['expected']) => quote(values.join(', '), 50);

function subjectOf(finding: Finding): Message {
  const { locator, matcher, status } = finding.symptom;
  if (locator) return matcher === 'toHaveCount' ? titles.theCountOf(elementOf(finding)) : elementOf(finding);
  if (status) return titles.theStatus;
  if (matcher === 'toHaveURL') return titles.theAddress;
  return matcher === 'toHaveTitle' ? titles.theTitle : titles.theValue;
}

/** For a compared list or object the values are only the entries that differ. */
function differenceOf(subject: Message, { expected, received }: Symptom): Message {
  if (expected.length === 0) return titles.hasMore(subject, valuesOf(received));
  if (received.length === 0) return titles.lacks(subject, valuesOf(expected));
  if (expected.toSorted().join() === received.toSorted().join())
    return expected.join().includes(MASK) ? titles.differsInRedactedPart(subject) : titles.inAnotherOrder(subject);
  return received.join('')
    ? titles.differs(subject, valuesOf(received), valuesOf(expected))
    : titles.isEmpty(subject, valuesOf(expected));
}

/** What the test saw, in a few words. */
export function symptomTitle(finding: Finding): Message {
  const { element, expected, received, headline, hasDiff } = finding.symptom;
  if (finding.pattern?.id === 'screenshot-mismatch' && element !== 'absent')
    return finding.symptom.locator ? titles.screenshotOfDiffers(elementOf(finding)) : titles.screenshotDiffers;
  const special = assertionTitle(subjectOf(finding), finding.symptom);
  if (special) return special;
  const compared = element === 'absent' ? hasDiff : element !== 'hidden';
  if (compared && expected.length + received.length > 0) return differenceOf(subjectOf(finding), finding.symptom);
  if (element) return BY_STATE[element](elementOf(finding));
  return say.common.verbatim(quote(shortHeadline(headline), 100));
}

/** Without its tag, and with the runner's long paths cut to their ends. */
export const shortHeadline = (headline: string): string =>
  headline
    .slice(0, 1000)
    .replace(/^Error: (\[[A-Z -]+\] )?/, '')
    .replace(/(?<=^|[\s'"])(?:\/[\w.@-]+){3,}((?:\/[\w.@-]+){2})/g, '…$1');

/** The value that the first suspect or lead replaced, and its replacement, both quoted. */
export function replacementOf(lead: Judged): [from: string, to: string] | undefined {
  const replaced = hunksToName(lead)[0]?.links.find((link) => link.replaced)?.replaced;
  return replaced?.from && replaced.to ? [quote(replaced.from, 50), quote(replaced.to, 50)] : undefined;
}

/** What lies behind the symptom, where the evidence shows it. */
export function underlyingTitle(lead: Judged): Message | undefined {
  const { finding, ruling } = lead;
  const replacement = replacementOf(lead);
  if (replacement && (ruling.verdict === 'drift' || ruling.verdict === 'data')) return titles.replaced(...replacement);
  const { pattern, outage } = finding;
  // Of several tests that were running, the report does not say which held the run up.
  const [running, ...others] = runningAt(finding);
  if (running && others.length === 0) return titles.runTimedOut(quote(running, 120));
  const breakdown = breakdownOf(finding);
  if (breakdown)
    return say.serverOutput[breakdown.logged === 'build' ? 'buildTitle' : 'crashTitle'](quote(breakdown.message, 90));
  if (pattern && (pattern.verdict === 'infrastructure' || !finding.test) && !finding.tag) return pattern.title;
  if (outage?.kind === 'unreachable' && outage.target && !outage.target.startsWith('/'))
    return titles.unreachable(quote(outage.target));
  const [thrown] = factsOf(finding, 'server-error', 'page-error');
  const request = factsOf(finding, 'request').find(({ age, aside }) => age <= 1 && !aside);
  // A page that throws over a failed request only passes the failure on.
  if (thrown && !(request && thrown.kind === 'page-error' && thrown.message.startsWith('Error')))
    return (thrown.kind === 'page-error' ? titles.pageThrows : titles.serverThrows)(quote(thrown.message, 90));
  const [wall] = factsOf(finding, 'wall');
  if (!request && wall) return titles.stoppedAt(quote(wall.message, 90));
  if (!request) return outage && finding.symptom.status ? titles.serviceAnswers(finding.symptom.status) : undefined;
  const name = quote(`${request.method} ${pathOf(request.url)}`);
  if (!request.status) return titles.requestUnanswered(name);
  if (request.status >= 400) return titles.requestAnswers(name, request.status);
  return request.body ? titles.answersWithError(name, quote(request.body, 90)) : titles.sessionLost;
}

/** The cause in a few words: the nearest thing to it that the evidence shows. */
export const titleOf = (lead: Judged): Message => underlyingTitle(lead) ?? symptomTitle(lead.finding);
