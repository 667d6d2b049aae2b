import type { Message } from '../messages/message.ts';
import type { Commit, Hunk } from './change.ts';
import type { FileRole } from './roles.ts';

export type LinkKind =
  | 'value-replaced'
  | 'text-added'
  | 'route-removed'
  | 'stack-frame'
  | 'error-name'
  | 'element'
  | 'new-step'
  | 'duplicate'
  | 'test-code'
  | 'record'
  | 'setting'
  | 'broken-name'
  | 'module'
  | 'reach';

/** One reason to think that a hunk caused a failure. */
export type Link = Readonly<{
  kind: LinkKind;
  /** The failure names what the hunk edits, which is evidence against the change. Any other link only ranks. */
  direct: boolean;
  /** From 0 to 1: how rare the shared term is, and how much of it is shared. */
  strength: number;
  reason: Message;
  /** Reached only as code that every test runs, which is too little to join failures by. */
  ambient?: boolean;
  /** The deciding line at head. */
  line?: number;
  /** Text that the test relies on, and what took its place. `kept`: the old text is still defined elsewhere. */
  replaced?: Readonly<{ from: string; to?: string; kept: boolean }>;
}>;

/** `inert`: it cannot change what a program does. `adds`: it only adds code. `alters`: it removes or replaces some. */
export type EditKind = 'inert' | 'adds' | 'alters';

export type Candidate = Readonly<{
  hunk: Hunk;
  role: FileRole;
  /** Names the function or route around the hunk, which outlives line numbers. */
  anchor: string;
  /** Shared by a new function and the hunk that starts to call it. */
  pair?: string;
  score: number;
  edit: EditKind;
  /** The failing test very probably ran it, and it could have this effect. */
  reached: boolean;
  /** Strongest first. */
  links: readonly [Link, ...Link[]];
}>;

export type Attributed = Candidate & Readonly<{ commit: Commit; confirmed?: boolean }>;

export const isDirect = (candidate: Candidate): boolean => candidate.links[0].direct;
