const OWN_SHARE = 0.6;
const BONUSES: Readonly<Record<string, number>> = {
  patterns: 0.2,
  screenshot: 0.1,
  source: 0.1,
  history: 0.1,
  console: 0.05,
};

export const REVIEW_BELOW = 0.5;

/** Weighs a model's confidence by the evidence that it had. History counts when two or more results all agree. */
export function calibrated(own: number, contextUsed: readonly string[], lastResults: readonly string[]): number {
  const isConsistent = lastResults.length > 1 && new Set(lastResults).size === 1;
  const counted = [...new Set(contextUsed)].filter((part) => part !== 'history' || isConsistent);
  const sum = counted.reduce((total, part) => total + (BONUSES[part] ?? 0), OWN_SHARE * own);
  return Math.min(1, Math.max(0, Math.round(1000 * sum) / 1000));
}
