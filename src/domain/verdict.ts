export const VERDICTS = [
  'regression',
  'drift',
  'test-bug',
  'data',
  'flake',
  'environment',
  'infrastructure',
  'unknown',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The symptom, whatever its cause. */
export const CATEGORIES = ['timeout', 'selector', 'assertion', 'network', 'frame', 'auth', 'unknown'] as const;
export type Category = (typeof CATEGORIES)[number];
