import type { Run, Test } from '../domain/run.ts';
import { type Message, say } from '../messages/message.ts';
import type { TriageDocument } from './schema.ts';

/**
 * The one place that calls a run green; `fail-on`, the check and the headline go by it. It takes tests that ran, none
 * of which ended in failure, and nothing missing. `allowEmpty` waives only the first.
 */
export function statusOf(run: Run, allowEmpty = false): { status: TriageDocument['run']['status']; gaps: Message[] } {
  const ran = run.tests.filter(({ outcome }) => outcome !== 'skipped');
  const gaps = ran.length > 0 || allowEmpty ? [...run.gaps] : [...run.gaps, say.notes.noTestsRan];
  const hasPassed = ({ outcome }: Test) => outcome === 'passed' || (outcome === 'flaky' && !run.failedOnFlaky);
  const allPassed = run.errors.length === 0 && ran.every(hasPassed);
  return { status: !allPassed ? 'failed' : gaps.length > 0 ? 'incomplete' : 'passed', gaps };
}
