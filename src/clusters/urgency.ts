import { type Cause, failuresIn } from '../domain/case.ts';
import { isFlaky } from '../domain/failure.ts';
import { VERDICTS } from '../domain/verdict.ts';
import { compareText } from '../text/text.ts';

function ranksOf(cause: Cause): number[] {
  const [{ ruling, finding }] = cause.cases;
  const tests = failuresIn(cause).filter(({ test }) => test).length;
  const whose = [true, null, false].indexOf(ruling.fromChange);
  return [Number(isFlaky(finding)), whose, Number(tests > 0), VERDICTS.indexOf(ruling.verdict), -tests];
}

/** The change's own faults, then what is undecided, then the rest. Tests that passed in the end come last. */
export const mostUrgentFirst = (causes: readonly Cause[]): Cause[] =>
  causes
    .map((cause) => ({ cause, ranks: ranksOf(cause) }))
    .sort(
      (a, b) =>
        a.ranks.map((rank, index) => rank - (b.ranks[index] ?? 0)).find(Boolean) ?? compareText(a.cause.id, b.cause.id),
    )
    .map(({ cause }) => cause);
