import { UserError } from '../../domain/user-error.ts';
import { readOption } from '../../options/read.ts';
import { type Arguments, parseArguments } from '../arguments.ts';

export type Settings = Readonly<{
  options: Arguments;
  testCommand: string;
  maxAttempts: number;
  workerMinutes: number;
  testMinutes: number;
}>;

export function settingsIn(args: string[]): Settings {
  const options = parseArguments('fix', args);
  const { paths, one, has } = options;
  if (paths.length > 0)
    throw new UserError(`fix takes no path, and got "${paths[0]}".`, 'Put a command that has spaces in quotes.');
  const testCommand = one('test-command')?.trim();
  if (!testCommand)
    throw new UserError(
      'fix needs --test-command.',
      'Pass what you run the tests with, such as "npx playwright test".',
    );
  if (has('resume') && has('fresh')) throw new UserError('--resume and --fresh are both given.', 'Keep one of them.');
  return {
    options,
    testCommand,
    maxAttempts: readOption(options, 'max-attempts'),
    workerMinutes: readOption(options, 'worker-timeout'),
    testMinutes: readOption(options, 'test-timeout'),
  };
}
