import type { CodeGraph } from '../domain/code.ts';
import { type Finding, factsOf, type Outage } from '../domain/failure.ts';
import { groupBy } from '../text/collections.ts';
import { hostOf, isLocalHost, isLoopback, pathOf } from '../text/urls.ts';
import { backgroundOf } from './background.ts';
import { outageIn, relayedOutage } from './outage.ts';
import { ownerOfOutage } from './outage-owner.ts';

/** Where the run's pages come from. With no trace, a page's address in a message or the commonest host must do. */
function appHostsOf(findings: readonly Finding[]): Set<string> {
  const pages = findings.flatMap(({ capture, symptom }) => [
    capture.trace?.url ?? '',
    symptom.message.includes('→') ? '' : (symptom.call?.url ?? ''),
  ]);
  return new Set(pages.map(hostOf).filter(Boolean));
}

const fits = (inner: Outage, outer: Outage) =>
  inner.status === outer.status ||
  inner.kind === outer.kind ||
  (outer.kind === 'unreachable' && inner.kind === 'unavailable');

/** The page asked another site by itself, did not go there, and shows no complaint. */
const onlyCoincides = ({ url }: Outage, finding: Finding): boolean =>
  factsOf(finding, 'request').some((request) => request.url === url && !request.direct) &&
  !isLocalHost(hostOf(url ?? '')) &&
  url !== finding.symptom.call?.url &&
  !finding.capture.trace?.requests.some((request) => request.url === url && request.kind === 'document') &&
  factsOf(finding, 'alert').length === 0;

/**
 * Finds each failure's outage, then ties together those of one service. The app's 502s and a test's own refused
 * connection are one outage, seen from two sides.
 */
export function withOutages(examined: readonly Finding[], graph: CodeGraph | undefined): Finding[] {
  const findings = examined.map((finding) => {
    const background = backgroundOf(finding);
    return { ...finding, background, facts: finding.facts.filter((fact) => !background.includes(fact)) };
  });
  const appHosts = appHostsOf(findings);
  const hasOwnApi = findings.some(({ capture }) =>
    capture.trace?.requests.some(
      ({ url, kind, direct }) => kind === 'data' && !direct && appHosts.has(hostOf(url)) && !/\.\w+$/.test(pathOf(url)),
    ),
  );
  const ownerOf = (url: string) => {
    const host = hostOf(url);
    const inCode = graph?.ownerOf(pathOf(url)) ?? 'unknown';
    if (appHosts.has(host)) return 'app';
    if (hasOwnApi) return inCode === 'elsewhere' && !isLoopback(host) ? 'elsewhere' : 'backing';
    // An app's API often has a port of its own, so another port alone proves nothing.
    if (inCode === 'unknown') return appHosts.size === 0 || isLoopback(host) ? 'app' : 'elsewhere';
    return inCode === 'elsewhere' && isLoopback(host) ? 'backing' : inCode;
  };
  const own = findings.map((finding): Outage | undefined => {
    const outage = outageIn(finding.symptom, finding.facts, ownerOf);
    const owner = outage && ownerOfOutage(outage, finding, appHosts, graph);
    return outage && { ...outage, owner, coincides: owner === 'third-party' && onlyCoincides(outage, finding) };
  });
  const seenFirstHand = [
    ...groupBy(own.filter((outage) => outage?.firstHand) as Outage[], ({ target }) => target).values(),
  ].map(([outage]) => outage);
  // The same error answer from several routes is one service behind all of them.
  const byAnswer = new Map<string, Outage>();

  return findings.map((finding, index) => {
    const outage = own[index];
    if (outage?.firstHand) return { ...finding, outage };
    const behind = seenFirstHand.filter((outer) =>
      outage ? fits(outage, outer) : relayedOutage(outer, finding.symptom, finding.facts),
    );
    const [outer] = behind;
    if (outer && behind.length === 1) {
      const { said, summary } = outage ?? relayedOutage(outer, finding.symptom, finding.facts) ?? outer;
      return { ...finding, outage: { ...outer, said, summary } };
    }
    if (!outage) return finding;
    const answer =
      finding.facts.flatMap((fact) =>
        fact.kind === 'request' && fact.body ? [`${fact.status} ${fact.body}`] : [],
      )[0] ?? '';
    if (answer && !byAnswer.has(answer)) byAnswer.set(answer, outage);
    return { ...finding, outage: { ...outage, target: byAnswer.get(answer)?.target ?? outage.target } };
  });
}
