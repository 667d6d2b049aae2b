import { realpathSync } from 'node:fs';
import { PlaywrightRunner, subfolderOf } from '../adapters/playwright/test-runner.ts';
import { UserError } from '../domain/user-error.ts';
import { readOption } from '../options/read.ts';
import type { Arguments } from './arguments.ts';

/** A mistyped folder is refused at once. The runner would only note it, after the rules' work. */
export function workingDirectoryIn({ one }: Arguments, checkout: string): string {
  const workingDirectory = one('working-directory') ?? one('repo') ?? '.';
  subfolderOf(realpathSync(checkout), workingDirectory);
  return workingDirectory;
}

/** The runner that `--prove` asks for. `checkout` is the repository's root. */
export function openTestRunner(options: Arguments, checkout: string | undefined): PlaywrightRunner | undefined {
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
  return new PlaywrightRunner({
    checkout,
    workingDirectory: workingDirectoryIn(options, checkout),
    testCommand,
    setupCommand: one('setup-command'),
    runMinutes: readOption(options, 'prove-timeout'),
    budgetMinutes: readOption(options, 'prove-budget'),
  });
}
