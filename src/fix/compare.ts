// What two runs say about the edit between them.
import type { CauseJson } from '../document/schema.ts';
import { shortHash } from '../text/hash.ts';
import { clip, quote } from '../text/text.ts';
import type { OpenCause } from './causes.ts';
import type { EditOutcome } from './session.ts';
import { failedIn, labelOf, type TestState } from './test-state.ts';

const MOST_NAMED = 3;
const LONGEST_ERROR = 240;

export type EditResult = Readonly<{ outcome: EditOutcome; reason: string }>;

export function listed(labels: readonly string[]): string {
  const named = labels.slice(0, MOST_NAMED).map((label) => quote(label, 160));
  return `${named.join(', ')}${labels.length > MOST_NAMED ? ` and ${labels.length - MOST_NAMED} more` : ''}`;
}

const outcomeIn = ({ results }: TestState, label: string) => results.get(label)?.outcome ?? 'skipped';
const runErrorsIn = ({ triage }: TestState) => triage.clusters.filter(({ tests }) => tests.length === 0);
const gist = (message = '') =>
  quote(clip(message.split(/\n\s*(?:Call log:|>? *\d+ \||at )/, 1)[0] ?? '', 1000), LONGEST_ERROR);

export const brokenBy = (before: TestState, after: TestState): string[] =>
  failedIn(after).filter((label) => /^(passed|flaky)$/.test(outcomeIn(before, label)));

/** A test that passes only on a retry is not fixed. */
export const fixedBy = (before: TestState, after: TestState): string[] =>
  failedIn(before).filter((label) => outcomeIn(after, label) === 'passed');

export function hashOfFailures(state: TestState): string {
  const tests = failedIn(state).map((label) => `${label} ${state.results.get(label)?.failure?.signature}`);
  return shortHash([...tests, ...runErrorsIn(state).map(({ id }) => id)].sort().join('\n'), 12);
}

export const stillFails = ({ cluster, tests }: OpenCause, state: TestState): boolean =>
  tests.length > 0
    ? tests.some((label) => outcomeIn(state, label) === 'failed')
    : runErrorsIn(state).some(({ id }) => id === cluster.id);

/** Undefined when a test of the cause now passes, or its error of the run is gone. */
export function lackOfEffect(cause: OpenCause, before: TestState, after: TestState): EditResult | undefined {
  const [first] = cause.tests;
  if (first === undefined) {
    if (after.triage.totals.runErrors < before.triage.totals.runErrors && !stillFails(cause, after)) return undefined;
    return { outcome: 'no-effect', reason: `The run still fails: ${gist(runErrorsIn(after)[0]?.error.message)}.` };
  }
  if (fixedBy(before, after).some((label) => cause.tests.includes(label))) return undefined;
  const reason =
    outcomeIn(after, first) === 'flaky'
      ? `${listed([first])} passes only on a retry.`
      : `${listed([first])} still fails: ${gist(after.results.get(first)?.failure?.message)}.`;
  return { outcome: 'no-effect', reason };
}

/** The cause's tests fail beyond where they did, as when a second fault lay behind a stale step. */
export function getsFurther({ cluster: { error: was }, tests }: OpenCause, { triage }: TestState): boolean {
  const now = triage.clusters.filter((cluster) => cluster.tests.some((test) => tests.includes(labelOf(test))));
  const isBeyond = ({ file, line = 0 }: CauseJson['error']) =>
    file !== undefined && was.file !== undefined && (file !== was.file || line > (was.line ?? 0));
  return now.length > 0 && now.every(({ error }) => isBeyond(error));
}

/** Undefined when all that ran before still runs, and all that passed still passes. */
export function harmDone(before: TestState, after: TestState): EditResult | undefined {
  if (after.triage.totals.runErrors > before.triage.totals.runErrors)
    return { outcome: 'broke', reason: `It breaks the run: ${gist(runErrorsIn(after).at(-1)?.error.message)}.` };
  const broken = brokenBy(before, after);
  if (broken.length > 0) {
    const error = gist(after.results.get(broken[0] ?? '')?.failure?.message);
    return { outcome: 'broke', reason: `It breaks ${listed(broken)}: ${error}.` };
  }
  const lost = [...before.results.keys()].filter(
    (label) => outcomeIn(before, label) !== 'skipped' && outcomeIn(after, label) === 'skipped',
  );
  if (lost.length > 0) return { outcome: 'refused', reason: `With it, ${listed(lost)} would no longer run.` };
  const [gap] = after.triage.run.gaps.filter((one) => !before.triage.run.gaps.includes(one));
  if (gap) return { outcome: 'broke', reason: `With it, the run is incomplete. ${gap}` };
  return undefined;
}
