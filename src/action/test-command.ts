// The input `run`.
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { isFolder } from '../adapters/files/folder.ts';
import { type WatchedRun, watchRun } from '../adapters/playwright/watched-run.ts';
import { UserError } from '../domain/user-error.ts';
import { optionsOf } from '../options/table.ts';
import { quote } from '../text/text.ts';
import type { Inputs } from './inputs.ts';

/** The runner gives these to actions, and not to a `run:` step. */
const FOR_ACTIONS = /^ACTIONS_(RUNTIME_|RESULTS_URL$|CACHE_)/;

export function runTestCommand({ command, workingDirectory }: NonNullable<Inputs['run']>): Promise<WatchedRun> {
  const cwd = resolve(process.env.GITHUB_WORKSPACE || '.', workingDirectory);
  if (!isFolder(cwd))
    throw new UserError(
      `The input \`working-directory\` is ${quote(workingDirectory)}, which is not a folder.`,
      'Name the folder in which `run` runs, and check out the repository first.',
    );
  const ours = new Set(optionsOf('action').map((name) => `INPUT_${name.toUpperCase()}`));
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !ours.has(name) && !FOR_ACTIONS.test(name)),
  );
  // Not through `log`: Playwright's `github` reporter needs its workflow commands obeyed, as in any step.
  return watchRun({ command, cwd, env, stdout: process.stdout }, process.env.RUNNER_TEMP || tmpdir());
}
