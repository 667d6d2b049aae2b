import { type ChildProcess, spawn } from 'node:child_process';
import { basename } from 'node:path';
import { type ChatAnswer, type ChatRequest, LONGEST_REPLY, type Model } from '../../llm/chat.ts';
import { quote, stripAnsi } from '../../text/text.ts';
import type { CommandSettings } from './settings.ts';

const KEPT_OF_ERRORS = 2_000;
/** For the last of the output, when something that the command started keeps the pipe open. */
const GRACE_MS = 500;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const HAS_GROUPS = process.platform !== 'win32';
// The runner's tokens, our inputs and keys, and the files through which a step could alter later steps.
const WITHHELD = /^(INPUT_|ACTIONS_|FAULTLINE_|GH_TOKEN$|GITHUB_(TOKEN|OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/;

/** The first word that sets no variable. The rest of a command may hold a key. */
export const programOf = (command: string): string =>
  command
    .match(/(?:"[^"]*"|'[^']*'|[^\s"';&|()])+/g)
    ?.find((word) => !/^\w+=/.test(word))
    ?.replace(/["']/g, '') ?? '';

function killAll(child: ChildProcess): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill();
  } catch {
    // It has ended already.
  }
}

/** In a group of its own the command no longer gets our Ctrl-C. Returns what stops the watch. */
function killWithUs(child: ChildProcess): () => void {
  const release = () => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  };
  const passOn = (signal: NodeJS.Signals) => {
    killAll(child);
    release();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, passOn);
  return release;
}

/** A local program: the prompt goes to its standard input, and its standard output is the reply. */
export class CommandModel implements Model {
  readonly name: string;
  readonly #settings: CommandSettings;
  readonly #cwd: string;

  constructor(settings: CommandSettings, cwd: string) {
    this.name = settings.model ?? basename(programOf(settings.command));
    this.#settings = settings;
    this.#cwd = cwd;
  }

  async chat(request: ChatRequest): Promise<ChatAnswer> {
    return { ...(await this.#run(request)), omitted: ['image', 'tools'] };
  }

  #run({ messages, onText }: ChatRequest): Promise<ChatAnswer> {
    const { command, seconds } = this.#settings;
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
    const child = spawn(command, { shell: true, cwd: this.#cwd, env, detached: HAS_GROUPS });
    const release = killWithUs(child);
    const timers: NodeJS.Timeout[] = [];
    let [output, errors] = ['', ''];

    return new Promise<ChatAnswer>((resolve) => {
      const reply = (cutOff: boolean) => resolve({ text: stripAnsi(output), cutOff });
      const ended = (code: number | null) => {
        if (code === 0) return reply(false);
        const said = stripAnsi(errors).trim().split('\n').at(-1);
        const how = code === null ? 'was killed' : `exited with ${code}`;
        resolve({ problem: `\`llm-command\` ${how}${said ? `: ${quote(said, 200)}` : ''}. Try it in a shell.` });
      };
      const tooSlow = { problem: `\`llm-command\` did not finish within ${seconds} s. Raise \`llm-timeout\`.` };
      timers.push(setTimeout(() => resolve(tooSlow), seconds * 1000));
      child.on('error', ({ message }) => resolve({ problem: `\`llm-command\` did not start: ${quote(message)}.` }));
      child.on('exit', (code) => timers.push(setTimeout(() => setImmediate(ended, code), GRACE_MS).unref()));
      child.on('close', ended);
      child.stdout.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        if (output.length > LONGEST_REPLY) reply(true);
        else onText?.(text);
      });
      child.stderr.setEncoding('utf8').on('data', (text: string) => {
        errors = (errors + text).slice(-KEPT_OF_ERRORS);
      });
      // A command need not read its input.
      child.stdin.on('error', () => {});
      const turns = messages.map(({ role, text }) => (role === 'assistant' ? `You replied:\n${text}` : text));
      child.stdin.end(`${turns.join('\n\n')}\n`);
    }).finally(() => {
      timers.forEach(clearTimeout);
      release();
      killAll(child);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    });
  }
}
