import { type Fact, type Finding, factsOf } from '../domain/failure.ts';
import { hostOf, isLocalHost, isLoopback, pathOf } from '../text/urls.ts';
import { wordsOf } from '../text/words.ts';
import { isNamedLikeTelemetry, pageOf, siteOf } from './noise.ts';

/** Whether an address shares a word with what the test is about, or with what the page complains of. */
function topicOf(finding: Finding): (url: string) => boolean {
  const { symptom, test } = finding;
  const alerts = factsOf(finding, 'alert').map(({ message }) => message);
  const topic = wordsOf([test?.title, symptom.locator, ...symptom.expected, ...alerts].join(' '));
  return (url) => {
    const host = hostOf(url);
    return [...wordsOf(`${isLoopback(host) ? '' : host} ${pathOf(url)}`)].some((word) => topic.has(word));
  };
}

/** Requests of the page that share no word with the test, and that something more sets apart from its failure. */
export function withAsides(finding: Finding): Finding {
  const { trace } = finding.capture;
  const page = trace && pageOf(trace);
  if (!page) return finding;
  const isOnTopic = topicOf(finding);
  const facts = finding.facts.flatMap((fact): Fact[] => {
    if (fact.kind !== 'request' || fact.direct || fact.url === page.url || isOnTopic(fact.url)) return [fact];
    const { method, url, status, age } = fact;
    // The app reports on itself, and waits for no answer. What it reads from such an address is its data.
    if (method !== 'GET' && isNamedLikeTelemetry(url)) return [];
    if (url === finding.symptom.call?.url || factsOf(finding, 'alert').length > 0) return [fact];
    const sent = trace.requests.filter((other) => other.method === method && pathOf(other.url) === pathOf(url));
    const failedWhileLoading = sent.some((other) => other.age >= page.age && other.status === status);
    const isScript = sent.some(({ kind }) => kind === 'asset');
    // The test acted on the page after it, or the page showed the element all the same.
    const wasOutlived = page.age > 0 || (isScript && finding.symptom.element === 'present');
    const isRoutine = status >= 400 && (status < 500 || age < page.age);
    return [failedWhileLoading && wasOutlived && isRoutine ? { ...fact, aside: true } : fact];
  });
  return { ...finding, facts };
}

/**
 * Failed requests that a page sent while loading, or to another site, and that have no bearing on the test that we can see. Many apps
 * have a widget that always fails on CI, and with no passing trace to subtract it would look like an outage.
 */
export function backgroundOf(finding: Finding): Fact[] {
  const { capture, symptom } = finding;
  const requests = factsOf(finding, 'request');
  const page = capture.trace && pageOf(capture.trace);
  if (!page) return [];
  const appHost = hostOf(page.url);
  const isOnTopic = topicOf(finding);
  const hasAlert = factsOf(finding, 'alert').length > 0;
  // An app whose own API is down fails on several routes, or says so.
  const appIsDown = hasAlert || requests.filter(({ url }) => hostOf(url) === appHost).length > 1;

  // The page went on to show a value, only the wrong one. An outage leaves a gap or an apology instead.
  const showsOtherValue =
    symptom.element === 'present' &&
    [symptom.expected, symptom.received].every((values) => /[1-9]/.test(values.join()));

  return requests.filter(({ url, age, direct, status, failure }) => {
    const host = hostOf(url);
    const isOutage =
      (failure !== undefined && status === 0) || status > 500 || (host !== appHost && status > 0 && !isLoopback(host));
    const isData = capture.trace?.requests.some((request) => request.url === url && request.kind !== 'asset');
    const explainsAlert = appIsDown && (host === appHost || (isData && age === 0 && requests.length === 1));
    // A library may fetch from its maker's site at any time. That it failed just before the test did is no tie.
    const isUnremarked = !isLocalHost(host) && siteOf(url) !== siteOf(page.url) && !hasAlert;
    return (
      isOutage &&
      !direct &&
      (age >= page.age || !isData || showsOtherValue || isUnremarked) &&
      url !== page.url &&
      url !== symptom.call?.url &&
      !isOnTopic(url) &&
      !explainsAlert
    );
  });
}
