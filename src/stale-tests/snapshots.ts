// A stored picture or tree gets no patch: the runner has to take it again.
import type { Cause, Judged } from '../domain/case.ts';
import type { Test } from '../domain/run.ts';
import { comparesSnapshot } from '../verdicts/intent/comparison.ts';

const WRITTEN_IN_TEST = /toMatchAriaSnapshot\(\s*[`'"]/;

export const hasStaleSnapshot = ({ ruling, finding }: Judged): boolean =>
  ruling.verdict === 'drift' && comparesSnapshot(finding) && !WRITTEN_IN_TEST.test(finding.symptom.sourceLine ?? '');

export const testsWithStaleSnapshots = ({ cases }: Cause): Test[] =>
  hasStaleSnapshot(cases[0])
    ? cases
        .filter(hasStaleSnapshot)
        .flatMap(({ finding, alike }) => [finding, ...alike].flatMap(({ test }) => test ?? []))
    : [];
