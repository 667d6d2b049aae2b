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
  hunk: Hunk;
  kind: LinkKind;
  /** `DIRECT` or more ties the failure to the hunk by itself. Less only says that the hunk could do it. */
  strength: number;
  reason: Message;
  /** For a hunk that is only reached: how likely its kind of edit is to change behaviour at all. */
  risk?: number;
  /** Reached only as code that every test runs, which is too little to join failures by. */
  ambient?: boolean;
  /** The deciding line at head. */
  line?: number;
  /** Text that the test relies on, and what took its place. `kept`: the old text is still defined elsewhere. */
  replaced?: Readonly<{ from: string; to?: string; kept: boolean }>;
}>;

export const DIRECT = 2;

export type Candidate = Readonly<{
  hunk: Hunk;
  role: FileRole;
  /** Names the function or route around the hunk, which outlives line numbers. */
  anchor: string;
  /** Shared by a new function and the hunk that starts to call it. */
  pair?: string;
  score: number;
  /** `inert`: it cannot change what a program does. `adds`: it only adds code. `alters`: it removes or replaces some. */
  edit: 'inert' | 'adds' | 'alters';
  /** The failing test very probably ran it. */
  reached: boolean;
  /** Strongest first. */
  links: readonly [Link, ...Link[]];
}>;

export type Attributed = Candidate & Readonly<{ commit: Commit; confirmed?: boolean }>;

export const isDirect = (candidate: Candidate): boolean => candidate.links[0].strength >= DIRECT;

export const riskOf = (candidate: Candidate): number => candidate.links[0].risk ?? 1;
