// Servers differ in the fields that they take. A request starts with all of them, and each refusal takes one away.
import type { APIError } from 'openai';
import { dataUrlOf } from '../../domain/image.ts';
import type { ChatRequest, Turn } from '../../llm/chat.ts';
import type { ServerSettings } from './settings.ts';

export type Feature =
  | 'max_tokens'
  | 'max_completion_tokens'
  | 'temperature'
  | 'json_schema'
  | 'json_object'
  | 'stream_options'
  | 'stream'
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
  ['tools', /\btool|function.call/i],
  ['stream', /\bstream/i],
  ['system', /\.role\b|system (role|message|prompt)/i],
];

/** Node's fetch waits no longer than this for an answer to begin, and only a stream begins at once. */
const LONGEST_SILENCE_SECONDS = 300;

export type Draft = Readonly<{ body: Record<string, unknown>; uses: ReadonlySet<Feature> }>;

function wireMessage(message: Turn, uses: (feature: Feature) => boolean): Record<string, unknown> {
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text };
  const { role, text, image, toolCalls = [] } = message;
  const calls = toolCalls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: input },
  }));
  return {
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
  // Servers refuse null, so in the extra fields it takes a field out.
  const fields = Object.entries({ ...body, ...settings.extraBody }).filter(([, value]) => value !== null);
  return { body: Object.fromEntries(fields), uses: used };
}

export const isTooLong = ({ status, code, message }: APIError): boolean =>
  status === 413 ||
  (status === 400 && /context.(length|size|window)|too many tokens|prompt is too long/i.test(`${code} ${message}`));

/** The feature to do without, if the error is the refusal of one. */
export function refusedBy(error: APIError, { uses }: Draft): Feature | undefined {
  const { status, param, message } = error;
  const isBadRequest = status === 400 || status === 413 || status === 415 || status === 422;
  // llama.cpp and Ollama answer 500 to what they were not started for.
  if (!isBadRequest && !(status === 500 && /support|requires|missing/i.test(message))) return undefined;
  const namedIn = (text: string) => REFUSALS.find(([feature, sign]) => uses.has(feature) && sign.test(text))?.[0];
  const named = namedIn(param ?? '') ?? namedIn(message);
  // A server that takes only text may just say that the content is not a string.
  return named ?? (isBadRequest && uses.has('image') ? 'image' : undefined);
}
