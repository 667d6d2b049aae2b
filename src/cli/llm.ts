// Imported by every run, so all else that a model needs is loaded only once one is named.
import type { Consultant } from '../llm/consultant.ts';
import type { Arguments } from './arguments.ts';

export const MODEL_FLAGS = [
  'llm-base-url',
  'llm-model',
  'llm-command',
  'llm-max-tokens',
  'llm-temperature',
  'llm-timeout',
  'llm-max-calls',
  'llm-prompt-size',
  'llm-extra-body',
  'llm-images',
  'llm-stream',
];
export const MODEL_SWITCHES = ['llm-agent'];

/** The model that the flags or the environment name, if any. `root` is the repository's. */
export async function openConsultant(options: Arguments, root: string | undefined): Promise<Consultant | undefined> {
  const { FAULTLINE_LLM_BASE_URL, FAULTLINE_LLM_MODEL, FAULTLINE_LLM_COMMAND } = process.env;
  const isInEnvironment = FAULTLINE_LLM_BASE_URL || FAULTLINE_LLM_MODEL || FAULTLINE_LLM_COMMAND;
  if (!isInEnvironment && ![...MODEL_FLAGS, ...MODEL_SWITCHES].some(options.has)) return undefined;
  return (await import('./llm/open.ts')).openNamedModel(options, root);
}
