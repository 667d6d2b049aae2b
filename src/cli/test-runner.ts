import { realpathSync } from 'node:fs';
import { type OpenedRunner, openRunner } from '../adapters/playwright/open-runner.ts';
import { subfolderOf } from '../adapters/playwright/test-runner.ts';
import { UserError } from '../domain/user-error.ts';
import { readOption } from '../options/read.ts';
import type { Report } from '../reports/report.ts';
import type { Arguments } from './arguments.ts';
import { tell } from './terminal.ts';

/** A mistyped folder is refused at once. The runner would only note it, after the rules' work. */
export function workingDirectoryIn({ one }: Arguments, checkout: string): string {
  const workingDirectory = one('working-directory') ?? one('repo') ?? '.';
  subfolderOf(realpathSync(checkout), workingDirectory);
  return workingDirectory;
}

/** Checks what `--prove` needs, and returns how to open its runner. `checkout` is the repository's root. */
export function testRunnerFor(
  options: Arguments,
  checkout: string | undefined,
  { ran, hasBase }: Readonly<{ ran?: string; hasBase: boolean }>,
) {
  const { one, has } = options;
  if (!has('prove')) return undefined;
  if (!checkout || !hasBase)
    throw new UserError(
      '--prove needs --base, to have something to compare with.',
      'Name the base branch, such as "origin/main".',
    );
  const settings = {
    checkout,
    workingDirectory: workingDirectoryIn(options, checkout),
    testCommand: one('test-command'),
    setupCommand: one('setup-command'),
    runMinutes: readOption(options, 'prove-timeout'),
    budgetMinutes: readOption(options, 'prove-budget'),
  };
  return async (reports: readonly Report[], tests: string): Promise<OpenedRunner> => {
    const opened = await openRunner({ ...settings, ran, reports });
    if (opened.runner && ran)
      tell([`Running ${tests} again for up to ${settings.budgetMinutes} min. --no-prove skips this.`]);
    tell(opened.choices ?? []);
    return opened;
  };
}
