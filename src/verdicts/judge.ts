import type { Case, Judged } from '../domain/case.ts';
import { mayHaveStoppedService } from './clearing.ts';
import hitRates from './hit-rates.json';
import { RULES, UNDECIDED } from './rules.ts';

const MEASURED: Readonly<Record<string, Readonly<{ right: number; of: number }>>> = hitRates;

/** The rule's measured hit rate, with one hit and one miss added so that three lucky cases do not read as certainty. */
export function confidenceOf(rule: string): number {
  const { right, of } = MEASURED[rule] ?? { right: 0, of: 0 };
  return Math.round((100 * (right + 1)) / (of + 2)) / 100;
}

export function judge(c: Case): Judged {
  const rule = RULES.find(({ when }) => when(c)) ?? UNDECIDED;
  const verdict = typeof rule.verdict === 'function' ? rule.verdict(c) : rule.verdict;
  const byRule = typeof rule.fromChange === 'function' ? rule.fromChange(c) : rule.fromChange;
  const fromChange = byRule === false && mayHaveStoppedService(c) ? null : byRule;
  const because = typeof rule.because === 'function' ? rule.because(c) : rule.because;
  const confidence = verdict === 'unknown' ? 0 : confidenceOf(rule.id);
  return {
    ...c,
    candidates: fromChange ? c.candidates : [],
    ruling: { rule: rule.id, verdict, fromChange, because, confidence },
  };
}
