import type { Image } from '../domain/image.ts';
import type { Message } from '../messages/message.ts';
import { redactDeep } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';

export type JsonSchema = Readonly<Record<string, unknown>>;
export type Tool = Readonly<{ name: string; description: string; parameters: JsonSchema }>;
/** Fields that a server wants back exactly as it sent them, such as the signature of a model's thoughts. */
export type Echo = Readonly<Record<string, unknown>>;
/** `input` is the model's own text, which should be JSON. */
export type ToolCall = Readonly<{ id: string; name: string; input: string; echo?: Echo }>;

export type Turn = Readonly<
  | { role: 'system' | 'user' | 'assistant'; text: string; image?: Image; toolCalls?: readonly ToolCall[]; echo?: Echo }
  | { role: 'tool'; text: string; callId: string }
>;

const NO_TEXT = new Set(['role', 'image', 'id', 'callId', 'echo']);

/** The last step before a request leaves, whatever its parts have been through. */
export const redactTurns = (turns: readonly Turn[], secrets: readonly string[]) => redactDeep(turns, secrets, NO_TEXT);

export type ChatRequest = Readonly<{
  messages: Redacted<readonly Turn[]>;
  /** Asks for JSON of this shape. Not every server obeys, so the prompt must ask too. */
  schema?: JsonSchema;
  tools?: readonly Tool[];
  /** Gets the reply as it is written. */
  onText?(text: string): void;
}>;

export type ChatReply = Readonly<{
  text: string;
  toolCalls?: readonly ToolCall[];
  echo?: Echo;
  /** The reply reached the limit on its length. */
  cutOff?: boolean;
  /** The parts of the request that this model does not take, and so never saw. */
  omitted?: readonly ('image' | 'tools')[];
  tokens?: Readonly<{ input: number; output: number }>;
}>;

export type ChatProblem = Readonly<{
  /** What went wrong and what to do about it, in whole sentences. It may quote the server, so redact it. */
  problem: Message;
  /** The second try that may help: the same request, or a shorter one. */
  retry?: 'same' | 'shorter';
  omitted?: ChatReply['omitted'];
}>;

export type ChatAnswer = ChatReply | ChatProblem;

/** A language model. `chat` never rejects: trouble comes back as `problem`. */
export interface Model {
  readonly name: string;
  chat(request: ChatRequest): Promise<ChatAnswer>;
}

/** How a model is used in one triage. */
export type ModelUse = Readonly<{
  maxCalls: number;
  /** In characters. */
  promptSize: number;
  images: boolean;
  agent: boolean;
}>;

/** In characters. It stops a model that has no limit on tokens, or ignores it. */
export const LONGEST_REPLY = 400_000;

/** In characters. The instructions alone take most of it. */
const SHORTEST_PROMPT = 2_500;
/** No tokenizer packs prose or code this tightly, so a server that counts so few tokens has dropped some. */
const MOST_CHARACTERS_A_TOKEN = 7;
/** No context is smaller. A lower count is only of what a server had not cached. */
const SMALLEST_CONTEXT = 2_000;

/** A server's words for a prompt that does not fit. */
export const OVERFLOW =
  /context.(length|size|window)|too many tokens|(prompt|input) is too (long|large)|input token count/i;

/** The size to try next, if the server refused the prompt as too long, or cut it short without a word as Ollama does. */
export function shorterSize(answer: ChatAnswer, sent: number): number | undefined {
  if ('problem' in answer)
    return answer.retry === 'shorter' && sent > SHORTEST_PROMPT ? Math.max(SHORTEST_PROMPT, sent / 2) : undefined;
  const read = answer.tokens?.input ?? 0;
  return read >= SMALLEST_CONTEXT && sent > read * MOST_CHARACTERS_A_TOKEN ? read * 3 : undefined;
}
