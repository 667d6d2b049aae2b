import type { Image } from './image.ts';

export type Message = Readonly<{ role: 'system' | 'user' | 'assistant'; text: string; image?: Image }>;
export type ChatRequest = Readonly<{ messages: readonly Message[] }>;
export type ChatAnswer = Readonly<{ text: string } | { problem: string }>;

/** A language model. `chat` never rejects: trouble comes back as `problem`. */
export interface Model {
  readonly name: string;
  chat(request: ChatRequest): Promise<ChatAnswer>;
}
