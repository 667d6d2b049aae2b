// Runs a command that the user wrote: their tests and set-up, an agent, or `llm-command`.
import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { inheritedInWorktree, inheritedVariables } from './environment.ts';
import { COMMAND_MARKER, killMarked, MARKER } from './janitor.ts';

/** For the last of the output, when a process that could not be ended keeps a pipe open. */
const GRACE_MS = 500;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const HAS_GROUPS = process.platform !== 'win32';

export type ShellCommand = Readonly<{
  /** The user's own shell text. */
  text: string;
  /** Passed as arguments, never as shell text: titles and paths come from a report. They need a POSIX shell. */
  args?: readonly string[];
  cwd: string;
  env?: Readonly<Record<string, string>>;
  /** For a command in a worktree: the folder that a janitor watches, and values that must not reach the command. */
  worktree?: Readonly<{ folder: string; withheld?: readonly string[] }>;
  /** A text, or an open file. */
  input?: string | number;
  timeoutMs: number;
  /** How many of the output's last characters to return. */
  keep: number;
  /** Gets standard output as it is written, and a way to end the command. */
  onStdout?(text: string, kill: () => void): void;
}>;

export type Exit = Readonly<{
  code: number | null;
  timedOut: boolean;
  /** Both streams, as they came. */
  output: string;
  stdout: string;
  stderr: string;
}>;

function start({ text, args, cwd, env, worktree, input }: ShellCommand, mark: string): ChildProcess {
  const options: SpawnOptions = {
    cwd,
    env: worktree
      ? { ...inheritedInWorktree(worktree.withheld ?? []), ...env, [MARKER]: worktree.folder, [COMMAND_MARKER]: mark }
      : { ...inheritedVariables(), ...env },
    detached: HAS_GROUPS,
    stdio: [typeof input === 'string' ? 'pipe' : (input ?? 'ignore'), 'pipe', 'pipe'],
  };
  if (!args) return spawn(text, { ...options, shell: true });
  // Without the dashes, npm would take our flags for its own.
  const dashes = /(^|[;&] *)npm (run|run-script|test|t)\b(?!.* --( |$))[^;&]*$/.test(text) ? ' --' : '';
  return spawn('sh', ['-c', args.length > 0 ? `${text.trim()}${dashes} "$@"` : text, 'sh', ...args], options);
}

function killGroup(child: ChildProcess): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill();
  } catch {
    // All of it has ended.
  }
}

/** In a group of its own the command no longer gets our Ctrl-C. Returns what stops the watch. */
function killOnOurSignals(kill: () => void): () => void {
  const release = () => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  };
  const passOn = (signal: NodeJS.Signals) => {
    kill();
    release();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  // First, since another listener may exit.
  for (const signal of SIGNALS) process.prependListener(signal, passOn);
  return release;
}

/** Its process group ends with it. In a worktree so does all that left the group, which would hold a port. */
export async function runCommand(command: ShellCommand): Promise<Exit> {
  const { worktree, input, timeoutMs, keep, onStdout } = command;
  const mark = randomUUID();
  const child = start(command, mark);
  const kill = () => killGroup(child);
  const closed = new Promise((resolve) => child.on('close', resolve));
  const printed = { output: '', stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (text: string) => {
      for (const name of ['output', stream] as const) printed[name] = (printed[name] + text).slice(-keep);
      if (stream === 'stdout') onStdout?.(text, kill);
    });
  }
  // A command need not read its input.
  child.stdin?.on('error', () => {}).end(input);

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  const release = worktree ? undefined : killOnOurSignals(kill);
  const [code] = (await once(child, 'exit').finally(() => {
    clearTimeout(timer);
    release?.();
  })) as [number | null];

  kill();
  if (worktree) await killMarked(mark);
  await Promise.race([closed, delay(GRACE_MS, undefined, { ref: false }).then(() => nextTurn())]);
  for (const stream of child.stdio) stream?.destroy();
  return { code, timedOut, ...printed };
}
