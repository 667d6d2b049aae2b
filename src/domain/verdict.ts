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

/** Whether the verdict puts the cause outside the code. */
export const liesOutside = (verdict: Verdict): boolean =>
  verdict === 'flake' || verdict === 'environment' || verdict === 'infrastructure';

/** The symptom, whatever its cause. */
export const CATEGORIES = ['timeout', 'selector', 'assertion', 'network', 'frame', 'auth', 'unknown'] as const;
export type Category = (typeof CATEGORIES)[number];

/** Who or what may say how a failure ended. The rules are not among them: a guess must not confirm itself. */
export const LABEL_SOURCES = ['tag', 'rerun', 'experiment', 'person'] as const;
export type Label = Readonly<{ verdict: Verdict; by: (typeof LABEL_SOURCES)[number] }>;
