import * as z from 'zod';
import type { JsonSchema } from '../model/chat.ts';
import { CATEGORIES, VERDICTS } from '../model/verdict.ts';

const MOST_OBJECTS_TRIED = 40;
const END_OF_THINKING = /<\/(?:think|thinking|thought|reasoning)>/gi;
const START_OF_THINKING = /^\s*<(?:think|thinking|thought|reasoning)>/i;

/** A bad entry costs only itself. */
const listOf = <T>(entry: z.ZodType<T>) =>
  z
    .array(z.unknown())
    .catch([])
    .transform((entries) => entries.slice(0, 50).flatMap((one) => entry.safeParse(one).data ?? []));

const sentence = z.string().trim().min(1);
const percentage = z
  .number()
  .min(2)
  .max(100)
  .transform((value) => value / 100);

export const replySchema = z.object({
  summary: sentence,
  rootCause: sentence,
  suggestions: listOf(sentence),
  category: z.enum(CATEGORIES).catch('unknown'),
  verdict: z.enum(VERDICTS).catch('unknown'),
  confidence: z.union([z.number().min(0).max(1), percentage]),
  suspects: listOf(z.object({ file: z.string(), line: z.int(), reason: z.string().catch('') })),
  codeDiffs: listOf(z.object({ file: z.string(), diff: z.string() })),
  docLinks: listOf(z.string()),
});

export type Reply = z.infer<typeof replySchema>;

const text = { type: 'string' };
const arrayOf = (items: JsonSchema) => ({ type: 'array', items });
const objectOf = (properties: Record<string, JsonSchema>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** For a server's strict mode: every property required, no other allowed, and no keyword that some servers lack. */
export const REPLY_FORMAT: JsonSchema = objectOf({
  summary: text,
  rootCause: text,
  suggestions: arrayOf(text),
  category: { ...text, enum: CATEGORIES },
  verdict: { anyOf: [{ ...text, enum: VERDICTS }, { type: 'null' }] },
  confidence: { type: 'number' },
  suspects: arrayOf(objectOf({ file: text, line: { type: 'integer' }, reason: text })),
  codeDiffs: arrayOf(objectOf({ file: text, diff: text })),
  docLinks: arrayOf(text),
} satisfies Record<keyof Reply, JsonSchema>);

/** Just past the brace that closes the one at `start`. */
function endOfObject(text: string, start: number): number | undefined {
  let [depth, inString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === '\\') at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === '{') depth++;
    else if (!inString && char === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

type Found = Readonly<{ object: unknown; start: number; end: number }>;

function objectsIn(text: string): Found[] {
  const objects: Found[] = [];
  const opening = /\{\s*"/g;
  for (let tried = 0, found = opening.exec(text); found && tried < MOST_OBJECTS_TRIED; found = opening.exec(text)) {
    tried++;
    const end = endOfObject(text, found.index);
    const object = end && parseJson(text.slice(found.index, end));
    if (!end || !object) continue;
    objects.push({ object, start: found.index, end });
    opening.lastIndex = end;
  }
  return objects;
}

/** A chat template may have opened the tag itself, so that only its end is in the reply. Inside JSON a tag is prose. */
export function withoutThinking(reply: string): string {
  const objects = objectsIn(reply);
  const tag = [...reply.matchAll(END_OF_THINKING)].findLast(
    ({ index }) => !objects.some(({ start, end }) => start < index && index < end),
  );
  const answer = tag ? reply.slice(tag.index + tag[0].length) : reply;
  return START_OF_THINKING.test(answer) ? '' : answer;
}

/** The last valid object, whatever fences and talk surround it. `flaw` follows the words "The reply". */
export function readReply(text: string): Readonly<{ reply: Reply } | { flaw: string }> {
  const results = objectsIn(withoutThinking(text)).map(({ object }) => replySchema.safeParse(object));
  const reply = results.findLast(({ success }) => success)?.data;
  if (reply) return { reply };
  const fields = results.at(-1)?.error?.issues.map(({ path }) => `\`${String(path[0])}\``);
  return { flaw: fields ? `has no valid ${fields.join(', ')}` : 'holds no JSON object' };
}
