import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { UserError } from '../../domain/user-error.ts';

export class GitError extends Error {}

export const isCI = (): boolean => !/^(|0|false)$/i.test(process.env.CI ?? process.env.GITHUB_ACTIONS ?? '');

// Paths are never patterns, and a partial clone must not reach for the network or a password.
const ENVIRONMENT = { GIT_LITERAL_PATHSPECS: '1', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };

const OWNED_BY_ANOTHER = /(?:dubious ownership in repository at|unsafe repository \()\s*'(.+?)'(?:$| is owned)/m;

/** The repository that git refuses because another user owns it. */
export const refusedRepositoryIn = (error: unknown): string | undefined =>
  error instanceof GitError ? OWNED_BY_ANOTHER.exec(error.message)?.[1] : undefined;

function spawnGit(dir: string, args: readonly string[], input = '', env: NodeJS.ProcessEnv = {}): Promise<Buffer> {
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

/**
 * In a job's container, root works on a checkout that the runner's user made. Git accepts it once it is named, which
 * unlike `safe.directory` on the command line works in every version. Outside CI the refusal protects the user, and stands.
 */
export const gitBytes: typeof spawnGit = (dir, args, input, env) =>
  spawnGit(dir, args, input, env).catch((error: unknown) => {
    const root = isCI() && refusedRepositoryIn(error);
    if (!root) throw error;
    return spawnGit(dir, args, input, { ...env, GIT_DIR: join(root, '.git'), GIT_WORK_TREE: root });
  });

export const git = async (
  dir: string,
  args: readonly string[],
  input?: string,
  env?: NodeJS.ProcessEnv,
): Promise<string> => (await gitBytes(dir, args, input, env)).toString('utf8');
