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

export type Config = Readonly<{
  /** In order of precedence. */
  patterns: readonly Pattern[];
  /** Author tags, upper case and without brackets, and the verdict that each declares. */
  tags: ReadonlyMap<string, Verdict>;
}>;
