import type { Cause } from '../domain/case.ts';
import { quote } from '../text/text.ts';
import { liesOutside, withRuling } from '../verdicts/overrule.ts';
import type { Correction } from './history.ts';

/** A verdict says what is wrong. Whose it is still follows from the evidence, unless the verdict rules the change out. */
function fromChangeAfter({ verdict }: Correction, { cases: [lead] }: Cause): boolean | null {
  if (liesOutside(verdict) || lead.onBase === 'fails') return false;
  return verdict !== 'unknown' && lead.candidates.length > 0 ? true : null;
}

export const correctedBy = (correction: Correction, cause: Cause): Cause =>
  withRuling(cause, {
    rule: 'corrected',
    decidedBy: 'person',
    verdict: correction.verdict,
    fromChange: fromChangeAfter(correction, cause),
    confidence: correction.verdict === 'unknown' ? 0 : 1,
    because: `${quote(correction.author)} set the verdict to \`${correction.verdict}\`.`,
  });
