// A server's answer, whole or streamed, to a reply. The client checks nothing: it hands on a login page, or `{}`.
import type OpenAI from 'openai';
import { Stream } from 'openai/streaming';
import * as z from 'zod';
import { type ChatReply, type Echo, LONGEST_REPLY } from '../../llm/chat.ts';

const text = z.string().nullish();
const turn = z.object({
  content: z.union([text, z.array(z.object({ text }))]).optional(),
  refusal: text,
  reasoning_content: text.catch(undefined),
  reasoning_details: z.array(z.unknown()).nullish().catch(undefined),
  tool_calls: z
    .array(
      z.object({
        index: z.int().nullish(),
        id: text,
        extra_content: z.unknown().optional(),
        function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
      }),
    )
    .nullish(),
});
const piece = z.object({
  choices: z.array(z.object({ message: turn.nullish(), delta: turn.nullish(), finish_reason: text })).nullish(),
  usage: z
    .object({ prompt_tokens: z.int().min(0), completion_tokens: z.int().min(0) })
    .optional()
    .catch(undefined),
});

async function* piecesOf(response: Response, client: OpenAI): AsyncIterable<unknown> {
  // Some servers answer whole although a stream was asked for.
  if (response.headers.get('content-type')?.includes('text/event-stream'))
    yield* Stream.fromSSEResponse(response, new AbortController(), client);
  else yield JSON.parse(await response.text());
}

/** Undefined when the answer is no chat completion. Thinking that comes in a field of its own is only echoed. */
export async function replyIn(
  response: Response,
  client: OpenAI,
  onText?: (text: string) => void,
): Promise<ChatReply | undefined> {
  const calls = new Map<number | string, { id: string; name: string; input: string; echo?: Echo }>();
  const thoughts: { reasoning_content?: string; reasoning_details?: unknown[] } = {};
  let reply: ChatReply | undefined;
  let tokens: ChatReply['tokens'];
  try {
    for await (const raw of piecesOf(response, client)) {
      const { choices, usage } = piece.safeParse(raw).data ?? {};
      if (usage) tokens = { input: usage.prompt_tokens, output: usage.completion_tokens };
      const [choice] = choices ?? [];
      if (!choice) continue;
      const { content, refusal, tool_calls, reasoning_content, reasoning_details } =
        choice.message ?? choice.delta ?? {};
      if (reasoning_content) thoughts.reasoning_content = (thoughts.reasoning_content ?? '') + reasoning_content;
      if (reasoning_details?.length)
        thoughts.reasoning_details = [...(thoughts.reasoning_details ?? []), ...reasoning_details];
      const more = Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? refusal);
      if (more) onText?.(more);
      reply = { text: (reply?.text ?? '') + (more ?? ''), cutOff: reply?.cutOff || choice.finish_reason === 'length' };
      if (reply.text.length > LONGEST_REPLY) return { text: reply.text.slice(0, LONGEST_REPLY), cutOff: true };
      for (const { index, id, extra_content, function: part } of tool_calls ?? []) {
        const key = (choice.delta ? index : undefined) ?? `whole ${calls.size}`;
        const call = calls.get(key) ?? { id: id || `call_${calls.size}`, name: '', input: '' };
        const input = part?.arguments ?? '';
        call.name ||= part?.name ?? '';
        call.input += typeof input === 'string' ? input : JSON.stringify(input);
        // Gemini's thought signature.
        if (extra_content) call.echo = { extra_content };
        calls.set(key, call);
      }
    }
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  return reply && { ...reply, toolCalls: [...calls.values()], echo: thoughts, tokens };
}
