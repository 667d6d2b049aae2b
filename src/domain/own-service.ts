// A change can stop its own repository's services from starting, or crash them. Their being down clears nothing.

import { hostOf, isLocalHost } from '../text/urls.ts';
import { type Finding, factsOf } from './failure.ts';

const NO_ANSWER = /REFUSED|RESET|CLOSED|EMPTY_RESPONSE|socket hang up|Connection refused/;
const NETWORK_PATTERN =
  /^(connection-(refused|dropped)|host-(not-found|unreachable)|gateway-error|certificate-refused)$/;

const isDown = ({ outage }: Finding) => outage?.kind === 'unreachable' || outage?.kind === 'unavailable';

/** The app, or a service on the runner or its network, did not start or did not answer. */
export const ownServiceIsDown = (finding: Finding): boolean =>
  (isDown(finding) && finding.outage?.owner === 'repository') ||
  /^web-server-(timeout|exited)$/.test(finding.pattern?.id ?? '') ||
  factsOf(finding, 'request').some(({ url, failure = '' }) => NO_ANSWER.test(failure) && isLocalHost(hostOf(url)));

/** Something is down, and nothing shows that it is someone else's. */
export const ownServiceMayBeDown = (finding: Finding): boolean =>
  ownServiceIsDown(finding) ||
  (finding.outage?.owner !== 'third-party' && (isDown(finding) || NETWORK_PATTERN.test(finding.pattern?.id ?? '')));

export const isNetworkPattern = (id: string): boolean => NETWORK_PATTERN.test(id);
