import type { TriageDocument } from './schema.ts';

export const FAIL_ON = ['never', 'change', 'any'] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** `change` passes only when every failure is shown not to come from the change; what did not run shows nothing. */
export function shouldFail(document: TriageDocument, failOn: FailOn): boolean {
  if (failOn === 'never' || document.run.status === 'passed') return false;
  if (failOn === 'any' || document.run.gaps.length > 0) return true;
  const onlyFlaky = (tests: readonly { outcome: string }[]) =>
    tests.length > 0 && tests.every((test) => test.outcome === 'flaky');
  return document.clusters.some((cluster) => cluster.fromChange !== false && !onlyFlaky(cluster.tests));
}
