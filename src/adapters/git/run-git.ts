import { spawn } from 'node:child_process';
import { UserError } from '../../domain/user-error.ts';

export class GitError extends Error {}

// Paths are never patterns, and a partial clone must not reach for the network or a password.
const ENVIRONMENT = { GIT_LITERAL_PATHSPECS: '1', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };

export function gitBytes(
  dir: string,
  args: readonly string[],
  input = '',
  env: NodeJS.ProcessEnv = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = spawn('git', ['-C', dir, '-c', 'core.quotePath=false', ...args], {
      env: { ...process.env, ...ENVIRONMENT, ...env },
    });
    const output: Buffer[] = [];
    let complaint = '';
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      complaint += chunk;
    });
    child.on('error', (error) =>
      reject(new UserError(`Could not run git: ${error.message}.`, 'Install git and put it on the PATH.')),
    );
    child.on('close', (code) => (code === 0 ? resolve(Buffer.concat(output)) : reject(new GitError(complaint.trim()))));
    // Git may exit before it reads its input; the exit code says why.
    child.stdin.on('error', () => {}).end(input);
  });
}

export const git = async (
  dir: string,
  args: readonly string[],
  input?: string,
  env?: NodeJS.ProcessEnv,
): Promise<string> => (await gitBytes(dir, args, input, env)).toString('utf8');
