#!/usr/bin/env node
import { version } from '../../package.json';
import { GitError } from '../adapters/git/run-git.ts';
import { UserError } from '../domain/user-error.ts';
import { oneLine } from '../text/printable.ts';
import { analyze } from './analyze.ts';
import { watchStandardStreams } from './standard-streams.ts';
import { USAGE } from './usage.ts';

const BAD_INPUT = 2;
const OUR_BUG = 3;

async function run([command, ...args]: string[]): Promise<number> {
  const asksForHelp = [command, args[0], args.length === 2 ? args[1] : undefined].some(
    (word) => word === '--help' || word === '-h',
  );
  if (asksForHelp || command === 'help' || command === '--version') {
    process.stdout.write(command === '--version' ? `${version}\n` : USAGE);
    return 0;
  }
  if (command === 'analyze') return analyze(args);
  if (command === 'digest') return (await import('./digest.ts')).writeDigest(args);
  if (command === 'history') return (await import('./history.ts')).showHistory(args);
  if (command === 'fix') return (await import('./fix.ts')).fix(args);
  if (command === 'mcp') return (await import('./mcp.ts')).serveMcp(args);
  if (command === 'doctor') return (await import('./doctor.ts')).doctor(args);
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
