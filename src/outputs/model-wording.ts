// What a model said is always shown as a model's, and never counts where a verdict would clear or calm.
import type { CauseJson, TriageDocument } from '../document/schema.ts';
import type { Phrasebook } from './phrasebook.ts';

/** A model wrote the summary, the root cause and the suggestions. */
export const isModelProse = ({ diagnosis: { analysisMode } }: CauseJson): boolean =>
  analysisMode === 'single' || analysisMode === 'agent';

/** The cause as it stood before a model gave its verdict. Under one, only the base branch can have cleared the change. */
export function withoutModelVerdict(cluster: CauseJson): CauseJson {
  if (cluster.decidedBy !== 'model') return cluster;
  const isCleared = cluster.fromChange === false && cluster.onBase === 'fails';
  const { rulesVerdict } = cluster.diagnosis;
  const isBlamed = cluster.fromChange === true && rulesVerdict !== undefined;
  return { ...cluster, verdict: rulesVerdict ?? 'unknown', fromChange: isBlamed || (isCleared ? false : null) };
}

export const withoutModelVerdicts = (document: TriageDocument): TriageDocument => ({
  ...document,
  clusters: document.clusters.map(withoutModelVerdict),
});

/** How far to trust the answer, or that there was none. */
export function modelCaveats({ diagnosis }: CauseJson, { model }: Phrasebook): string[] {
  if (diagnosis.analysisMode === 'fallback') return [model.fellBack];
  return [...(diagnosis.cutShort ? [model.cutShort] : []), ...(diagnosis.needsReview ? [model.needsReview] : [])];
}

export const usageLine = (
  { modelUsage: usage }: TriageDocument,
  say: Phrasebook,
  asCode: (name: string) => string,
): string =>
  usage && usage.calls + usage.cached > 0
    ? say.model.usage(asCode(usage.name), usage.calls, usage.inputTokens, usage.outputTokens, usage.cached)
    : '';
