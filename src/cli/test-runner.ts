import { realpathSync } from 'node:fs';
import type { LocalLab } from '../adapters/playwright/test-runner.ts';
import { UserError } from '../domain/user-error.ts';
import { minutesIn } from '../options/minutes.ts';
import type { Arguments } from './arguments.ts';

export const LAB_FLAGS = ['test-command', 'setup-command', 'working-directory', 'prove-timeout', 'prove-budget'];

/** The lab that `--prove` asks for. `checkout` is the repository's root. */
export async function openLab(options: Arguments, checkout: string | undefined): Promise<LocalLab | undefined> {
  const { one, has } = options;
  if (!has('prove')) return undefined;
  const testCommand = one('test-command');
  if (!testCommand)
    throw new UserError(
      '--prove needs --test-command.',
      'Pass what you run the tests with, such as "npx playwright test".',
    );
  if (!checkout || !one('base'))
    throw new UserError(
      '--prove needs --base, to have something to compare with.',
      'Name the base branch, such as "origin/main".',
    );
  const { LocalLab, subfolderOf } = await import('../adapters/playwright/test-runner.ts');
  const workingDirectory = one('working-directory') ?? one('repo') ?? '.';
  // A mistyped flag is refused at once. The lab would only note it, after the rules' work.
  subfolderOf(realpathSync(checkout), workingDirectory);
  return new LocalLab({
    checkout,
    workingDirectory,
    testCommand,
    setupCommand: one('setup-command'),
    runMinutes: minutesIn('--prove-timeout', one('prove-timeout')),
    budgetMinutes: minutesIn('--prove-budget', one('prove-budget')),
    withheld: [],
  });
}
