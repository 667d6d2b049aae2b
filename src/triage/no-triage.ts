import { plainCluster } from '../document/cluster.ts';
import type { Failure } from '../domain/failure.ts';
import type { Run } from '../domain/run.ts';
import { signatureOf } from '../history/baseline.ts';
import { redactDeep } from '../redaction/deep.ts';
import { shortHash } from '../text/hash.ts';
import type { Diagnosis } from './diagnose.ts';

const ID_LENGTH = 12;

/** With triage turned off: every failure on its own, and nothing read but the report. */
export function listFailures({ runner }: Run, failures: readonly Failure[], secrets: readonly string[]): Diagnosis {
  const seen = new Map<string, number>();
  const clusters = failures.map((failure) => {
    // A repeated test has the same key each time.
    const repeat = seen.get(failure.key) ?? 0;
    seen.set(failure.key, repeat + 1);
    const id = shortHash(`${failure.key}\n${repeat}`, ID_LENGTH);
    return redactDeep(plainCluster(id, failure, signatureOf(failure.symptom), runner), secrets);
  });
  const isFlaky = ({ tests }: (typeof clusters)[number]) => Number(tests[0]?.outcome === 'flaky');
  return { clusters: clusters.sort((a, b) => isFlaky(a) - isFlaky(b)), notes: [] };
}
