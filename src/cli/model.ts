import type { Consultant } from '../triage/model/consult.ts';
import type { Arguments } from './arguments.ts';

export const MODEL_FLAGS = ['llm-base-url', 'llm-model'];
export const MODEL_SWITCHES: string[] = [];

/** The model that the flags or the environment name, if any. */
export async function openConsultant(_: Arguments, __: string | undefined): Promise<Consultant | undefined> {
  return undefined;
}
