import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

/** Failed waits and assertions that show a lost session. */
export const authSymptoms: readonly Pattern[] = [
  {
    id: 'login-redirect',
    category: 'auth',
    match:
      /^(?![\s\S]*(?:Expected[ a-z]{0,10}:|waiting for navigation to)[^\n]{0,300}(?:log-?in|sign[-_]?in|auth|sso))(?=[\s\S]*(?:toHaveURL|waitForURL|waitForNavigation))[\s\S]*(?:Received(?: string)?: +|navigated to )"[^"\n]{0,300}\/(?:log-?in|sign[-_]?in|sso|authorize)\b(?![\s\S]*navigated to)/i,
    title: 'the page ended on the sign-in screen',
    rootCause:
      'The test expected another address, but the browser was at the sign-in page: signing in failed or the session was lost.',
    suggestions: ["Check the test account's credentials, and that the saved `storageState` is fresh."],
    links: docs('auth'),
  },
  {
    id: 'status-unauthorized',
    category: 'auth',
    match: /^Expected: (?:20\d|30\d)\nReceived: 40[13]$|expected 40[13] to (?:be|equal|deeply equal) 20\d\b/m,
    title: 'a request was not authorised',
    rootCause: 'A request that should succeed was answered with 401 or 403.',
    suggestions: ['Check that the request carries a valid session or token with the right role.'],
    links: docs('auth', 'api-testing'),
  },
];

export const authErrors: readonly Pattern[] = [
  {
    id: 'storage-state-missing',
    category: 'auth',
    match: /Error reading storage state from|ENOENT[^\n]{0,300}(?:[\\/]\.auth[\\/]|storage-?state)/i,
    title: 'the saved sign-in is missing',
    rootCause: 'The `storageState` file was not written, so the sign-in setup failed or did not run.',
    suggestions: ['Check that the setup project passed and is in `dependencies` of this project.'],
    links: docs('auth#basic-shared-account-in-all-tests'),
  },
  {
    id: 'token-expired',
    category: 'auth',
    match:
      /TokenExpiredError|ExpiredToken|JWTExpired|\binvalid_grant\b|"exp" claim timestamp check failed|\b(?:jwt|token|session|signature)[ _](?:has |is )?expired|\bexpired[ _](?:jwt|token|session)/i,
    title: 'a token has expired',
    rootCause: 'A token or session was refused because it is too old.',
    suggestions: ['Sign in during each run instead of keeping a saved state, or renew the secret.'],
    links: docs('auth'),
  },
  {
    id: 'credentials-refused',
    category: 'auth',
    match:
      /ERR_INVALID_AUTH_CREDENTIALS|ERR_MISSING_AUTH_CREDENTIALS|JsonWebTokenError|\b(?:invalid|bad)[ _](?:credentials|api key|client\b)|password authentication failed|\b(?:authentication|login|sign-in) failed/i,
    title: 'credentials were refused',
    rootCause: 'A service did not accept the credentials that it was given.',
    suggestions: ['Check that the secret is set for this job. Pull requests from forks get none.'],
    links: docs('auth', 'network#http-authentication'),
  },
  {
    id: 'http-unauthorized',
    category: 'auth',
    match:
      /\b401[ :(-]{1,3}Unauthori[sz]ed|\b403[ :(-]{1,3}Forbidden|(?:← |\bHTTP |\bstatus(?: code| of)?[:=]? ?|\b(?:returned|responded with|failed:) )40[13]\b/i,
    title: 'a request was not authorised',
    rootCause: 'The server answered 401 or 403: the session or token is missing, stale or lacks a right.',
    suggestions: ['Check that the request carries a valid session or token with the right role.'],
    links: docs('auth', 'api-testing'),
  },
];
