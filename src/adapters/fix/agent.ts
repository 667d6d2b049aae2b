import { closeSync, openSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../domain/user-error.ts';
import { complaintIn } from '../../fix/obstacles.ts';
import type { Assignment, Work, Worker } from '../../fix/ports.ts';
import { GitError } from '../git/run-git.ts';
import { borrowFromCheckout } from '../playwright/dependencies.ts';
import { runCommand } from '../process/command.ts';
import { withPathsResolved } from './paths-in-command.ts';
import type { GitWorkspace } from './workspace.ts';

const KEPT_OF_OUTPUT = 2_000_000;
/** The shell's codes for a program that cannot be run, and for one that is not there. */
const NOT_STARTED = [126, 127];

export type AgentOptions = Readonly<{ command: string; model?: string; minutes: number; secrets: readonly string[] }>;

/** Runs `--agent-command` once for each assignment, in a new worktree. */
export class AgentWorker implements Worker {
  readonly kind = 'agent';
  readonly #workspace: GitWorkspace;
  readonly #options: AgentOptions;

  constructor(workspace: GitWorkspace, options: AgentOptions) {
    this.#workspace = workspace;
    this.#options = options;
  }

  async work({ snapshot, prompt, attempt, causeId }: Assignment): Promise<Work> {
    const { command, model, minutes, secrets } = this.#options;
    const workspace = this.#workspace;
    const tree = await workspace.newWorktree();
    await borrowFromCheckout(await workspace.checkOut(tree, snapshot), workspace.checkout, tree.path);
    const promptFile = join(dirname(tree.path), 'prompt.md');
    writeFileSync(promptFile, prompt);
    const input = openSync(promptFile, 'r');
    const exit = await runCommand({
      text: withPathsResolved(command, process.cwd(), workspace.checkout, tree.path),
      args: model && !command.includes('FAULTLINE_WORKER_MODEL') ? ['--model', model] : [],
      cwd: tree.path,
      worktree: { folder: workspace.folder },
      env: {
        FAULTLINE_PROMPT_FILE: promptFile,
        FAULTLINE_ATTEMPT: String(attempt),
        FAULTLINE_CAUSE: causeId,
        FAULTLINE_WORKER_MODEL: model ?? '',
      },
      timeoutMs: minutes * 60_000,
      input,
      keep: KEPT_OF_OUTPUT,
    }).finally(() => closeSync(input));

    const left = await workspace
      .collect(tree, snapshot)
      .catch((error: unknown) => (error instanceof GitError ? undefined : Promise.reject(error)));
    // What cannot be removed now goes with the whole folder.
    await rm(dirname(tree.path), { recursive: true, force: true }).catch(() => {});
    const work = { snapshot: left ?? snapshot, prompt, output: exit.output, reply: exit.stdout };
    if (exit.timedOut) return { ...work, timedOut: true, problem: `was stopped after ${minutes} min` };
    if (!left) return { ...work, problem: 'left a worktree that git cannot read' };
    if (exit.code === 0) return work;
    const complaint = complaintIn(exit.output, secrets);
    if (left === snapshot && NOT_STARTED.includes(exit.code ?? 0)) {
      throw new UserError(
        `--agent-command could not be run: ${complaint}.`,
        'Check its name, and that it is executable. It runs at the root of a copy of the repository.',
      );
    }
    return { ...work, problem: `${exit.code === null ? 'was killed' : `exited with ${exit.code}`}: ${complaint}` };
  }
}
