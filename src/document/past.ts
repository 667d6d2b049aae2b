import type { Test } from '../domain/run.ts';
import type { Message } from '../messages/message.ts';
import type { CauseJson } from './schema.ts';

type Neighbour = NonNullable<CauseJson['neighbours']>[number];

/** What earlier runs add to a cause. */
export type CausePast = Readonly<{
  failingSince?: CauseJson['failingSince'];
  /** Similar past failures. `fixedIn` is the first commit known to pass again. */
  neighbours: readonly (Omit<Neighbour, 'title'> & Readonly<{ title: Message; fixedIn?: string }>)[];
  /** Its results on the base branch. */
  ofTest(test: Test): CauseJson['tests'][number]['history'];
}>;

export type SinceLastPush = Readonly<{
  commit?: string;
  /** Ids of the causes that the push before did not have. */
  new: string[];
  fixed: readonly Readonly<{ id: string; title: Message; tests: number }>[];
}>;
