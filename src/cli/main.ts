import { version } from '../../package.json';
import { GitError } from '../adapters/git/run-git.ts';
import { UserError } from '../core/model/user-error.ts';
import { oneLine } from '../core/outputs/printable.ts';
import { analyze } from './analyze.ts';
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

function report(error: unknown): number {
  const known =
    error instanceof GitError
      ? new UserError(`git failed: ${error.message}.`, 'Check the clone with "git fsck".')
      : error;
  if (known instanceof UserError)
    process.stderr.write(`faultline: ${oneLine(known.problem, 2000)}\n${oneLine(known.remedy, 2000)}\n`);
  else console.error('faultline: this is a bug in Faultline. Please report it with this stack:\n', error);
  return known instanceof UserError ? BAD_INPUT : OUR_BUG;
}

// Stands if the process ends with the command still waiting for something, which must not look like success.
process.exitCode = OUR_BUG;

// `faultline analyze ... | head` closes the pipe early, which is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

run(process.argv.slice(2))
  .catch(report)
  .then((code) => {
    process.exitCode = code;
  });
