import { docs, type KnownError } from './known-error.ts';

export const networkErrors: readonly KnownError[] = [
  {
    id: 'cors-blocked',
    category: 'network',
    match:
      /blocked by CORS policy|Cross-Origin Request Blocked|not allowed by Access-Control-Allow-|due to access control checks|Preflight response is not successful/,
    links: docs('network'),
  },
  {
    id: 'connection-refused',
    category: 'network',
    match:
      /ERR_CONNECTION_REFUSED|NS_ERROR_CONNECTION_REFUSED|\bECONNREFUSED\b|[Cc]onnection refused|Could(?: not|n.t) connect to (?:the )?server|Can.t reach database server/,
    links: docs('test-webserver'),
    verdict: 'environment',
  },
  {
    id: 'host-not-found',
    category: 'network',
    match:
      /ERR_NAME_NOT_RESOLVED|ERR_NAME_RESOLUTION_FAILED|NS_ERROR_UNKNOWN_HOST|\bENOTFOUND\b|\bEAI_AGAIN\b|Error resolving [“"]|Could(?: not|n.t) resolve host|server with the specified hostname could not be found/,
    links: docs('test-webserver#adding-a-baseurl'),
    verdict: 'environment',
  },
  {
    id: 'certificate-refused',
    category: 'network',
    match:
      /ERR_CERT_|ERR_SSL_|ERR_TLS_CERT|\bSSL_ERROR_|\bSEC_ERROR_|MOZILLA_PKIX_ERROR|CERT_HAS_EXPIRED|certificate (?:has expired|is not yet valid)|self[- ]signed certificate|unable to (?:verify the first|get local issuer) certificate|Unacceptable TLS certificate|certificate for this server is invalid|SSL peer certificate|does not match certificate.s altnames|SSL routines:/,
    links: docs('api/class-testoptions#test-options-ignore-https-errors'),
    verdict: 'environment',
  },
  {
    id: 'host-unreachable',
    category: 'network',
    match:
      /ERR_(?:CONNECTION_TIMED_OUT|TIMED_OUT|ADDRESS_UNREACHABLE|PROXY_CONNECTION_FAILED|TUNNEL_CONNECTION_FAILED|SOCKS_CONNECTION_FAILED)|NS_ERROR_(?:NET_TIMEOUT|UNKNOWN_PROXY_HOST)|connect ETIMEDOUT|\bE(?:HOST|NET)UNREACH\b|Connect Timeout Error|No route to host/,
    links: docs('network#http-proxy'),
    verdict: 'environment',
  },
  {
    id: 'network-lost',
    category: 'network',
    match: /ERR_(?:INTERNET_DISCONNECTED|NETWORK_CHANGED)|NS_ERROR_OFFLINE|Internet connection appears to be offline/,
    links: docs('emulation#offline'),
  },
  {
    id: 'connection-dropped',
    category: 'network',
    match:
      /ERR_(?:CONNECTION_(?:RESET|CLOSED|ABORTED)|EMPTY_RESPONSE|HTTP2_PROTOCOL_ERROR|INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH)|NS_ERROR_NET_(?:RESET|INTERRUPT|EMPTY_RESPONSE|PARTIAL_TRANSFER)|\bECONNRESET\b|socket hang up|other side closed|network connection was lost|Connection (?:reset by peer|terminated unexpectedly)|socket disconnected before secure/,
    links: docs('api/class-apirequestcontext', 'network'),
  },
  {
    id: 'redirect-loop',
    category: 'network',
    match:
      /ERR_TOO_MANY_REDIRECTS|NS_ERROR_REDIRECT_LOOP|Max redirect count exceeded|[Tt]oo many (?:HTTP )?redirect|more than \d+ redirections/,
    links: docs('navigations'),
  },
  {
    id: 'gateway-error',
    category: 'network',
    match:
      /\b50[234][ :(-]{1,3}(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )50[234]\b/i,
    links: docs('network', 'mock'),
    verdict: 'environment',
  },
  {
    id: 'rate-limited',
    category: 'network',
    match:
      /Too Many Requests|rate limit exceeded|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )429\b/i,
    links: docs('mock'),
  },
  {
    id: 'server-error',
    category: 'network',
    match:
      /Internal Server Error|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )5\d\d\b/i,
    links: docs('api-testing', 'trace-viewer'),
  },
  {
    id: 'request-refused',
    category: 'network',
    match:
      /\b404[ :(-]{1,3}Not Found|\b400[ :(-]{1,3}Bad Request|ERR_HTTP_RESPONSE_CODE_FAILURE|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )4\d\d\b/i,
    links: docs('api-testing'),
  },
  {
    id: 'navigation-aborted',
    category: 'network',
    match:
      /net::ERR_ABORTED|NS_BINDING_ABORTED|Frame load interrupted|Load request cancelled|goto: Download is starting/,
    links: docs('navigations'),
  },
  {
    id: 'not-json',
    category: 'network',
    match:
      /is not valid JSON|Unexpected end of JSON input|in JSON at position|JSON\.parse: unexpected|JSON Parse error/,
    links: docs('api-testing'),
  },
  {
    id: 'request-failed',
    category: 'network',
    match:
      /net::ERR_(?!BLOCKED_BY_(?:RESPONSE|CSP))[A-Z_]+|NS_ERROR_[A-Z_]+|TypeError: (?:Failed to fetch|fetch failed|Load failed)|NetworkError when attempting|AxiosError: Network Error|WebSocket connection to .{1,300} failed/,
    links: docs('network#abort-requests', 'trace-viewer'),
  },
];
