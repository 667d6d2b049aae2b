import { UserError } from '../../domain/user-error.ts';
import { minutesIn } from '../../options/minutes.ts';
import { type Arguments, parseFlags } from '../arguments.ts';
import { MODEL_FLAGS } from '../llm.ts';

const FLAGS = [
  ...['test-command', 'setup-command', 'working-directory', 'test-timeout'],
  ...['agent-command', 'worker-model', 'worker-timeout', 'max-attempts'],
  ...['repo', 'base', 'config', ...MODEL_FLAGS],
];
const SWITCHES = ['auto', 'resume', 'fresh', 'dry-run', 'debug', 'allow-test-edits'];
const DEFAULTS = { attempts: 3, workerMinutes: 15, testMinutes: 30 };

export type Settings = Readonly<{
  options: Arguments;
  testCommand: string;
  maxAttempts: number;
  workerMinutes: number;
  testMinutes: number;
}>;

export function settingsIn(args: string[]): Settings {
  const options = parseFlags(args, FLAGS, ['pr-title', 'pr-body'], SWITCHES);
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
  const attempts = one('max-attempts') ?? String(DEFAULTS.attempts);
  if (!/^0*[1-9]\d{0,5}$/.test(attempts))
    throw new UserError(`--max-attempts cannot be "${attempts}".`, 'Give a whole number, 1 or more.');
  return {
    options,
    testCommand,
    maxAttempts: Number(attempts),
    workerMinutes: minutesIn('--worker-timeout', one('worker-timeout')) ?? DEFAULTS.workerMinutes,
    testMinutes: minutesIn('--test-timeout', one('test-timeout')) ?? DEFAULTS.testMinutes,
  };
}
