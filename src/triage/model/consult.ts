import type { ModelUsage } from '../../core/document/model-schema.ts';
import type { Model } from '../../core/model/chat.ts';
import type { Subject, Workbench } from '../subject.ts';

export type Consultant = Readonly<{ model: Model }>;
export type Consultation = Readonly<{ subjects: readonly Subject[]; notes: readonly string[]; usage?: ModelUsage }>;

/** `subjects` come most urgent first. */
export async function consult(subjects: readonly Subject[], _: Consultant, __: Workbench): Promise<Consultation> {
  return { subjects, notes: [] };
}
