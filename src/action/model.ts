import type { Consultant } from '../triage/model/consult.ts';
import type { Step } from './step.ts';

export async function openConsultant(_: Step): Promise<Consultant | undefined> {
  return undefined;
}
