import type { Message } from '../messages/message.ts';
import type { Category, Verdict } from './verdict.ts';

/** A known kind of error message. */
export type Pattern = Readonly<{
  id: string;
  category: Category;
  match: Pick<RegExp, 'test'>;
  /** A few words that can head a cause: "the browser is not installed". */
  title: Message;
  rootCause: Message;
  suggestions: readonly Message[];
  links: readonly string[];
  /** Only where the message alone decides. A direct link to the change still overrules it. */
  verdict?: Verdict;
}>;

/** A test whose failure does not block, up to and including the day `until`, in UTC. */
export type QuarantineEntry = Readonly<{
  test: string;
  file?: string;
  project?: string;
  until: string;
  reason: string;
}>;

export type Config = Readonly<{
  /** Absent for the defaults. */
  file?: string;
  quarantine: readonly QuarantineEntry[];
  /** In order of precedence. */
  patterns: readonly Pattern[];
  /** Author tags, upper case and without brackets, and the verdict that each declares. */
  tags: ReadonlyMap<string, Verdict>;
}>;
