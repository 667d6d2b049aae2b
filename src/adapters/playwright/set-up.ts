// What runs in a worktree before its tests: an install or the generators, then the team's set-up command.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Exit } from '../process/command.ts';
import type { Install, Packages } from './dependencies.ts';

const NEEDS_INSTALL = 'FAULTLINE_NEEDS_INSTALL';

export type Step = Readonly<{ text: string; cwd: string; env?: Readonly<Record<string, string>> }>;

type Inputs = Readonly<{
  files: readonly string[];
  packages: Packages;
  installs: readonly Install[];
  setupCommand?: string;
  cwd: string;
  execute(step: Step): Promise<Exit>;
}>;

async function firstFailure(steps: readonly (Step & { isNeeded?: boolean })[], execute: Inputs['execute']) {
  for (const step of steps) {
    const exit = await execute(step);
    if (exit.timedOut || (exit.code !== 0 && step.isNeeded !== false)) return exit;
  }
  return undefined;
}

/** Returns the exit of the step that failed. */
export async function setUp({
  files,
  packages,
  installs,
  setupCommand,
  cwd,
  execute,
}: Inputs): Promise<Exit | undefined> {
  const needsInstall = installs.length > 0;
  const installsItself = needsInstall && setupCommand?.includes(NEEDS_INSTALL) === true;
  // An install generates what it needs to.
  const failed = await firstFailure(
    installsItself ? [] : needsInstall ? installs : packages.generatorsFor(files),
    execute,
  );
  if (failed && (failed.timedOut || !needsInstall || !setupCommand)) return failed;
  if (needsInstall && !installsItself && !failed) packages.markInstalled();
  if (!setupCommand) return undefined;

  // The command may know how to install where we do not.
  const exit = await execute({
    text: setupCommand,
    cwd,
    env: { [NEEDS_INSTALL]: installsItself || failed ? '1' : '' },
  });
  if (exit.code !== 0) return exit.timedOut ? exit : (failed ?? exit);
  if (failed && !installs.every((install) => existsSync(join(install.cwd, 'node_modules')))) return failed;
  if (installsItself) packages.markInstalled();
  return undefined;
}
