import type { Trace } from '../domain/capture.ts';
import type { Case, OnBaseOf } from '../domain/case.ts';
import type { CodeGraph } from '../domain/code.ts';
import { type Failure, type Finding, isIntermittent } from '../domain/failure.ts';
import type { Config } from '../domain/pattern.ts';
import { type Attempt, type Run, type Test, testKey } from '../domain/run.ts';
import type { ServerError } from '../domain/server-output.ts';
import { matchPattern } from '../patterns/match.ts';
import { MASK } from '../redaction/redact.ts';
import { loggedAbout, withLogged } from '../server-output/facts.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { withAsides } from './background.ts';
import { type Examined, examine } from './examine.ts';
import { factsIn, shapeOfFact } from './facts.ts';
import { soughtBy } from './locator.ts';
import { noiseIn } from './noise.ts';
import { passingAttempts } from './passing.ts';
import type { EvidenceReader } from './reader.ts';
import { withOutages } from './shared-outages.ts';
import { withPendingAction } from './symptom.ts';
import { tagOf } from './tags.ts';
import { withWalls } from './walls.ts';
import { snapshotInMessage } from './wordings.ts';

const NO_NOISE: ReadonlySet<string> = new Set();

type Inputs = Readonly<{
  run: Run;
  failures: readonly Failure[];
  config: Config;
  reader: EvidenceReader;
  onBaseOf: OnBaseOf;
  /** Attempts from outside the run that passed. */
  passed?: readonly Attempt[];
}>;

async function noiseOf({ run, reader, passed = [] }: Inputs): Promise<ReadonlySet<string>> {
  const traces: Trace[] = [];
  for (const attempt of [...passingAttempts(run.tests), ...passed]) {
    const { trace } = await reader.capture(attempt);
    if (trace) traces.push(trace);
  }
  return noiseIn(reader.withoutTypedSecrets(traces));
}

function toFinding(
  examined: Examined,
  noise: ReadonlySet<string>,
  inputs: Inputs,
  errors: readonly ServerError[],
): Finding {
  const { reader, config } = inputs;
  const { failure } = examined;
  const { capture, symptom, activity } = reader.withoutTypedSecrets({
    capture: { ...examined.capture, snapshot: examined.capture.snapshot ?? snapshotInMessage(failure.symptom.message) },
    symptom: withPendingAction(failure, examined.capture.trace?.pending),
    activity: reader.activity(failure.attempt),
  });
  const attempt = { ...failure.attempt, ...activity };
  const redacted = { ...failure, symptom, attempt };
  const facts = factsIn(redacted, capture, noise);
  const logged = loggedAbout({ failure: redacted, facts, pageUrl: capture.trace?.url }, errors);
  return {
    ...redacted,
    capture,
    sought: soughtBy(symptom.locator ?? ''),
    facts: withLogged(facts, logged.facts),
    alsoLogged: logged.remarks,
    pattern: matchPattern(config.patterns, symptom.message),
    tag: tagOf(failure, config.tags),
  };
}

/** Whether redaction makes a test's name equal to that of another test of the run. */
function namesakesIn({ tests }: Run, reader: EvidenceReader): (failure: Failure) => boolean {
  const keyOf = ({ file, suite, title, project }: Test) => testKey(reader.redacted({ file, suite, title, project }));
  const byName = memoize(() => groupBy(tests, keyOf));
  return ({ test, key, titleHash }) => {
    if (!test || !(titleHash || key.includes(MASK))) return false;
    // A digest has lost the secrets, so there any second test of the name may be another one.
    return (byName(undefined).get(keyOf(test)) ?? []).some(
      (other) => other !== test && (!titleHash || test.titleHash || testKey(other) !== key),
    );
  };
}

/** Reads the evidence of the failures that stand for the rest. */
export async function gatherEvidence(inputs: Inputs): Promise<Case[]> {
  const { run, failures, config, reader } = inputs;
  const hasNamesake = namesakesIn(run, reader);
  const onBaseOf = memoize((failure: Failure) => inputs.onBaseOf(failure, hasNamesake(failure)));
  const examined = await examine(failures, {
    groupKeyOf: (failure) =>
      [
        failure.shape,
        failure.test?.outcome,
        isIntermittent(failure),
        onBaseOf(failure),
        tagOf(failure, config.tags)?.name,
        failure.attempt.sightings?.flatMap(({ id, when }) => (when === 'shared' ? [] : id)),
      ].join('\n'),
    needsEvidence: ({ symptom }) => matchPattern(config.patterns, symptom.message)?.verdict !== 'infrastructure',
    captureOf: ({ attempt }) => reader.capture(attempt),
    gistOf: (failure, capture) => {
      const [first] = factsIn(failure, capture, NO_NOISE);
      return first ? shapeOfFact(first) : '';
    },
  });
  const noise = examined.some(({ capture }) => capture.trace) ? await noiseOf(inputs) : NO_NOISE;
  const serverErrors = reader.withoutTypedSecrets(reader.redacted(run.serverErrors ?? []));
  const findings = withWalls(examined.map((entry) => withAsides(toFinding(entry, noise, inputs, serverErrors))));
  return examined.map((entry, index) => ({
    finding: findings[index] as Finding,
    alike: entry.alike,
    onBase: onBaseOf(entry.failure),
    candidates: [],
    ranked: [],
    seeksUnknownText: false,
  }));
}

/** Apart from `gatherEvidence`, since which source files are worth reading depends on the findings. */
export function withOutagesIn(cases: readonly Case[], graph: CodeGraph | undefined): Case[] {
  const findings = withOutages(
    cases.map(({ finding }) => finding),
    graph,
  );
  return cases.map((entry, index) => ({ ...entry, finding: findings[index] as Finding }));
}
