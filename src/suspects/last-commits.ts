import type { Cause, LastCommit } from '../domain/case.ts';
import type { Finding } from '../domain/failure.ts';
import type { Verdict } from '../domain/verdict.ts';
import type { Codebase } from '../source/codebase.ts';

// Each costs the action API calls.
const MOST_CAUSES = 3;
const MOST_FILES = 12;
const IN_THE_CODE: readonly Verdict[] = ['regression', 'drift', 'unknown'];

/** By cause id, for failures that are older than the change: the last commit to the code that they lead to. */
export async function lastCommitsFor(
  causes: readonly Cause[],
  { repository, change }: Codebase,
  filesOf: (finding: Finding) => string[],
): Promise<Map<string, LastCommit | undefined>> {
  const older = causes.filter(
    ({ cases: [{ onBase, ruling }] }) => (onBase === 'fails' || !change) && IN_THE_CODE.includes(ruling.verdict),
  );
  const commits = new Map<string, LastCommit | undefined>();
  for (const { id, cases } of older.slice(0, MOST_CAUSES)) {
    const files = filesOf(cases[0].finding).slice(0, MOST_FILES);
    if (files.length > 0) commits.set(id, await repository.lastCommitTouching(files));
  }
  return commits;
}
