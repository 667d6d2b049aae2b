import type { TriageDocument } from '../core/document/schema.ts';
import type { RunContext } from '../core/outputs/context.ts';
import type { Step } from './step.ts';

export async function offerFixes(_: Step, __: TriageDocument): Promise<Pick<RunContext, 'fixUrls'>> {
  return {};
}
