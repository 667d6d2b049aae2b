import type { Cause, Judged, Ruling } from '../domain/case.ts';
import { suspectsAmong } from './judge.ts';

/** The cause under another ruling. Only a cause that comes from the change keeps its suspects. */
export function withRuling({ id, cases: [lead, ...rest] }: Cause, ruling: Ruling): Cause {
  const ruled = (c: Judged): Judged => ({ ...c, ruling, candidates: ruling.fromChange ? suspectsAmong(c.ranked) : [] });
  return { id, cases: [ruled(lead), ...rest.map(ruled)] };
}
