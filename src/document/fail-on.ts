import type { CauseJson, TriageDocument } from './schema.ts';

export type FailOn = 'never' | 'change' | 'any';

/** `change` passes only when every failure is shown not to come from the change; what did not run shows nothing. */
export function shouldFail(document: TriageDocument, failOn: FailOn): boolean {
  if (failOn === 'never' || document.run.status === 'passed') return false;
  return failOn === 'any' || !isChangeCleared(document);
}

/** A red run with no cause to its name clears nothing. */
function isChangeCleared({ run, clusters }: TriageDocument): boolean {
  const onlyFlaky = ({ tests }: CauseJson) => tests.length > 0 && tests.every((test) => test.outcome === 'flaky');
  const causes = run.failedOnFlaky ? clusters : clusters.filter((cause) => !onlyFlaky(cause));
  return run.gaps.length === 0 && causes.length > 0 && causes.every(({ fromChange }) => fromChange === false);
}
