import * as z from 'zod';
import { CATEGORIES, VERDICTS } from '../domain/verdict.ts';
import { type Message, say } from '../messages/message.ts';
import type { JsonSchema } from './chat.ts';
import { objectsIn, withoutThinking } from './json.ts';
import { tidied } from './tidy.ts';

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
  /** Line 0 stands for a file that is named without one. */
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

/** The last valid object, whatever fences and talk surround it. */
export function readReply(text: string): Readonly<{ reply: Reply } | { flaw: Message }> {
  const results = objectsIn(withoutThinking(text)).map(({ object }) => replySchema.safeParse(tidied(object)));
  const reply = results.findLast(({ success }) => success)?.data;
  if (reply) return { reply };
  const fields = results.at(-1)?.error?.issues.map(({ path }) => `\`${String(path[0])}\``);
  return { flaw: fields ? say.llm.replyInvalid(fields) : say.llm.replyWithoutJson };
}
