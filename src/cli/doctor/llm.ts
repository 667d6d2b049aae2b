import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { programOf } from '../../adapters/llm/command-model.ts';
import { endpointIn, IncompleteSetup, modelUseIn, type ServerSettings } from '../../adapters/llm/settings.ts';
import { quote } from '../../text/text.ts';
import type { Arguments } from '../arguments.ts';
import { commandFolderOf } from '../llm/open.ts';
import { type CheckResult, green, red, yellow } from './check.ts';

/** With the start-up, the whole command is done within ten. */
const DEADLINE_SECONDS = 8;
const MOST_NAMED = 8;

async function lookAtServer(settings: ServerSettings): Promise<CheckResult> {
  const { model, baseUrl } = settings;
  // The model SDK is slow to load.
  const { ServerModel } = await import('../../adapters/llm/server-model.ts');
  const listed = await new ServerModel(settings).list(DEADLINE_SECONDS);
  if ('problem' in listed) return red(String(listed.problem), String(listed.remedy));
  // Ollama adds the tag that a name may leave out.
  if (listed.some((name) => name === model || name === `${model}:latest` || name === `models/${model}`))
    return green(`${baseUrl.host} has ${quote(model)}.`);
  const offer = listed.slice(0, MOST_NAMED).map((name) => quote(name));
  return yellow(
    `${baseUrl.host} answers, but does not list ${quote(model)}.`,
    `${offer.length > 0 ? `Use one that it lists, such as ${offer.join(', ')}` : 'Install the model'}. ` +
      'Azure does not list its deployments, so there the name may be right.',
  );
}

/** The command is not run, since that could cost money. */
function lookAtCommand(command: string, cwd: string): CheckResult {
  const program = programOf(command);
  const { status } =
    process.platform === 'win32'
      ? spawnSync('where', [program], { cwd })
      : spawnSync('sh', ['-c', 'command -v "$1"', 'sh', program.replace(/^(~|\$HOME)(?=\/)/, homedir())], { cwd });
  return status === 0
    ? green(`${quote(program)} is installed. It was not run.`)
    : red(`\`llm-command\` starts ${quote(program)}, which was not found.`, 'Install it, or give its full path.');
}

export async function lookAtLlm(options: Arguments, root: string | undefined): Promise<CheckResult> {
  try {
    const endpoint = endpointIn(options);
    if (!endpoint) return green('None is set up, and none is needed.');
    modelUseIn(options);
    return 'command' in endpoint
      ? lookAtCommand(endpoint.command, commandFolderOf(options, root))
      : await lookAtServer(endpoint);
  } catch (error) {
    if (error instanceof IncompleteSetup) return yellow(error.problem, error.remedy);
    throw error;
  }
}
