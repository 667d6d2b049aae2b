import { openModel } from '../adapters/llm/open.ts';
import { IncompleteSetup } from '../adapters/llm/settings.ts';
import type { Consultant } from '../llm/consultant.ts';
import { say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { INPUTS, textInput } from './inputs.ts';
import type { Step } from './step.ts';
import { isUntrusted } from './test-runner.ts';

/** The model that the inputs name. One that cannot be used is a note, and the rules still give their answer. */
export async function openConsultant(step: Step): Promise<Consultant | undefined> {
  if (!(['llm-base-url', 'llm-model', 'llm-command'] as const).some(textInput)) return undefined;
  // Such a command is often an agent with a shell, and the workspace may hold the fork's files.
  if (textInput('llm-command') && isUntrusted(step)) {
    return void step.note(say.llm.commandUntrusted(quote(step.job.eventName)));
  }
  // A fork's run gets no secrets, which leaves inputs empty.
  return openModel(INPUTS, step.job.workspace).catch((error: unknown) =>
    error instanceof IncompleteSetup ? void step.note(error.messages.both) : Promise.reject(error),
  );
}
