// Runs the team's test command as their own step or shell would: live, and with our signals passed on.
import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { shellWord } from './shell-text.ts';

/** For the last of the output, when a process that outlives the command keeps a pipe open. */
const GRACE_MS = 300;
const CLEAN_UP_MS = 30_000;
const IS_WINDOWS = process.platform === 'win32';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const NEWLINE = 0x0a;
const NOT_FOUND = 127;

/** Shell text, or a program and its arguments. */
export type CommandLine = string | readonly [string, ...string[]];

export type Foreground = Readonly<{
  command: CommandLine;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Where its standard output goes. */
  stdout: NodeJS.WritableStream;
  onLine(line: string): void;
}>;

/** `code` is as a shell would give it. `isInterrupted`: we were told to stop while it ran. */
export type Ending = Readonly<{ code: number; isInterrupted: boolean }>;

export const shellTextOf = (command: CommandLine): string =>
  typeof command === 'string' ? command : command.map(shellWord).join(' ');

export const hasBash = ({ PATH = '' }: NodeJS.ProcessEnv): boolean =>
  PATH.split(delimiter).some((folder) => existsSync(join(folder, 'bash')));

/** Text stops at its first failing command, as under GitHub's `shell: bash`. */
function start(command: CommandLine, options: SpawnOptions): ChildProcess {
  if (typeof command !== 'string') return spawn(command[0], command.slice(1), options);
  if (IS_WINDOWS) return spawn(command.trim().replace(/\s*\n\s*/g, ' && '), { ...options, shell: true });
  return hasBash(options.env ?? {})
    ? spawn('bash', ['-eo', 'pipefail', '-c', command], options)
    : spawn('sh', ['-ec', command], options);
}

/** To its whole group, since a shell passes nothing on. */
function signalAll(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    // On Windows it shares our console, and has had the Ctrl-C already.
    if (!IS_WINDOWS && child.pid) process.kill(-child.pid, signal);
  } catch {
    // All of it has ended.
  }
}

const codeOf = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

export async function runInForeground({ command, cwd, env, stdout, onLine }: Foreground): Promise<Ending> {
  const child = start(command, { cwd, env, detached: !IS_WINDOWS, stdio: ['inherit', 'pipe', 'pipe'] });
  const closed = new Promise((resolve) => child.on('close', resolve));
  const midLine = new Set<NodeJS.WritableStream>();
  for (const [input, target] of [
    [child.stdout, stdout],
    [child.stderr, process.stderr],
  ] as const) {
    input?.on('data', (chunk: Buffer) => {
      target.write(chunk);
      midLine[chunk.at(-1) === NEWLINE ? 'delete' : 'add'](target);
    });
    if (input) createInterface({ input, crlfDelay: Infinity }).on('line', onLine);
  }

  let interruption: NodeJS.Signals | undefined;
  const passOn = (signal: NodeJS.Signals) => {
    interruption = signal;
    signalAll(child, signal);
  };
  for (const signal of SIGNALS) process.on(signal, passOn);
  const code = await new Promise<number>((resolve) => {
    child.on('exit', (code, signal) => resolve(code ?? codeOf(signal ?? 'SIGKILL')));
    child.on('error', ({ message }) => {
      const line = `The command could not be started: ${message}`;
      process.stderr.write(`${line}\n`);
      onLine(line);
      resolve(NOT_FOUND);
    });
  });

  // An interrupted shell ends at once, while Playwright still stops its servers and writes its reports.
  if (interruption) await Promise.race([closed, delay(CLEAN_UP_MS, undefined, { ref: false })]);
  for (const signal of SIGNALS) process.off(signal, passOn);
  // A server that it left in the background would hold the port that an experiment needs.
  await Promise.race([closed, delay(GRACE_MS, undefined, { ref: false })]);
  signalAll(child, 'SIGTERM');
  await nextTurn();
  for (const stream of child.stdio) stream?.destroy();
  for (const target of midLine) target.write('\n');
  return { code: code || (interruption ? codeOf(interruption) : 0), isInterrupted: interruption !== undefined };
}

/** From now on our process exits with this code, however it ends, until the function that is returned is called. */
export function holdExitCode(code: number): () => void {
  const hold = () => {
    process.exitCode = code;
  };
  process.on('exit', hold);
  return () => void process.off('exit', hold);
}
