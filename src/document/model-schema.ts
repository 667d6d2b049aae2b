import * as z from 'zod';
import { VERDICTS } from '../domain/verdict.ts';

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

/** What a cause's `diagnosis` gains when a model was asked. */
export const modelDiagnosis = {
  model: z.string().optional().describe('The model that was asked.'),
  rulesRootCause: z.string().optional().describe("The rules' own account, where `rootCause` is a model's."),
  rulesVerdict: z
    .enum(VERDICTS)
    .optional()
    .describe("The rules' own verdict, where `decidedBy` is model. Absent in older documents, where it was unknown."),
  modelConfidence: share.optional().describe('As the model gave it.'),
  calibratedConfidence: share.optional().describe('The same, weighed by the evidence that the model had.'),
  needsReview: z.boolean().optional().describe('The calibrated confidence is under 0.5.'),
  contextUsed: z.array(z.string()).optional().describe('The parts of the context that were sent.'),
  codeDiffs: z
    .array(
      z.object({
        file: z.string(),
        diff: z.string(),
        verified: z
          .boolean()
          .optional()
          .describe("With all of these diffs applied, the cluster's tests were run and passed."),
      }),
    )
    .optional()
    .describe("The model's proposals, as unified diffs that apply at head."),
  steps: z
    .array(z.object({ tool: z.string(), input: z.string(), outcome: z.string() }))
    .optional()
    .describe('What the model did in agent mode.'),
  cutShort: z.boolean().optional().describe('Agent mode reached its limit of rounds, of calls or of context.'),
  cached: z.boolean().optional().describe('From an earlier run, at no cost.'),
};

export const modelUsage = z.object({
  name: z.string(),
  calls: count,
  cached: count.describe('Clusters answered from the cache.'),
  inputTokens: count,
  outputTokens: count,
});

export type ModelUsage = z.infer<typeof modelUsage>;
