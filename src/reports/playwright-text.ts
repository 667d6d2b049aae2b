import type { TestError } from '../domain/run.ts';
import { errorFromText } from './stack.ts';

const HEADER = /^\s{0,20}(?:\[.{0,200}?\] › )?.{1,500}?:(\d{1,9}):\d{1,9} › .*\n/;
const RETRY = /^ {4}Retry #\d+ [─=-]*$/m;
const ATTACHMENTS = /^ {4}(?:attachment #\d+: |Error Context: )/m;
// A new error begins at the margin, after the stack of the one before or after a timeout, which has no stack.
const NEXT_ERROR = /\n\n(?=\S)(?<=^(?: {4}at |Test timeout of ).{1,1000}\n\n)/m;

/** A failure as Playwright prints it in a terminal, and so in JUnit: a heading, then each attempt's errors. */
export function parseFailureText(text: string): { line?: number; attempts: TestError[][] } | undefined {
  const header = HEADER.exec(text);
  if (!header) return undefined;
  const attempts = text
    .slice(header[0].length)
    .split(RETRY)
    .map((attempt) => (attempt.split(ATTACHMENTS, 1)[0] ?? '').replace(/^ {4}/gm, '').trim())
    .map((attempt) => attempt.split(NEXT_ERROR).filter(Boolean).map(errorFromText));
  return { line: Number(header[1]) || undefined, attempts };
}
