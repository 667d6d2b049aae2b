import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

export const networkErrors: readonly Pattern[] = [
  {
    id: 'cors-blocked',
    category: 'network',
    match:
      /blocked by CORS policy|Cross-Origin Request Blocked|not allowed by Access-Control-Allow-|due to access control checks|Preflight response is not successful/,
    title: 'a request was blocked by CORS',
    rootCause: "The browser blocked a request to another origin, because the answer does not allow the page's origin.",
    suggestions: ["Check the server's `Access-Control-Allow-*` headers against the origin that the tests use."],
    links: docs('network'),
  },
  {
    id: 'connection-refused',
    category: 'network',
    match:
      /ERR_CONNECTION_REFUSED|NS_ERROR_CONNECTION_REFUSED|\bECONNREFUSED\b|[Cc]onnection refused|Could(?: not|n.t) connect to (?:the )?server|Can.t reach database server/,
    title: 'a connection was refused',
    rootCause: 'Nothing listens at the address: the app or a service that it needs is not running there.',
    suggestions: [
      'Check that the server is up before the tests start and stays up, and that the host and port are right.',
    ],
    links: docs('test-webserver'),
    verdict: 'environment',
  },
  {
    id: 'host-not-found',
    category: 'network',
    match:
      /ERR_NAME_NOT_RESOLVED|ERR_NAME_RESOLUTION_FAILED|NS_ERROR_UNKNOWN_HOST|\bENOTFOUND\b|\bEAI_AGAIN\b|Error resolving [“"]|Could(?: not|n.t) resolve host|server with the specified hostname could not be found/,
    title: 'a host name does not resolve',
    rootCause: 'The host name has no address from where the tests run.',
    suggestions: ['Check the name in `baseURL` or the service address, and that the runner can see that network.'],
    links: docs('test-webserver#adding-a-baseurl'),
    verdict: 'environment',
  },
  {
    id: 'certificate-refused',
    category: 'network',
    match:
      /ERR_CERT_|ERR_SSL_|ERR_TLS_CERT|\bSSL_ERROR_|\bSEC_ERROR_|MOZILLA_PKIX_ERROR|CERT_HAS_EXPIRED|certificate (?:has expired|is not yet valid)|self[- ]signed certificate|unable to (?:verify the first|get local issuer) certificate|Unacceptable TLS certificate|certificate for this server is invalid|SSL peer certificate|does not match certificate.s altnames|SSL routines:/,
    title: 'a secure connection was refused',
    rootCause: "The server's certificate or TLS setup is not accepted.",
    suggestions: ['Renew the certificate or trust its issuer. For a test server, set `ignoreHTTPSErrors: true`.'],
    links: docs('api/class-testoptions#test-options-ignore-https-errors'),
    verdict: 'environment',
  },
  {
    id: 'host-unreachable',
    category: 'network',
    match:
      /ERR_(?:CONNECTION_TIMED_OUT|TIMED_OUT|ADDRESS_UNREACHABLE|PROXY_CONNECTION_FAILED|TUNNEL_CONNECTION_FAILED|SOCKS_CONNECTION_FAILED)|NS_ERROR_(?:NET_TIMEOUT|UNKNOWN_PROXY_HOST)|connect ETIMEDOUT|\bE(?:HOST|NET)UNREACH\b|Connect Timeout Error|No route to host/,
    title: 'a host cannot be reached',
    rootCause: 'No connection to the host or its proxy could be made.',
    suggestions: ['Check that the service is up, and the firewall, VPN or proxy between it and the runner.'],
    links: docs('network#http-proxy'),
    verdict: 'environment',
  },
  {
    id: 'network-lost',
    category: 'network',
    match: /ERR_(?:INTERNET_DISCONNECTED|NETWORK_CHANGED)|NS_ERROR_OFFLINE|Internet connection appears to be offline/,
    title: 'the network went away',
    rootCause: 'The browser was offline, or its network changed during a request.',
    suggestions: [
      'Check whether the test sets `offline`, or whether containers start and stop on the runner during the tests.',
    ],
    links: docs('emulation#offline'),
  },
  {
    id: 'connection-dropped',
    category: 'network',
    match:
      /ERR_(?:CONNECTION_(?:RESET|CLOSED|ABORTED)|EMPTY_RESPONSE|HTTP2_PROTOCOL_ERROR|INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH)|NS_ERROR_NET_(?:RESET|INTERRUPT|EMPTY_RESPONSE|PARTIAL_TRANSFER)|\bECONNRESET\b|socket hang up|other side closed|network connection was lost|Connection (?:reset by peer|terminated unexpectedly)|socket disconnected before secure/,
    title: 'the server dropped a connection',
    rootCause:
      'The server closed the connection without a full answer. It crashed, restarted or closed an idle socket.',
    suggestions: ["Read the server's log at the time of the request."],
    links: docs('api/class-apirequestcontext', 'network'),
  },
  {
    id: 'redirect-loop',
    category: 'network',
    match:
      /ERR_TOO_MANY_REDIRECTS|NS_ERROR_REDIRECT_LOOP|Max redirect count exceeded|[Tt]oo many (?:HTTP )?redirect|more than \d+ redirections/,
    title: 'a page redirects in a loop',
    rootCause: 'The address keeps redirecting and never gives a page.',
    suggestions: [
      'Follow the redirects in the trace. A sign-in guard that also guards the sign-in page is the usual cause.',
    ],
    links: docs('navigations'),
  },
  {
    id: 'gateway-error',
    category: 'network',
    match:
      /\b50[234][ :(-]{1,3}(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )50[234]\b/i,
    title: 'a service is unavailable',
    rootCause: 'The answer was 502, 503 or 504: the service is down, overloaded or still starting.',
    suggestions: ['Check the health of the service, then re-run the job.'],
    links: docs('network', 'mock'),
    verdict: 'environment',
  },
  {
    id: 'rate-limited',
    category: 'network',
    match:
      /Too Many Requests|rate limit exceeded|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )429\b/i,
    title: 'a service limits requests',
    rootCause: 'The service refused a request because too many were sent.',
    suggestions: ['Use fewer workers, raise the limit for tests, or mock the service.'],
    links: docs('mock'),
  },
  {
    id: 'server-error',
    category: 'network',
    match:
      /Internal Server Error|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )5\d\d\b/i,
    title: 'the server answered with an error',
    rootCause: 'The server failed while it handled a request.',
    suggestions: ["Read the body of the answer and the server's log."],
    links: docs('api-testing', 'trace-viewer'),
  },
  {
    id: 'request-refused',
    category: 'network',
    match:
      /\b404[ :(-]{1,3}Not Found|\b400[ :(-]{1,3}Bad Request|ERR_HTTP_RESPONSE_CODE_FAILURE|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )4\d\d\b/i,
    title: 'the server refused a request',
    rootCause: 'The server answered with an error status: the address or the data sent is not what it expects.',
    suggestions: ['Compare the request with the route that should handle it.'],
    links: docs('api-testing'),
  },
  {
    id: 'navigation-aborted',
    category: 'network',
    match:
      /net::ERR_ABORTED|NS_BINDING_ABORTED|Frame load interrupted|Load request cancelled|goto: Download is starting/,
    title: 'a navigation was aborted',
    rootCause: 'The page did not finish loading: another navigation, a download or the end of the test cut it off.',
    suggestions: ['Await the action before it, and check whether the address is a download.'],
    links: docs('navigations'),
  },
  {
    id: 'not-json',
    category: 'network',
    match:
      /is not valid JSON|Unexpected end of JSON input|in JSON at position|JSON\.parse: unexpected|JSON Parse error/,
    title: 'an answer is not JSON',
    rootCause: 'Text that should be JSON is not. Often an error page came instead of data.',
    suggestions: ['Check the status and body of the answer before parsing it.'],
    links: docs('api-testing'),
  },
  {
    id: 'request-failed',
    category: 'network',
    match:
      /net::ERR_(?!BLOCKED_BY_(?:RESPONSE|CSP))[A-Z_]+|NS_ERROR_[A-Z_]+|TypeError: (?:Failed to fetch|fetch failed|Load failed)|NetworkError when attempting|AxiosError: Network Error|WebSocket connection to .{1,300} failed/,
    title: 'a request failed',
    rootCause: 'A request got no answer.',
    suggestions: ['Find the request in the trace, and check whether a `route` in the test aborts it.'],
    links: docs('network#abort-requests', 'trace-viewer'),
  },
];
