import type { Cause } from '../domain/case.ts';
import type { Failure } from '../domain/failure.ts';
import { isSameFailure } from '../domain/signature.ts';
import { groupBy } from '../text/collections.ts';
import type { HistoryStore } from './store.ts';
import type { KeyOf } from './tally.ts';

/**
 * The ids that a cause had in earlier runs of the same change. An id follows the best hunk, so a push or an upgrade
 * can change it, and a correction names the id that its author saw.
 */
export function formerIdsFinder({ own, run }: HistoryStore, keyOf: KeyOf): (cause: Cause) => string[] {
  const earlier = own.runs.filter(({ change }) => change !== undefined && change === run.change);
  const byTest = groupBy(
    earlier.flatMap(({ failures }) => failures.flatMap((past) => past.tests.map((test) => ({ past, test })))),
    ({ test }) => own.tests[test],
  );
  const idsOf = (failure: Failure) =>
    (byTest.get(keyOf(failure.test)) ?? []).flatMap(({ past }) => (isSameFailure(past, failure) && past.cause) || []);
  // A correction says nothing of a failure that was not in the cause then.
  return ({ cases: [lead, ...rest] }) =>
    [...new Set(idsOf(lead.finding))].filter((id) => rest.every(({ finding }) => idsOf(finding).includes(id)));
}
