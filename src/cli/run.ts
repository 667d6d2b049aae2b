import { tmpdir } from 'node:os';
import { isFolder } from '../adapters/files/folder.ts';
import { readServerLogs } from '../adapters/files/server-logs.ts';
import { watchRun } from '../adapters/playwright/watched-run.ts';
import { type CommandLine, holdExitCode, shellTextOf } from '../adapters/process/foreground.ts';
import { UserError } from '../domain/user-error.ts';
import { readOption, withRunDefaults } from '../options/read.ts';
import { variableOf } from '../options/table.ts';
import { hasNoReport, isShard, readCommand } from '../reports/command.ts';
import { digestOf } from '../triage/digest.ts';
import { readSettings, triageAndPrint } from './analyze.ts';
import { type Arguments, parseArguments } from './arguments.ts';
import { progress, save, secretsInEnvironment, warn } from './terminal.ts';

function commandIn([first, ...rest]: readonly string[]): CommandLine {
  if (!first) throw new UserError('run needs a command.', 'Put it after "--": faultline run -- npx playwright test');
  // One word with spaces is a line for the shell, such as "npm run build && npm test". So is `CI=1 npm test`.
  if (rest.length === 0 && /\s/.test(first)) return first;
  return /^\w+=/.test(first) ? ['env', first, ...rest] : [first, ...rest];
}

function environment(): NodeJS.ProcessEnv {
  const { [variableOf('llm-api-key')]: _key, ...env } = process.env;
  // Its output comes through a pipe, where it would lose its colours.
  return process.stderr.isTTY && !env.NO_COLOR ? { FORCE_COLOR: '1', ...env } : env;
}

function mayRunAgain({ has }: Arguments, code: number): boolean {
  if (has('prove') || has('no-prove')) return !has('no-prove');
  if (!has('base') && code !== 0)
    warn(['With no --base, such as origin/main, no line is named and no experiment is made.']);
  return has('base');
}

export async function runTests(args: string[]): Promise<number> {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  const options = withRunDefaults(parseArguments('run', args.slice(0, dashes)));
  const command = commandIn(args.slice(dashes + 1));
  const settings = readSettings(options);
  // A slip in these should not wait for the tests to end.
  for (const name of ['prove-timeout', 'prove-budget'] as const) readOption(options, name);
  const cwd = options.one('working-directory') ?? options.one('repo') ?? '.';
  if (!isFolder(cwd))
    throw new UserError(
      `The working directory "${cwd}" is not a folder.`,
      'Name the folder in which the command runs.',
    );

  const ended = await watchRun({ command, cwd, env: environment(), stdout: process.stderr }, tmpdir());
  if (ended.isInterrupted) return ended.code;
  const release = holdExitCode(ended.code);

  const reports = await ended.reports(options.paths, process.cwd());
  const reading = await readCommand(reports, ended, await readServerLogs(options.all('server-log')));
  const proves = !hasNoReport(reading) && mayRunAgain(options, ended.code);
  // Experiments are for a red run, unless they were asked for: a green one must end at once.
  const skipsProof = ended.code === 0 && !options.has('prove');
  const { exitCode, ...tried } = await triageAndPrint(
    { ...options, has: (name) => (name === 'prove' ? proves : options.has(name)) },
    { ...settings, allowEmpty: settings.allowEmpty || isShard(reading) },
    { reports, read: async () => reading, command: shellTextOf(command), skipsProof },
  );
  const file = options.one('digest');
  if (file)
    await save(
      `${JSON.stringify(await digestOf(reading, { secrets: secretsInEnvironment(), progress, ...tried }))}\n`,
      file,
    );
  release();
  return hasNoReport(reading) ? 1 : exitCode;
}
