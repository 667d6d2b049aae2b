import type { Case } from '../domain/case.ts';
import type { Change } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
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

export async function loadCodebase(
  repository: Repository,
  wholeChange: Change | undefined,
  run: Run,
  cases: readonly Case[],
): Promise<Codebase> {
  const change = wholeChange && changeWithinLimit(wholeChange);
  const examined = cases.flatMap(({ finding }) => finding.test ?? []);
  const source = await loadSource(repository, run, change, examined);
  return { repository, files: await repository.listFiles(), source, change };
}
