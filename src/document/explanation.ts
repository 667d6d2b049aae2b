import type { Cluster } from './schema.ts';

/** What a language model's answer changes in a cause. `fromChange`, on which every check rests, is not among it. */
export type Explanation = Readonly<{
  changes?: Partial<Pick<Cluster, 'verdict' | 'decidedBy' | 'confidence' | 'category' | 'suspects'>>;
  /** The rules' suspects in a new order, by their positions. */
  order?: readonly number[];
  diagnosis: Partial<Cluster['diagnosis']>;
}>;

export const withExplanation = (cluster: Cluster, { changes, order, diagnosis }: Explanation): Cluster => ({
  ...cluster,
  suspects: order?.flatMap((position) => cluster.suspects[position] ?? []) ?? cluster.suspects,
  ...changes,
  diagnosis: {
    ...cluster.diagnosis,
    ...diagnosis,
    ...(diagnosis.rootCause !== undefined && { rulesRootCause: cluster.diagnosis.rootCause }),
  },
});
