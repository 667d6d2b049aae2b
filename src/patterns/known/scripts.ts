import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

/** Errors of JavaScript and Node that say little about their cause, so they come last. */
export const scriptErrors: readonly Pattern[] = [
  {
    id: 'target-closed',
    category: 'unknown',
    match:
      /Target (?:page, context or browser has been )?closed|(?:[Bb]rowser|[Pp]age|[Cc]ontext) (?:has been|was) closed|: (?:Page|Browser) closed|: Test ended\.|Request context disposed|Response has been disposed/,
    title: 'the page was closed too early',
    rootCause: 'A call ran after its page was closed. It was not awaited, the test had ended, or the browser died.',
    suggestions: ['Look for a missing `await`, and for an earlier error in the same test.'],
    links: docs('best-practices#lint-your-tests'),
  },
  {
    id: 'route-handled-twice',
    category: 'network',
    match: /Route is already handled/,
    title: 'a mocked request was answered twice',
    rootCause: 'A route handler answered a request that was already answered.',
    suggestions: ['Call one of `fulfill`, `continue`, `abort` and `fallback`, once.'],
    links: docs('api/class-route'),
    verdict: 'test-bug',
  },
  {
    id: 'file-missing',
    category: 'unknown',
    match: /\bENOENT\b|no such file or directory/i,
    title: 'a file is missing',
    rootCause: 'A file or program that the code opens is not there.',
    suggestions: [
      'Check that it is committed or built on CI, and that its path does not depend on the working directory.',
    ],
    links: docs('ci'),
  },
  {
    id: 'permission-denied',
    category: 'unknown',
    match: /\bEACCES\b|\bEPERM\b|\bEBUSY\b|\bEROFS\b/,
    title: 'a file cannot be used',
    rootCause: 'The operating system refused access to a file or port.',
    suggestions: ['Check the user that the job runs as, and whether another process holds the file.'],
    links: docs('docker'),
  },
  {
    id: 'duplicate-record',
    category: 'unknown',
    match:
      /violates unique constraint|UNIQUE constraint failed|Unique constraint failed|E11000 duplicate key|Duplicate entry .{1,200} for key/,
    title: 'a record already exists',
    rootCause:
      'The database refused a record because an equal one exists, often from another test or an earlier attempt.',
    suggestions: ['Give each test and attempt its own data, or reset the database between them.'],
    links: docs('test-parallel#isolate-test-data-between-parallel-workers'),
  },
  {
    id: 'missing-value',
    category: 'unknown',
    match:
      /Cannot (?:read|set) propert(?:y|ies) |Cannot destructure property|(?:undefined|null) is not an object|can't access property|TypeError: [^\n]{1,100} is (?:undefined|null|not iterable)/,
    title: 'code used a value that is missing',
    rootCause: 'Code used a value that is `undefined` or `null`.',
    suggestions: ['Go to the first line of the stack that is yours, and follow the value back.'],
    links: docs('debug'),
  },
  {
    id: 'missing-name',
    category: 'unknown',
    match: /ReferenceError: |Can't find variable: | is not a (?:function|constructor)\b/,
    title: 'code used a name that does not exist',
    rootCause: 'Code used a variable or function that does not exist there.',
    suggestions: [
      'Check for a rename or a missing import. Code inside `page.evaluate()` cannot see variables of the test.',
    ],
    links: docs('evaluating'),
  },
  {
    id: 'syntax-error',
    category: 'unknown',
    match: /SyntaxError: |Transform failed with \d+ error/,
    title: 'a file has a syntax error',
    rootCause: 'A file cannot be parsed.',
    suggestions: ['Fix the line that the error names.'],
    links: docs('test-typescript'),
  },
];
