import type { CauseJson } from './schema.ts';

/** What a language model's answer changes in a cause. `fromChange`, on which every check rests, is not among it. */
export type Explanation = Readonly<{
  changes?: Partial<Pick<CauseJson, 'verdict' | 'decidedBy' | 'confidence' | 'category' | 'suspects'>>;
  /** The rules' suspects in a new order, by their positions. */
  order?: readonly number[];
  diagnosis: Partial<CauseJson['diagnosis']>;
}>;

export const withExplanation = <T extends CauseJson>(cause: T, { changes, order, diagnosis }: Explanation): T => ({
  ...cause,
  suspects: order?.flatMap((position) => cause.suspects[position] ?? []) ?? cause.suspects,
  ...changes,
  diagnosis: {
    ...cause.diagnosis,
    ...diagnosis,
    ...(diagnosis.rootCause !== undefined && { rulesRootCause: cause.diagnosis.rootCause }),
  },
});
