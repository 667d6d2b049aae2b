import { AgentWorker } from '../../adapters/fix/agent.ts';
import type { GitWorkspace } from '../../adapters/fix/workspace.ts';
import { openModel } from '../../adapters/llm/open.ts';
import { UserError } from '../../domain/user-error.ts';
import { ModelWorker } from '../../fix/model-worker.ts';
import type { Worker } from '../../fix/ports.ts';
import { redact } from '../../redaction/redact.ts';
import type { Settings } from './settings.ts';

/** `description` and `model` are for the report. */
export type ChosenWorker = Readonly<{ worker?: Worker; description: string; model?: string }>;

/** The agent, or else the configured model. An `--llm-command` runs in `folder`, which is never the user's checkout. */
export async function chooseWorker(
  { options, workerMinutes: minutes }: Settings,
  workspace: GitWorkspace,
  folder: string,
  secrets: readonly string[],
): Promise<ChosenWorker> {
  const [command, model] = [options.one('agent-command'), options.one('worker-model')];
  if (command) {
    const worker = new AgentWorker(workspace, { command, model, minutes, secrets });
    return { worker, description: redact(command, secrets), model: model ?? "the agent's default" };
  }
  if (model && !options.valueOf('llm-base-url') && !options.valueOf('llm-command'))
    throw new UserError('--worker-model is given, but no worker.', 'Add --agent-command, or --llm-base-url.');
  const opened = await openModel(
    { ...options, valueOf: (setting) => (setting === 'llm-model' && model) || options.valueOf(setting) },
    folder,
  );
  return opened
    ? { worker: new ModelWorker(opened, workspace), description: "the model's patch", model: opened.model.name }
    : { description: "none, so only Faultline's own patches are tried" };
}
