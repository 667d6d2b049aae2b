import type { TriageDocument } from '../document/schema.ts';
import type { RunContext } from '../outputs/context.ts';
import type { Step } from './step.ts';

/** Offers the patches for stale tests on the pull request, if the workflow asks for that. */
export async function offerFixes(step: Step, { clusters }: TriageDocument): Promise<Pick<RunContext, 'fixUrls'>> {
  const { pullRequest, queued } = step.target;
  const stale = clusters.filter(({ fix, verdict }) => fix && verdict === 'drift');
  if (!step.inputs.suggestFixes || !pullRequest || queued || stale.length === 0) return {};
  return { fixUrls: await (await import('./offers.ts')).makeOffers(step, pullRequest, stale) };
}
