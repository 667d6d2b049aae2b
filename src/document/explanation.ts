import type { CauseJson } from './schema.ts';

/** What a language model's answer changes in a cause. `fromChange`, on which every check rests, is not among it. */
export type Explanation = Readonly<{
  changes?: Partial<Pick<CauseJson, 'verdict' | 'decidedBy' | 'confidence' | 'category' | 'suspects' | 'leads'>>;
  diagnosis: Partial<CauseJson['diagnosis']>;
}>;

export const withExplanation = <T extends CauseJson>(cause: T, { changes, diagnosis }: Explanation): T => ({
  ...cause,
  ...changes,
  diagnosis: {
    ...cause.diagnosis,
    ...diagnosis,
    ...(diagnosis.rootCause !== undefined && { rulesRootCause: cause.diagnosis.rootCause }),
  },
});
