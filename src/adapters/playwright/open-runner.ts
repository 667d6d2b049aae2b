import { realpathSync } from 'node:fs';
import { type Message, say } from '../../messages/message.ts';
import { reasonOf } from '../../redaction/error-reason.ts';
import { hasBash } from '../process/foreground.ts';
import { commandsFor, type Given } from '../project/commands.ts';
import { Project } from '../project/project.ts';
import { asInRun } from '../project/test-command.ts';
import { PlaywrightRunner, type RunnerOptions, subfolderOf } from './test-runner.ts';

export type OpenedRunner = Readonly<{ runner?: PlaywrightRunner; choices?: readonly Message[]; refusal?: Message }>;

/** A runner for experiments, with the commands that were not given worked out. Never rejects. */
export async function openRunner(
  options: Omit<RunnerOptions, 'testCommand'> & Omit<Given, 'from'>,
): Promise<OpenedRunner> {
  if (process.platform === 'win32') return { refusal: say.experiments.needPosixShell };
  try {
    const from = subfolderOf(realpathSync(options.checkout), options.workingDirectory) || '.';
    const commands = commandsFor({ ...options, from }, await Project.open(options.checkout));
    if ('refusal' in commands) return commands;
    const testCommand = options.testCommand ?? asInRun(commands.testCommand, hasBash(process.env));
    const runner = new PlaywrightRunner({ ...options, testCommand, setupCommand: commands.setupCommand });
    return { runner, choices: commands.choices };
  } catch (error) {
    return { refusal: say.experiments.failed(reasonOf(error, options.withheld ?? [])) };
  }
}
