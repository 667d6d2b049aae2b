import type { CauseJson } from '../document/schema.ts';
import type { Model, ModelUse } from './chat.ts';

/** `chunk` is the model's text before it is checked. Every `start` is followed by one `complete` or one `error`. */
export type ModelEvent = Readonly<
  { cluster: string } & (
    | { type: 'start'; title: string; model: string }
    | { type: 'chunk'; call: number; text: string }
    | { type: 'complete'; diagnosis: CauseJson['diagnosis'] }
    | { type: 'error'; message: string }
  )
>;

export type Consultant = ModelUse &
  Readonly<{
    model: Model;
    /** Tells the cache one set-up from another. */
    identity: string;
    /** With one, replies are streamed. */
    watch?(event: ModelEvent): void;
  }>;
