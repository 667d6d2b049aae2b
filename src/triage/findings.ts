import { isTrace, readCapture } from '../core/evidence/capture.ts';
import { type Examined, examine } from '../core/evidence/examine.ts';
import { factsIn } from '../core/evidence/facts.ts';
import { soughtBy } from '../core/evidence/locator.ts';
import { noiseIn } from '../core/evidence/noise.ts';
import { withOutages } from '../core/evidence/shared-outages.ts';
import { withPendingAction } from '../core/evidence/symptom.ts';
import { tagOf } from '../core/evidence/tags.ts';
import type { Trace } from '../core/model/capture.ts';
import type { OnBase } from '../core/model/case.ts';
import type { CodeGraph } from '../core/model/code.ts';
import type { Failure, Finding } from '../core/model/failure.ts';
import { maskNumbers } from '../core/model/mask.ts';
import type { Config } from '../core/model/pattern.ts';
import { type Run, testKey } from '../core/model/run.ts';
import { compareText } from '../core/model/text.ts';
import { matchPattern } from '../core/patterns/match.ts';
import { redactDeep } from './redaction.ts';

const MOST_PASSING_TRACES = 4;
const NO_NOISE: ReadonlySet<string> = new Set();

export type Found = Readonly<{ finding: Finding; alike: readonly Failure[]; onBase: OnBase }>;

type Inputs = Readonly<{
  run: Run;
  failures: readonly Failure[];
  config: Config;
  secrets: readonly string[];
  onBaseOf(failure: Failure): OnBase;
  graph: CodeGraph | undefined;
}>;

async function passingTraces({ tests }: Run): Promise<Trace[]> {
  const traced = tests.flatMap((test) =>
    test.attempts
      .filter(
        ({ status, capture, attachments }) => status === 'passed' && (capture?.trace ?? attachments.some(isTrace)),
      )
      .map((attempt) => ({ key: testKey(test), attempt })),
  );
  const traces: Trace[] = [];
  for (const { attempt } of traced.sort((a, b) => compareText(a.key, b.key)).slice(0, MOST_PASSING_TRACES)) {
    const { trace } = await readCapture(attempt);
    if (trace) traces.push(trace);
  }
  return traces;
}

function toFinding(
  { failure, capture: raw }: Examined,
  noise: ReadonlySet<string>,
  { config, secrets }: Inputs,
): Finding {
  // Before anything is quoted or cut short, which could leave a secret in a shape that no longer looks like one.
  const capture = redactDeep(raw, secrets);
  const symptom = redactDeep(withPendingAction(failure.symptom, capture.trace?.pending), secrets);
  const attempt = { ...failure.attempt, output: redactDeep(failure.attempt.output, secrets) };
  const redacted = { ...failure, symptom, attempt };
  return {
    ...redacted,
    capture,
    sought: soughtBy(symptom.locator ?? ''),
    facts: factsIn(redacted, capture, noise),
    pattern: matchPattern(config.patterns, symptom.message),
    tag: tagOf(failure, config.tags),
  };
}

/** Reads the evidence of the failures that stand for the rest. */
export async function findingsOf(inputs: Inputs): Promise<Found[]> {
  const { run, failures, config, onBaseOf } = inputs;
  const examined = await examine(failures, {
    groupKeyOf: (failure) =>
      [failure.shape, failure.test?.outcome, onBaseOf(failure), tagOf(failure, config.tags)?.name].join('\n'),
    needsEvidence: ({ symptom }) => matchPattern(config.patterns, symptom.message)?.verdict !== 'infrastructure',
    gistOf: (failure, capture) => maskNumbers(factsIn(failure, capture, NO_NOISE)[0]?.summary ?? ''),
  });
  const noise = examined.some(({ capture }) => capture.trace) ? noiseIn(await passingTraces(run)) : NO_NOISE;
  const findings = withOutages(
    examined.map((entry) => toFinding(entry, noise, inputs)),
    inputs.graph,
  );
  return examined.map(({ failure, alike }, index) => ({
    finding: findings[index] as Finding,
    alike,
    onBase: onBaseOf(failure),
  }));
}
