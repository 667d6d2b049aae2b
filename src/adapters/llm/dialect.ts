// Servers differ in the fields that they take. A request starts with all of them, and each refusal takes one away.
import type { APIError } from 'openai';
import { dataUrlOf } from '../../domain/image.ts';
import { type ChatRequest, OVERFLOW, type Turn } from '../../llm/chat.ts';
import type { ServerSettings } from './settings.ts';

export type Feature =
  | 'max_tokens'
  | 'max_completion_tokens'
  | 'temperature'
  | 'json_schema'
  | 'json_object'
  | 'stream_options'
  | 'stream'
  | 'thinking_with_tools'
  | 'tools'
  | 'system'
  | 'image';

/** What a refusal of each says, in its `param` or its message. The first that fits is taken. */
const REFUSALS: readonly (readonly [Feature, RegExp])[] = [
  ['max_tokens', /max_tokens/],
  ['max_completion_tokens', /max_completion_tokens/],
  ['temperature', /temperature/],
  ['image', /image|vision|multi-?modal|mmproj/i],
  ['json_schema', /response.format|json.schema|grammar|structured output/i],
  ['json_object', /response.format|json.object|json mode|grammar/i],
  ['stream_options', /stream_options|include_usage/],
  ['thinking_with_tools', /reasoning.effort/i],
  ['tools', /\btool|function.call/i],
  ['stream', /\bstream/i],
  ['system', /\.role\b|system (role|message|prompt)/i],
];

/** Node's fetch waits no longer than this for an answer to begin, and only a stream begins at once. */
const LONGEST_SILENCE_SECONDS = 300;

export type Draft = Readonly<{ body: Record<string, unknown>; uses: ReadonlySet<Feature> }>;

function wireMessage(message: Turn, uses: (feature: Feature) => boolean): Record<string, unknown> {
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text };
  const { role, text, image, toolCalls = [], echo } = message;
  const calls = toolCalls.map(({ id, name, input, echo }) => ({
    ...echo,
    id,
    type: 'function',
    function: { name, arguments: input },
  }));
  return {
    ...echo,
    role,
    content:
      image && uses('image')
        ? [
            { type: 'text', text },
            { type: 'image_url', image_url: { url: dataUrlOf(image) } },
          ]
        : text,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

/** A model without a system role also wants the turns to alternate. */
function withoutSystem([first, second, ...rest]: readonly Turn[]): Turn[] {
  return first && second ? [{ ...second, text: `${first.text}\n\n${second.text}` }, ...rest] : [];
}

export function draftOf(request: ChatRequest, settings: ServerSettings, refused: ReadonlySet<Feature>): Draft {
  const { messages, schema, tools = [], onText } = request;
  const used = new Set<Feature>();
  const uses = (feature: Feature) => !refused.has(feature) && Boolean(used.add(feature));
  const turns = messages[0]?.role === 'system' && !uses('system') ? withoutSystem(messages) : messages;
  const body: Draft['body'] = { model: settings.model, messages: turns.map((turn) => wireMessage(turn, uses)) };

  // The old name goes first: Ollama ignores the new one without a word, while OpenAI refuses the old one aloud.
  const length = (['max_tokens', 'max_completion_tokens'] as const).find(uses);
  if (length) body[length] = settings.maxTokens;
  if (uses('temperature')) body.temperature = settings.temperature;
  // A local server that is held to a format can no longer write a tool call.
  if (tools.length > 0 && uses('tools')) body.tools = tools.map((tool) => ({ type: 'function', function: tool }));
  else if (schema && uses('json_schema'))
    body.response_format = { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } };
  else if (schema && uses('json_object')) body.response_format = { type: 'json_object' };
  if ((onText || settings.seconds > LONGEST_SILENCE_SECONDS) && uses('stream')) {
    body.stream = true;
    if (uses('stream_options')) body.stream_options = { include_usage: true };
  }
  // OpenAI's newer models take tools on this API only with their reasoning off.
  const effort = body.tools && !uses('thinking_with_tools') ? { reasoning_effort: 'none' } : {};
  // Servers refuse null, so in the extra fields it takes a field out.
  const fields = Object.entries({ ...body, ...settings.extraBody, ...effort }).filter(([, value]) => value !== null);
  return { body: Object.fromEntries(fields), uses: used };
}

export const isTooLong = ({ status = 0, code, message }: APIError): boolean =>
  status === 413 ||
  // One request is over the limit of tokens a minute, so waiting would not help.
  (status === 429 && /request too large/i.test(message)) ||
  ([400, 422, 500].includes(status) && OVERFLOW.test(`${code} ${message}`));

/** The feature to do without, if the error is the refusal of one. */
export function refusedBy(error: APIError, { uses }: Draft): Feature | undefined {
  const { status, param, message } = error;
  const isBadRequest = status === 400 || status === 413 || status === 415 || status === 422;
  // llama.cpp and Ollama answer 500 to what they were not started for.
  if (!isBadRequest && !(status === 500 && /support|requires|missing/i.test(message))) return undefined;
  const namedIn = (text: string) => REFUSALS.find(([feature, sign]) => uses.has(feature) && sign.test(text))?.[0];
  const named = namedIn(param ?? '') ?? namedIn(message);
  // An overflow may count the tokens of the tools and the image. Only the room kept for the reply is to give up then.
  if (isTooLong(error) && status !== 413) return named?.startsWith('max_') ? named : undefined;
  if (named) return named;
  // A model that cannot turn its reasoning off cannot have tools either.
  if (uses.has('tools') && !uses.has('thinking_with_tools') && /reasoning.effort/i.test(message)) return 'tools';
  // A server that takes only text may just say that the content is not a string.
  return isBadRequest && uses.has('image') ? 'image' : undefined;
}
