// A run, reduced to what history keeps of it.

import { storedTokensOf } from '../clusters/tokens.ts';
import type { CauseJson } from '../document/schema.ts';
import { titleOf } from '../document/titles.ts';
import type { Cause } from '../domain/case.ts';
import type { Failure } from '../domain/failure.ts';
import type { ReportFile } from '../domain/report-file.ts';
import { type Run, type Test, testKey } from '../domain/run.ts';
import type { Label } from '../domain/verdict.ts';
import { failuresOf } from '../evidence/failures.ts';
import { translationsOf, word } from '../messages/message.ts';
import { mapTexts, redactText } from '../redaction/deep.ts';
import { readRun } from '../reports/read-run.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { shortHash } from '../text/hash.ts';
import { clip } from '../text/text.ts';
import { type History, NO_HISTORY, type PastCause, type Traits, WHOLE_RUN } from './history.ts';
import type { RunIdentity } from './store.ts';
import { type KeyOf, tally } from './tally.ts';

const TRAIT_LENGTH = 8;
const LONGEST_TITLE = 200;

/** Keys as history stores them: redacted, as in a triage document. */
export function storedKeys(secrets: readonly string[]): KeyOf {
  const clean = memoize((text: string) => redactText(text, secrets));
  return (test) =>
    test
      ? testKey({
          file: clean(test.file),
          suite: test.suite.map(clean),
          title: redactText(test.title, secrets),
          project: clean(test.project),
        })
      : WHOLE_RUN;
}

export const traitsOf = ({ cases: [{ finding }] }: Cause): Traits =>
  Object.fromEntries([...storedTokensOf(finding)].map(([token, weight]) => [shortHash(token, TRAIT_LENGTH), weight]));

function labelOf({ decidedBy, rule, verdict, tests }: CauseJson): Label | undefined {
  if (decidedBy === 'person' || decidedBy === 'experiment') return { verdict, by: decidedBy };
  // Under a model's verdict, `rule` still names the rule that abstained.
  if (rule === 'author-tag' && decidedBy !== 'model') return { verdict, by: 'tag' };
  const passedOnRetry = tests.length > 0 && tests.every(({ outcome }) => outcome === 'flaky');
  return passedOnRetry ? { verdict: 'flake', by: 'rerun' } : undefined;
}

export function pastCauseOf(cluster: CauseJson, cause: Cause, secrets: readonly string[]): PastCause {
  const title = titleOf(cause.cases[0]);
  const stored = (text: string) => clip(redactText(text, secrets), LONGEST_TITLE);
  return {
    id: cluster.id,
    title: stored(word(title, 'en')),
    titles: mapTexts(translationsOf(title), stored),
    traits: traitsOf(cause),
    label: labelOf(cluster),
  };
}

function retrySecondsOf(tests: readonly (Test | undefined)[]): number | undefined {
  const retries = tests.flatMap((test) => test?.attempts.slice(1) ?? []);
  const ms = retries.reduce((sum, { span }) => sum + (span ? span.end - span.start : 0), 0);
  return ms > 0 ? Math.ceil(ms / tests.length / 100) / 10 : undefined;
}

type Diagnosed = Readonly<{
  failures: readonly Failure[];
  causes: readonly PastCause[];
  causeIdOf(failure: Failure): string | undefined;
}>;

/** A history of this one run. */
export function historyOfRun(
  identity: RunIdentity,
  run: Run,
  diagnosed: Diagnosed,
  secrets: readonly string[],
): History {
  const { tests, results, positionOf } = tally(run, storedKeys(secrets));
  const failed = diagnosed.failures.map((failure) => ({
    stored: {
      signature: failure.signature,
      amountsHash: failure.amountsHash,
      titleHash: failure.titleHash,
      cause: diagnosed.causeIdOf(failure),
    },
    position: positionOf(failure.test),
    test: failure.test,
  }));
  const failures = [...groupBy(failed, ({ stored }) => Object.values(stored).join()).values()].map((alike) => ({
    ...alike[0].stored,
    tests: alike.map(({ position }) => position),
    retrySeconds: retrySecondsOf(alike.map(({ test }) => test)),
  }));
  return {
    ...NO_HISTORY,
    tests,
    runs: [{ ...identity, results, failures, causes: diagnosed.causes }],
  };
}

/** For a run of the base branch that left reports but no record. Throws a UserError when none is usable. */
export async function historyOfReports(
  identity: RunIdentity,
  reports: readonly ReportFile[],
  secrets: readonly string[],
): Promise<History> {
  const run = await readRun(reports);
  const undiagnosed = { failures: failuresOf(run, secrets), causes: [], causeIdOf: () => undefined };
  return historyOfRun(identity, run, undiagnosed, secrets);
}
