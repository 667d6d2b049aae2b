import { applyDiff, filesInDiff } from '../llm/apply-diff.ts';
import type { Snapshot, Workspace } from './ports.ts';

/** The snapshot with a diff applied. `problem` is why it does not apply, as words that start with "it". */
export async function patched(
  workspace: Workspace,
  snapshot: Snapshot,
  diff: string,
): Promise<Readonly<{ snapshot: Snapshot; problem?: string }>> {
  const applied = applyDiff(diff, await workspace.read(snapshot, filesInDiff(diff)));
  if ('problem' in applied) return { snapshot, problem: applied.problem };
  const edited = await workspace.write(snapshot, applied.edits);
  return edited ? { snapshot: edited } : { snapshot, problem: 'it names a file that may not be written' };
}
