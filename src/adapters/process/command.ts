import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { COMMAND_MARKER, killMarked, MARKER } from './janitor.ts';

const KEPT_OF_OUTPUT = 2_000;
/** For the last of the output, when a process that could not be ended keeps a pipe open. */
const GRACE_MS = 500;
// The runner's tokens, our inputs and keys, and the files through which a step could alter later steps.
const WITHHELD =
  /^(INPUT_|ACTIONS_|FAULTLINE_|GH_TOKEN$|GITHUB_(TOKEN|OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$|GIT_(DIR|WORK_TREE|INDEX_FILE)$|PLAYWRIGHT_JSON_)/;

export type Command = Readonly<{
  /** The user's own shell text. */
  text: string;
  /** Passed as arguments, never as shell text: titles and paths come from a report. */
  args: readonly string[];
  cwd: string;
  /** The lab's folder, which marks the processes. */
  folder: string;
  env: Readonly<Record<string, string>>;
  /** Values that must not reach the command under any name. */
  withheld: readonly string[];
  timeoutMs: number;
  /** An open file, for standard input. */
  input?: number;
  /** How many of the output's last characters to return. */
  keep?: number;
}>;

export type Exit = Readonly<{
  code: number | null;
  timedOut: boolean;
  /** Both streams, as they came. */
  output: string;
  stdout: string;
}>;

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // All of it has ended.
  }
}

/** Nothing that the command started outlives it. */
export async function runCommand(command: Command): Promise<Exit> {
  const { text, args, cwd, folder, env, withheld, timeoutMs, input, keep = KEPT_OF_OUTPUT } = command;
  const inherited = Object.entries(process.env).filter(
    ([name, value = '']) => !WITHHELD.test(name) && !withheld.some((secret) => secret && value.includes(secret)),
  );
  // Without the dashes, npm would take our flags for its own.
  const dashes = /(^|[;&] *)npm (run|run-script|test|t)\b(?!.* --( |$))[^;&]*$/.test(text) ? ' --' : '';
  const mark = randomUUID();
  const child = spawn('sh', ['-c', args.length > 0 ? `${text.trim()}${dashes} "$@"` : text, 'sh', ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env, [MARKER]: folder, [COMMAND_MARKER]: mark },
    detached: true,
    stdio: [input ?? 'ignore', 'pipe', 'pipe'],
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  let [output, stdout, timedOut] = ['', '', false];
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (chunk: string) => {
      output = (output + chunk).slice(-keep);
      if (stream === child.stdout) stdout = (stdout + chunk).slice(-keep);
    });
  }
  const timer = setTimeout(() => {
    timedOut = true;
    killGroup(child);
  }, timeoutMs);
  const [code] = (await once(child, 'exit').finally(() => clearTimeout(timer))) as [number | null];
  killGroup(child);
  await killMarked(mark);
  await Promise.race([closed, delay(GRACE_MS, undefined, { ref: false })]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return { code, timedOut, output, stdout };
}
