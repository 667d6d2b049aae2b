// The first runs on head and on the base take traces, which may show the rules more than the report did.
import type { Judged } from '../domain/case.ts';
import type { Failure } from '../domain/failure.ts';
import type { Attempt } from '../domain/run.ts';
import type { Experimenter } from './experimenter.ts';
import { type Inquiry, leadOf, withLead } from './inquiry.ts';

/** Reads and judges failures anew. Errors that the `passed` attempts show too are no evidence. */
export type Examine = (failures: readonly Failure[], passed: readonly Attempt[]) => Promise<readonly Judged[]>;

const errorsOf = ({ finding }: Judged) => finding.facts.length + (finding.background?.length ?? 0);

/** Reads a failure again where the report had no trace of it, or where it shows errors that its pass on the base may have too. */
export async function addNewEvidence(
  inquiries: readonly Inquiry[],
  experimenter: Experimenter,
  examine: Examine,
): Promise<void> {
  const leads = inquiries.map(leadOf);
  const passOf = (c: Judged) => experimenter.firstAttempt(c, 'base', 'passed');
  const failures = leads.flatMap((c): Failure[] => {
    const { outage, background, ...failure } = c.finding;
    const { attempt, capture } = failure;
    if (capture.trace) return passOf(c) && errorsOf(c) > 0 ? [failure] : [];
    const trace = experimenter.firstAttempt(c, 'head', 'same')?.attachments.find(({ name }) => name === 'trace');
    if (!trace) return [];
    return [{ ...failure, attempt: { ...attempt, capture: undefined, attachments: [trace, ...attempt.attachments] } }];
  });
  if (failures.length === 0) return;

  const passes = leads.flatMap((c) => passOf(c) ?? []);
  for (const again of await examine(failures, passes)) {
    const inquiry = inquiries.find((one) => leadOf(one).finding.key === again.finding.key);
    if (!inquiry) continue;
    const lead = leadOf(inquiry);
    // The first reading saw the other failures too, so it stands unless something turned out to be noise.
    if (lead.finding.capture.trace && errorsOf(again) >= errorsOf(lead)) continue;
    inquiry.cause = withLead(inquiry.cause, { ...again, alike: lead.alike, proposed: lead.proposed });
  }
}
