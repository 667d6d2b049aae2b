import { type Fact, type Finding, factsOf } from '../domain/failure.ts';
import { hostOf, isLoopback, pathOf } from '../text/urls.ts';
import { wordsOf } from '../text/words.ts';

/**
 * Failed requests that a page sent while loading and that have no bearing on the test that we can see. Many apps
 * have a widget that always fails on CI, and with no passing trace to subtract it would look like an outage.
 */
export function backgroundOf(finding: Finding): Fact[] {
  const { capture, symptom, test } = finding;
  const requests = factsOf(finding, 'request');
  const page = capture.trace?.requests.findLast(
    ({ kind, url }) => kind === 'document' && hostOf(url) === hostOf(capture.trace?.url ?? ''),
  );
  if (!page) return [];
  const appHost = hostOf(page.url);
  const topic = wordsOf(
    [
      test?.title,
      symptom.locator,
      ...symptom.expected,
      ...factsOf(finding, 'alert').map(({ message }) => message),
    ].join(' '),
  );
  // An app whose own API is down fails on several routes, or says so.
  const appIsDown =
    factsOf(finding, 'alert').length > 0 || requests.filter(({ url }) => hostOf(url) === appHost).length > 1;

  // The page went on to show a value, only the wrong one. An outage leaves a gap or an apology instead.
  const showsOtherValue =
    symptom.element === 'present' &&
    [symptom.expected, symptom.received].every((values) => /[1-9]/.test(values.join()));

  return requests.filter(({ url, age, direct, status, failure }) => {
    const host = hostOf(url);
    const isOutage =
      (failure !== undefined && status === 0) || status > 500 || (host !== appHost && status > 0 && !isLoopback(host));
    const isOnTopic = [...wordsOf(`${isLoopback(host) ? '' : host} ${pathOf(url)}`)].some((word) => topic.has(word));
    const isData = capture.trace?.requests.some((request) => request.url === url && request.kind !== 'asset');
    const explainsAlert = appIsDown && (host === appHost || (isData && age === 0 && requests.length === 1));
    return (
      isOutage &&
      !direct &&
      (age >= page.age || !isData || showsOtherValue) &&
      url !== page.url &&
      url !== symptom.call?.url &&
      !isOnTopic &&
      !explainsAlert
    );
  });
}
