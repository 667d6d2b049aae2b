import { type ChatAnswer, type Model, type ModelUse, shorterSize } from '../llm/chat.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { fenced } from './brief.ts';
import { patched } from './patching.ts';
import type { Assignment, Work, Worker, Workspace } from './ports.ts';

const ASK_FOR_DIFF = `Then give the fix as one unified diff, in a \`\`\`diff block, with "--- a/PATH" and "+++ b/PATH" headers.
Copy the lines around each change exactly.`;
/** Of the prompt's size, for files, however long the brief is. */
const LEAST_SHARE = 0.4;

/** Whole lines, from the start of the file. */
const shortened = (text: string, room: number) => text.slice(0, text.lastIndexOf('\n', room) + 1);

/** The configured model as a worker: one request, answered with a diff. */
export class ModelWorker implements Worker {
  readonly kind = 'model';
  readonly #use: ModelUse & Readonly<{ model: Model }>;
  readonly #workspace: Workspace;
  #calls = 0;
  #promptSize: number;

  constructor(use: ModelUse & Readonly<{ model: Model }>, workspace: Workspace) {
    this.#use = use;
    this.#promptSize = use.promptSize;
    this.#workspace = workspace;
  }

  async #promptFor({ snapshot, prompt, files, redacted }: Assignment): Promise<string> {
    const promptSize = this.#promptSize;
    const parts = [prompt.trimEnd(), ASK_FOR_DIFF];
    let room = Math.max(promptSize - parts.join().length, promptSize * LEAST_SHARE);
    const texts = [...(await this.#workspace.read(snapshot, files))];
    for (const [rank, [file, whole]] of texts.entries()) {
      const text = redacted(whole);
      const shown = text.length <= room ? text : shortened(text, rank === texts.length - 1 ? room : room * 0.7);
      if (!shown) continue;
      room -= shown.length;
      parts.push(`## ${file}${shown === text ? '' : ' (its first lines)'}`, fenced(shown));
    }
    return `${parts.join('\n\n')}\n`;
  }

  /** A prompt that does not fit the server's context is sent again with less of the files, while there is less to send. */
  async #ask(assignment: Assignment, prompt: Redacted): Promise<Readonly<{ prompt: Redacted; answer?: ChatAnswer }>> {
    const answer = await this.#use.model.chat({
      messages: assignment.redacted([{ role: 'user', text: prompt }] as const),
    });
    const size = shorterSize(answer, prompt.length);
    if (!size || ('text' in answer && ++this.#calls > this.#use.maxCalls)) return { prompt, answer };
    this.#promptSize = size;
    const shorter = assignment.redacted(await this.#promptFor(assignment));
    return shorter.length < prompt.length ? this.#ask(assignment, shorter) : { prompt, answer };
  }

  async work(assignment: Assignment): Promise<Work> {
    const { maxCalls } = this.#use;
    const { snapshot } = assignment;
    const whole = assignment.redacted(await this.#promptFor(assignment));
    const { prompt, answer } = ++this.#calls > maxCalls ? { prompt: whole } : await this.#ask(assignment, whole);
    const fruitless = (problem: string, output = '') => ({ snapshot, prompt, output, reply: output, problem });
    if (!answer) return fruitless(`was not asked, as all ${maxCalls} of --llm-max-calls are used`);
    if ('problem' in answer) return fruitless(`gave no answer. ${String(answer.problem).replace(/\.$/, '')}`);
    if (answer.cutOff) return fruitless('was cut off. Raise --llm-max-tokens', answer.text);

    const blocks = [...answer.text.matchAll(/^```(?:diff|patch)\s*\n([\s\S]*?)^```/gm)].map(([, diff]) => diff);
    const result = await patched(this.#workspace, snapshot, blocks.join('') || answer.text);
    if (result.problem) return fruitless(`sent no usable patch: ${result.problem}`, answer.text);
    return { snapshot: result.snapshot, prompt, output: answer.text, reply: answer.text };
  }
}
