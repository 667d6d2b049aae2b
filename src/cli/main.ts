#!/usr/bin/env node
import { CommanderError } from 'commander';
import { version } from '../../package.json';
import { GitError } from '../adapters/git/run-git.ts';
import { UserError } from '../domain/user-error.ts';
import type { CommandName } from '../options/table.ts';
import { oneLine } from '../text/printable.ts';
import { analyze } from './analyze.ts';
import { isHelpFlag } from './arguments.ts';
import { writeDigest } from './digest.ts';
import { doctor } from './doctor.ts';
import { fix } from './fix.ts';
import { showHistory } from './history.ts';
import { generalHelp } from './program.ts';
import { runTests } from './run.ts';
import { watchStandardStreams } from './standard-streams.ts';

const BAD_INPUT = 2;
const OUR_BUG = 3;

const HANDLERS: Readonly<Record<CommandName, (args: string[]) => Promise<number>>> = {
  run: runTests,
  analyze,
  fix,
  digest: writeDigest,
  history: showHistory,
  doctor,
  // The MCP library is slow to load.
  mcp: async (args) => (await import('./mcp.ts')).serveMcp(args),
};

const isCommand = (word = ''): word is CommandName => Object.hasOwn(HANDLERS, word);

async function run([command, ...args]: string[]): Promise<number> {
  if (isCommand(command)) return HANDLERS[command](args);
  if (command === 'help' && isCommand(args[0])) return HANDLERS[args[0]](['--help']);
  if (command === 'help' || command === '--version' || [command, ...args].some(isHelpFlag)) {
    process.stdout.write(command === '--version' ? `${version}\n` : generalHelp());
    return 0;
  }
  throw new UserError(
    command ? `There is no command "${command}".` : 'No command was given.',
    'Run "faultline --help" for the commands.',
  );
}

/** A failure of git or of the disk is no bug of ours. */
function explained(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  if (error instanceof GitError)
    return new UserError(`git failed: ${error.message}.`, 'Check the free disk space, and the clone with "git fsck".');
  return syscall && /^(ENOSPC|EDQUOT|EFBIG|EROFS)$/.test(code)
    ? new UserError(
        `A file cannot be written: ${error.message}.`,
        'Free some disk space, or set TMPDIR to a folder that has room.',
      )
    : error;
}

function report(error: unknown): number {
  // Thrown once a command has printed its help.
  if (error instanceof CommanderError && error.code === 'commander.help') return 0;
  const known = explained(error);
  if (known instanceof UserError)
    process.stderr.write(`faultline: ${oneLine(known.problem, 2000)}\n${oneLine(known.remedy, 2000)}\n`);
  else console.error('faultline: this is a bug in Faultline. Please report it with this stack:\n', error);
  return known instanceof UserError ? BAD_INPUT : OUR_BUG;
}

// Stands if the process ends with the command still waiting for something, which must not look like success.
process.exitCode = OUR_BUG;

watchStandardStreams(({ code }) => {
  process.stderr.write(`faultline: Standard output cannot be written (${code}). Send it to a place that has room.\n`);
  // The command may have chosen its exit code already, or may yet do so.
  process.once('exit', () => {
    process.exitCode = BAD_INPUT;
  });
  // The MCP server would go on waiting for requests that it cannot answer.
  if (process.argv[2] === 'mcp') process.stdin.destroy();
});

run(process.argv.slice(2))
  .catch(report)
  .then((code) => {
    process.exitCode = code;
  });
