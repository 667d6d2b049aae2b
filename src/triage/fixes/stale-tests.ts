import type { Subject, Workbench } from '../subject.ts';

export async function withPatches(subjects: readonly Subject[], _: Workbench): Promise<readonly Subject[]> {
  return subjects;
}
