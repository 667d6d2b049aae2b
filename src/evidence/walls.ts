// A page that stands in the way of whatever a test came for: a sign-in form, or an error page.
import { type Fact, type Finding, factsOf } from '../domain/failure.ts';
import { say } from '../messages/message.ts';
import { groupBy } from '../text/collections.ts';
import { quote } from '../text/text.ts';
import { pathOf } from '../text/urls.ts';

const SIGN_IN = /\b(?:log|sign)[ _-]?(?:in|on)\b|登[录入]/i;
/** A test of these belongs on the form. */
const ABOUT_ACCOUNTS = /(?:log|sign)(?:s|ged|ed|ging|ing)?[ _-]?(?:in|on|out|up)\b|auth|password|credential|regist/i;
const PASSWORD_FIELD = /- '?textbox "[^"\n]{0,40}(?:passw|密码)|<input [^<>]{0,300}\btype="password"/i;
/** As frameworks, routers and proxies head their own. */
const ERROR_PAGE =
  /^(?:Application error: |Unexpected Application Error|This page couldn.t load|Something went wrong\W*$|Internal (?:Server )?Error\W*$|(?:Error )?50[0234]\b\W*(?:$|Internal|Bad Gateway|Service|Gateway|Server))/i;

function headingsOf({ capture: { snapshot = '', trace } }: Finding): string[] {
  return [
    ...snapshot.matchAll(/- '?heading "((?:[^"\\\n]|\\.){1,300})"/g),
    ...(trace?.dom ?? '').matchAll(/<h[1-3]\b[^<>]{0,300}>([^<>]{1,300})/g),
  ].map(([, text = '']) => text.trim());
}

/** The test waited for something else than this page. */
const wasStopped = ({ symptom: { element, matcher, negated } }: Finding) =>
  element === 'absent' || ((matcher === 'toHaveURL' || matcher === 'toHaveTitle') && !negated);

function signInFormOf(finding: Finding): string | undefined {
  const { capture, symptom, test } = finding;
  const topic = [test?.file, test?.title, ...(test?.suite ?? []), symptom.locator, ...symptom.expected].join(' ');
  if (ABOUT_ACCOUNTS.test(topic)) return undefined;
  const address = pathOf(capture.trace?.url ?? (symptom.matcher === 'toHaveURL' ? (symptom.received[0] ?? '') : ''));
  const hasField = PASSWORD_FIELD.test(`${capture.snapshot ?? ''}\n${capture.trace?.dom ?? ''}`);
  const headings = headingsOf(finding);
  const heading = headings.find((text) => SIGN_IN.test(text));
  if (SIGN_IN.test(address)) return heading ?? address;
  const button = [...(capture.snapshot ?? '').matchAll(/- '?button "([^"\n]{1,40})"/g)].find(([, name = '']) =>
    SIGN_IN.test(name),
  )?.[1];
  // A home page may have such a form in a corner, and then it has other headings too.
  return hasField && new Set(headings).size <= 2 ? (heading ?? button) : undefined;
}

function errorPageOf(finding: Finding): Fact | undefined {
  const message = headingsOf(finding).find((text) => ERROR_PAGE.test(text));
  if (!message || finding.sought.some(({ text }) => ERROR_PAGE.test(text))) return undefined;
  return { kind: 'wall', message, summary: say.evidence.endedAtErrorPage(quote(message, 160)) };
}

/**
 * Adds the wall that stopped each test. A sign-in form is one only when tests that wait for different things end on it:
 * those that all wait for one thing may be signing in, and that thing a field which was renamed.
 */
export function withWalls(findings: readonly Finding[]): Finding[] {
  const stopped = findings.filter(wasStopped);
  const walls = new Map(stopped.map((finding) => [finding, errorPageOf(finding)]));
  const atForm = stopped.flatMap((finding) => {
    const heading = signInFormOf(finding);
    return heading ? [{ finding, heading }] : [];
  });
  // A test that has only the address to show is at the same form as one that has its heading.
  const message = atForm
    .map(({ heading }) => heading)
    .sort()
    .at(-1);
  if (message && groupBy(atForm, ({ finding }) => finding.shape).size > 1) {
    const wall: Fact = { kind: 'wall', isSignIn: true, message, summary: say.evidence.endedAtSignIn(quote(message)) };
    for (const { finding } of atForm) walls.set(finding, wall);
  }
  return findings.map((finding) => {
    const wall = walls.get(finding);
    return wall ? { ...finding, facts: [...finding.facts, wall] } : finding;
  });
}

function showsNothing({ capture: { snapshot, trace } }: Finding): boolean {
  if (snapshot !== undefined) return !/"|: \S/.test(snapshot);
  const body = trace?.dom?.split(/<body\b/)[1];
  return (
    body !== undefined && !/>\s*[^<\s]|<(?:img|canvas|input|svg)\b/.test(body.replace(/<noscript>.*?<\/noscript>/s, ''))
  );
}

/** Equal for tests that the same thing kept from the app, whatever each of them then waited for. */
export function wallKeyOf(finding: Finding): string | undefined {
  const [wall] = factsOf(finding, 'wall');
  const isRefused = factsOf(finding, 'request').some(({ status, age, aside }) => status === 401 && age <= 1 && !aside);
  if (wall?.isSignIn || isRefused || finding.symptom.status === 401) return 'signed out';
  const isUnbuilt = factsOf(finding, 'server-error').some(({ logged }) => logged === 'build');
  return isUnbuilt || (wasStopped(finding) && showsNothing(finding)) ? 'no app' : wall && `page ${wall.message}`;
}
