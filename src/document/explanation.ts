import type { CauseJson } from './schema.ts';

/** What a language model's answer changes in a cause. `fromChange`, on which every check rests, is not among it. */
export type Explanation = Readonly<{
  changes?: Partial<Pick<CauseJson, 'verdict' | 'decidedBy' | 'confidence' | 'category' | 'suspects'>>;
  /** The rules' suspects in a new order, by their positions. */
  order?: readonly number[];
  diagnosis: Partial<CauseJson['diagnosis']>;
}>;

export const withExplanation = (cluster: CauseJson, { changes, order, diagnosis }: Explanation): CauseJson => ({
  ...cluster,
  suspects: order?.flatMap((position) => cluster.suspects[position] ?? []) ?? cluster.suspects,
  ...changes,
  diagnosis: {
    ...cluster.diagnosis,
    ...diagnosis,
    ...(diagnosis.rootCause !== undefined && { rulesRootCause: cluster.diagnosis.rootCause }),
  },
});
