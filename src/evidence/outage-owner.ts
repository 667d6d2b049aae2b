import type { CodeGraph } from '../domain/code.ts';
import { type Finding, factsOf, type Outage } from '../domain/failure.ts';
import { hostOf, isLocalHost, pathOf } from '../text/urls.ts';

/** How Node and Python name a host that they could not reach. */
const NAMED_HOST =
  /\b(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH) (\[?[\w.:-]{2,260})|\bhost='([\w.-]{1,253})'/;
const RELATIVE_ADDRESS = /\(\s*["'`]\//;

const hostNamedIn = (text: string) => NAMED_HOST.exec(text)?.slice(1).find(Boolean);
const siteOf = (host: string) => host.replace(/:\d+$/, '').split('.').slice(-2).join('.');

/** Whose service is out, where the run shows it. `appHosts` are those that the run's pages come from. */
export function ownerOfOutage(
  { url, target }: Outage,
  finding: Finding,
  appHosts: ReadonlySet<string>,
  graph: CodeGraph | undefined,
): Outage['owner'] {
  const { headline, received, call, sourceLine = '' } = finding.symptom;
  const relayed = hostNamedIn(
    [
      ...factsOf(finding, 'request').map((request) => (request.url === url ? request.body : '')),
      ...factsOf(finding, 'server-error', 'alert').map(({ message }) => message),
      ...received,
    ].join('\n'),
  );
  const host = relayed ?? (url ? hostOf(url) : (hostNamedIn(headline) ?? target));
  if (!host) return undefined;
  if (isLocalHost(host)) return 'repository';
  if ([...appHosts].some(isLocalHost)) return 'third-party';

  // The app may be a deployment of this very change, at a public address.
  const inCode = url && !relayed ? (graph?.ownerOf(pathOf(url)) ?? 'unknown') : 'unknown';
  if (inCode === 'app' || inCode === 'backing') return 'repository';
  const isCalled = url !== undefined && url === call?.url;
  if (isCalled && RELATIVE_ADDRESS.test(sourceLine)) return 'repository';
  if (isCalled && inCode === 'elsewhere' && sourceLine.includes(host)) return 'third-party';
  if ([...appHosts].some((app) => siteOf(app) === siteOf(host))) return undefined;
  return relayed || appHosts.size > 0 || inCode === 'elsewhere' ? 'third-party' : undefined;
}
