import { docs, type KnownError } from './known-error.ts';

/** Errors of JavaScript and Node that say little about their cause, so they come last. */
export const scriptErrors: readonly KnownError[] = [
  {
    id: 'target-closed',
    category: 'unknown',
    match:
      /Target (?:page, context or browser has been )?closed|(?:[Bb]rowser|[Pp]age|[Cc]ontext) (?:has been|was) closed|: (?:Page|Browser) closed|: Test ended\.|Request context disposed|Response has been disposed/,
    links: docs('best-practices#lint-your-tests'),
  },
  {
    id: 'route-handled-twice',
    category: 'network',
    match: /Route is already handled/,
    links: docs('api/class-route'),
    verdict: 'test-bug',
  },
  {
    id: 'file-missing',
    category: 'unknown',
    match: /\bENOENT\b|no such file or directory/i,
    links: docs('ci'),
  },
  {
    id: 'permission-denied',
    category: 'unknown',
    match: /\bEACCES\b|\bEPERM\b|\bEBUSY\b|\bEROFS\b/,
    links: docs('docker'),
  },
  {
    id: 'duplicate-record',
    category: 'unknown',
    match:
      /violates unique constraint|UNIQUE constraint failed|Unique constraint failed|E11000 duplicate key|Duplicate entry .{1,200} for key/,
    links: docs('test-parallel#isolate-test-data-between-parallel-workers'),
  },
  {
    id: 'missing-value',
    category: 'unknown',
    match:
      /Cannot (?:read|set) propert(?:y|ies) |Cannot destructure property|(?:undefined|null) is not an object|can't access property|TypeError: [^\n]{1,100} is (?:undefined|null|not iterable)/,
    links: docs('debug'),
  },
  {
    id: 'missing-name',
    category: 'unknown',
    match: /ReferenceError: |Can't find variable: | is not a (?:function|constructor)\b/,
    links: docs('evaluating'),
  },
  {
    id: 'syntax-error',
    category: 'unknown',
    match: /SyntaxError: |Transform failed with \d+ error/,
    links: docs('test-typescript'),
  },
];
