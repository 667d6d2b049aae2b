import { clip } from '../text/text.ts';
import type { Account } from './session.ts';

const LONGEST = 600;
/** An agent's log comes first, and its answer last. */
const READ_OF_REPLY = 50_000;
const FIELDS = { rootCause: 'root[ _]?cause', fix: 'fix', why: 'why' } as const;

export const ANSWER_FORM = [
  'ROOT CAUSE: <what was wrong>',
  'FIX: <what you changed>',
  'WHY: <why that makes the tests pass>',
].join('\n');

function unescaped(json: string): string {
  try {
    return JSON.parse(json);
  } catch {
    return '';
  }
}

const JSON_STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;

/** The last value that is not the form's own blank, which an agent that echoes its prompt prints too. */
function fieldIn(text: string, field: string): string | undefined {
  const pattern = String.raw`^[ \t>*#_-]{0,8}${field}[*_]{0,2}:[*_ \t]*(.+)|"${field}"\s*:\s*(${JSON_STRING})`;
  const values = [...text.matchAll(new RegExp(pattern, 'gim'))].map(([, line, json = '']) => line ?? unescaped(json));
  const value = values.map((one) => one.trim()).findLast((one) => one && !/^<[^>]*>$/.test(one));
  return value && clip(value, LONGEST);
}

/** What a worker says that it did: in the form's lines or as JSON, bare or inside an agent's own JSON output. */
export function accountIn(reply: string): Account {
  const tail = reply.slice(-READ_OF_REPLY);
  const wrapped = (tail.match(new RegExp(JSON_STRING, 'g')) ?? []).filter((text) => /root[ _]?cause\W+\w/i.test(text));
  const text = [tail, ...wrapped.map(unescaped)].join('\n');
  return { rootCause: fieldIn(text, FIELDS.rootCause), fix: fieldIn(text, FIELDS.fix), why: fieldIn(text, FIELDS.why) };
}
