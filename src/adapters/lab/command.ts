import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { killMarked, MARKER } from './janitor.ts';

const KEPT_OF_OUTPUT = 2_000;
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
}>;

export type Exit = Readonly<{ code: number | null; timedOut: boolean; output: string }>;

export async function runCommand({ text, args, cwd, folder, env, withheld, timeoutMs }: Command): Promise<Exit> {
  const inherited = Object.entries(process.env).filter(
    ([name, value = '']) => !WITHHELD.test(name) && !withheld.some((secret) => secret && value.includes(secret)),
  );
  // Without the dashes, npm would take our flags for its own.
  const dashes =
    args.length > 0 && /(^|[;&] *)npm (run|run-script|test|t)\b(?!.* --( |$))[^;&]*$/.test(text) ? ' --' : '';
  const child = spawn('sh', ['-c', `${text.trim()}${dashes} "$@"`, 'sh', ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env, [MARKER]: folder },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  let timedOut = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk: Buffer) => {
      output = (output + chunk).slice(-KEPT_OF_OUTPUT);
    });
  }
  const timer = setTimeout(() => {
    timedOut = true;
    child.kill('SIGKILL');
  }, timeoutMs);
  const [code] = (await once(child, 'exit').finally(() => clearTimeout(timer))) as [number | null];
  await killMarked(folder);
  child.stdout.destroy();
  child.stderr.destroy();
  return { code, timedOut, output };
}
