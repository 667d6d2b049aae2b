// The form of a tool's result, and how to keep it within the size limit.
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { ToolError } from '../domain/tool-error.ts';
import { TOOL_LIMITS } from '../outputs/tool-results.ts';
import { oneLine } from '../text/printable.ts';
import { clip } from '../text/text.ts';

/** For the result's own keys, and for what the SDK and JSON-RPC put around it. */
const ENVELOPE = 500;
const LONGEST_PROBLEM = 1_000;

/** What a result's content may cost. */
export const ROOM = TOOL_LIMITS.result - ENVELOPE;

/** The text repeats the structured content, so that a host which shows only text has the same evidence. */
export const resultOf = (content: Record<string, unknown>): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(content) }],
  structuredContent: content,
});

export function refusalOf({ code, problem, remedy }: ToolError): CallToolResult {
  const message = `${oneLine(problem, LONGEST_PROBLEM)} ${oneLine(remedy, LONGEST_PROBLEM)}`;
  return { ...resultOf({ error: { code, message } }), isError: true };
}

/** The characters that a value adds to a serialised result: once as JSON, and once as JSON inside a string. */
export function costOf(value: unknown): number {
  const json = JSON.stringify(value);
  return json.length + JSON.stringify(json).length;
}

/** The value for the highest count, from `least` to `most`, that fits the room; failing that, for `least`. */
export function largestWithin<T>(
  room: number,
  [least, most]: readonly [number, number],
  build: (count: number) => T,
): T {
  const whole = build(most);
  if (costOf(whole) <= room) return whole;
  let [fits, fails] = [Math.min(least, most), most];
  while (fails - fits > 1) {
    const middle = Math.floor((fits + fails) / 2);
    if (costOf(build(middle)) <= room) fits = middle;
    else fails = middle;
  }
  return build(fits);
}

/** Clips a text so that it costs about as much as `limit` plain characters, though it be all quotes. */
export const brief = (text: string, limit: number): string =>
  largestWithin(2.5 * limit, [1, limit], (length) => clip(text, length));
