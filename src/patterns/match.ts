import type { Pattern } from '../domain/pattern.ts';

// An error says what it is at its start, and a call log says where it got stuck at its end.
const HEAD = 4000;
const TAIL = 2000;

/** The first pattern that matches a message without colour codes, code snippet or stack. */
export function matchPattern(patterns: readonly Pattern[], text: string): Pattern | undefined {
  const bounded = text.length > HEAD + TAIL ? `${text.slice(0, HEAD)}\n${text.slice(-TAIL)}` : text;
  const message = bounded.replaceAll('\r\n', '\n');
  return patterns.find((pattern) => pattern.match.test(message));
}
