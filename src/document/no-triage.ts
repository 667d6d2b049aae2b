import { type Failure, testFileOf } from '../domain/failure.ts';
import type { Run, Runner } from '../domain/run.ts';
import { shortHash } from '../text/hash.ts';
import { clip, quote } from '../text/text.ts';
import { redactCause, testJsonOf } from './cause.ts';
import { LONGEST_MESSAGE } from './limits.ts';
import { rerunOf } from './rerun.ts';
import type { CauseJson } from './schema.ts';

const ID_LENGTH = 12;

const nameOf = (failure: Failure): string =>
  failure.test
    ? [...failure.test.suite, failure.test.title].join(' › ')
    : (testFileOf(failure) ?? failure.symptom.headline);

const asReported = (id: string, failure: Failure, runner: Runner): CauseJson => ({
  id,
  title: quote(nameOf(failure), 200),
  verdict: 'unknown',
  category: 'unknown',
  fromChange: null,
  decidedBy: 'rules',
  rule: 'not-triaged',
  confidence: 0,
  onBase: 'unknown',
  tests: testJsonOf(failure),
  error: { message: clip(failure.symptom.message, LONGEST_MESSAGE) },
  rerun: failure.test && rerunOf(failure.test, runner),
  evidence: [],
  suspects: [],
  leads: [],
  owners: [],
  diagnosis: { summary: '', rootCause: '', suggestions: [], links: [], analysisMode: 'rules' },
});

/** With triage turned off: every failure on its own, and nothing read but the report. */
export function listFailures({ runner }: Run, failures: readonly Failure[], secrets: readonly string[]) {
  const seen = new Map<string, number>();
  const isFlaky = ({ test }: Failure) => Number(test?.outcome === 'flaky');
  const listed = failures
    .toSorted((a, b) => isFlaky(a) - isFlaky(b))
    .map((failure) => {
      // A repeated test has the same key each time.
      const repeat = seen.get(failure.key) ?? 0;
      seen.set(failure.key, repeat + 1);
      return { id: shortHash(`${failure.key}\n${repeat}`, ID_LENGTH), failures: [failure] as const };
    });
  return {
    listed,
    clusters: listed.map(({ id, failures: [one] }) => redactCause(asReported(id, one, runner), secrets)),
  };
}
