import type { Case, Judged } from '../domain/case.ts';
import { type Attributed, isDirect } from '../domain/suspect.ts';
import { namedHunk } from './blaming.ts';
import { mayHaveStoppedService } from './clearing.ts';
import hitRates from './hit-rates.json';
import { RULES, UNDECIDED } from './rules.ts';

const MOST_GUESSES = 3;
const MEASURED: Readonly<Record<string, Readonly<{ right: number; of: number }>>> = hitRates;

/** The rule's measured hit rate, with one hit and one miss added so that three lucky cases do not read as certainty. */
export function confidenceOf(rule: string): number {
  const { right, of } = MEASURED[rule] ?? { right: 0, of: 0 };
  return Math.round((100 * (right + 1)) / (of + 2)) / 100;
}

/** Once the change is at fault, its best hunks are the suspects. */
export const suspectsAmong = (ranked: readonly Attributed[]): Attributed[] =>
  ranked.filter((hunk, index) => index < MOST_GUESSES || isDirect(hunk));

export function judge(c: Case): Judged {
  const rule = RULES.find(({ when }) => when(c)) ?? UNDECIDED;
  const verdict = typeof rule.verdict === 'function' ? rule.verdict(c) : rule.verdict;
  const byRule = typeof rule.fromChange === 'function' ? rule.fromChange(c) : rule.fromChange;
  const fromChange = byRule === false && mayHaveStoppedService(c) ? null : byRule;
  const because = typeof rule.because === 'function' ? rule.because(c) : rule.because;
  const confidence = verdict === 'unknown' ? 0 : confidenceOf(rule.id);
  const first = rule.first?.(c) ?? (fromChange ? namedHunk(c) : undefined);
  const ranked = first ? [first, ...c.ranked.filter((other) => other !== first)] : c.ranked;
  return {
    ...c,
    ranked,
    candidates: fromChange ? suspectsAmong(ranked) : [],
    ruling: { rule: rule.id, verdict, fromChange, because, confidence },
  };
}
