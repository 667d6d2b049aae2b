import { docs, type KnownError } from './known-error.ts';

/** Failed waits and assertions that show a lost session. */
export const authSymptoms: readonly KnownError[] = [
  {
    id: 'login-redirect',
    category: 'auth',
    match:
      /^(?![\s\S]*(?:Expected[ a-z]{0,10}:|waiting for navigation to)[^\n]{0,300}(?:log-?in|sign[-_]?in|auth|sso))(?=[\s\S]*(?:toHaveURL|waitForURL|waitForNavigation))[\s\S]*(?:Received(?: string)?: +|navigated to )"[^"\n]{0,300}\/(?:log-?in|sign[-_]?in|sso|authorize)\b(?![\s\S]*navigated to)/i,
    links: docs('auth'),
  },
  {
    id: 'status-unauthorized',
    category: 'auth',
    match: /^Expected: (?:20\d|30\d)\nReceived: 40[13]$|expected 40[13] to (?:be|equal|deeply equal) 20\d\b/m,
    links: docs('auth', 'api-testing'),
  },
];

export const authErrors: readonly KnownError[] = [
  {
    id: 'storage-state-missing',
    category: 'auth',
    match: /Error reading storage state from|ENOENT[^\n]{0,300}(?:[\\/]\.auth[\\/]|storage-?state)/i,
    links: docs('auth#basic-shared-account-in-all-tests'),
  },
  {
    id: 'token-expired',
    category: 'auth',
    match:
      /TokenExpiredError|ExpiredToken|JWTExpired|\binvalid_grant\b|"exp" claim timestamp check failed|\b(?:jwt|token|session|signature)[ _](?:has |is )?expired|\bexpired[ _](?:jwt|token|session)/i,
    links: docs('auth'),
  },
  {
    id: 'credentials-refused',
    category: 'auth',
    match:
      /ERR_INVALID_AUTH_CREDENTIALS|ERR_MISSING_AUTH_CREDENTIALS|JsonWebTokenError|\b(?:invalid|bad)[ _](?:credentials|api key|client\b)|password authentication failed|\b(?:authentication|login|sign-in) failed/i,
    links: docs('auth', 'network#http-authentication'),
  },
  {
    id: 'http-unauthorized',
    category: 'auth',
    match:
      /\b401[ :(-]{1,3}Unauthori[sz]ed|\b403[ :(-]{1,3}Forbidden|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )40[13]\b/i,
    links: docs('auth', 'api-testing'),
  },
];
