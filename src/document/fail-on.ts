import type { CauseJson, TriageDocument } from './schema.ts';

export type FailOn = 'never' | 'change' | 'any';

/** `change` passes only when every failure is shown not to come from the change; what did not run shows nothing. */
export function shouldFail(document: TriageDocument, failOn: FailOn): boolean {
  if (failOn === 'never' || document.run.status === 'passed') return false;
  const causes = redCauses(document);
  const isExcused = (cause: CauseJson) =>
    isQuarantined(cause, document) || (failOn === 'change' && cause.fromChange === false);
  // A red run with no cause to its name clears nothing.
  return document.run.gaps.length > 0 || causes.length === 0 || !causes.every(isExcused);
}

const redTests = ({ tests }: CauseJson, { run }: TriageDocument) =>
  tests.filter(({ outcome }) => outcome === 'failed' || run.failedOnFlaky);

/** Those that failed the run. */
const redCauses = (document: TriageDocument): CauseJson[] =>
  document.clusters.filter((cause) => cause.tests.length === 0 || redTests(cause, document).length > 0);

/** It failed the run, but only in tests whose quarantine holds. */
export function isQuarantined(cause: CauseJson, document: TriageDocument): boolean {
  const tests = redTests(cause, document);
  return tests.length > 0 && tests.every(({ quarantined }) => quarantined);
}

export const quarantinedCount = ({ clusters }: TriageDocument): number =>
  clusters.reduce((sum, { tests }) => sum + tests.filter(({ quarantined }) => quarantined).length, 0);
