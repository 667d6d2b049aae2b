import type { Case } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
import { roleOf } from '../domain/roles.ts';
import type { Run } from '../domain/run.ts';
import { loadSource, type Source } from './load.ts';
import { changeWithinLimit } from './text-limits.ts';

/** The repository as one triage has read it. */
export type Codebase = Readonly<{
  repository: Repository;
  /** Every file at head. */
  files: readonly string[];
  source: Source;
  /** Absent when there is no base to compare with. */
  change?: Change;
}>;

/** Source files whose patch is too large to read: git or the host withheld it, or there was no room for it. */
export const unreadPatchesIn = ({ files }: Change): number =>
  files.filter(({ path, patch }) => patch === undefined && roleOf(path) !== 'inert').length;

/** What went unread may hold the fault, so the rest of such a change cannot clear it. */
const markIfUnread = (change: Change): Change => (unreadPatchesIn(change) > 0 ? { ...change, partial: true } : change);

export async function loadCodebase(
  repository: Repository,
  wholeChange: Change | undefined,
  run: Run,
  cases: readonly Case[],
): Promise<Codebase> {
  const change = wholeChange && markIfUnread(changeWithinLimit(wholeChange));
  const examined = cases.flatMap(({ finding }) => finding.test ?? []);
  const source = await loadSource(repository, run, change, examined);
  return { repository, files: await repository.listFiles(), source, change };
}
