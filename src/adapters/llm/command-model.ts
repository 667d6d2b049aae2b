import { basename } from 'node:path';
import { type ChatAnswer, type ChatRequest, LONGEST_REPLY, type Model, OVERFLOW } from '../../llm/chat.ts';
import { say } from '../../messages/message.ts';
import { quote, stripAnsi } from '../../text/text.ts';
import { runCommand } from '../process/command.ts';
import type { CommandSettings } from './settings.ts';

const KEPT_OF_ERRORS = 2_000;

/** The first word that sets no variable. The rest of a command may hold a key. */
export const programOf = (command: string): string =>
  command
    .match(/(?:"[^"]*"|'[^']*'|[^\s"';&|()])+/g)
    ?.find((word) => !/^\w+=/.test(word))
    ?.replace(/["']/g, '') ?? '';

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

  async #run({ messages, onText }: ChatRequest): Promise<ChatAnswer> {
    const { command, seconds } = this.#settings;
    const turns = messages.map(({ role, text }) => (role === 'assistant' ? `You replied:\n${text}` : text));
    let reply = '';
    const isTooLong = () => reply.length > LONGEST_REPLY;
    const exit = await runCommand({
      text: command,
      cwd: this.#cwd,
      input: `${turns.join('\n\n')}\n`,
      timeoutMs: seconds * 1000,
      keep: KEPT_OF_ERRORS,
      onStdout(text, kill) {
        if (isTooLong()) return;
        reply += text;
        if (isTooLong()) kill();
        else onText?.(text);
      },
    }).catch((error: Error) => error);

    if ('message' in exit) return { problem: say.experiments.llmCommandNotStarted(quote(exit.message)) };
    if (exit.timedOut) return { problem: say.experiments.llmCommandTooSlow(seconds) };
    if (exit.code === 0 || isTooLong()) return { text: stripAnsi(reply), cutOff: isTooLong() };
    const said = stripAnsi(exit.stderr).trim().split('\n').at(-1);
    return {
      problem: say.experiments.llmCommandFailed(exit.code ?? undefined, said && quote(said, 200)),
      retry: OVERFLOW.test(exit.stderr + reply) ? 'shorter' : undefined,
    };
  }
}
