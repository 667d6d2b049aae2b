import type { ModelUsage } from '../document/model-schema.ts';
import type { Message } from '../messages/message.ts';
import type { ChatAnswer, ChatRequest, Model, ModelUse } from './chat.ts';

/** Each cluster's two tries can take two deadlines, so a dead server is not asked about them all. */
const FAILURES_IN_A_ROW = 3;

/** Counts a run's calls and tokens, and keeps to its cap and to the server's context. */
export class Meter {
  readonly usage: ModelUsage;
  /** In characters. What one cause learns of the server's context, the next ones know. */
  promptSize: number;
  readonly #model: Model;
  #left: number;
  #held = 0;
  readonly #waiting: (() => void)[] = [];
  #failures: Message[] = [];

  constructor({ model, maxCalls, promptSize }: ModelUse & Readonly<{ model: Model }>) {
    this.promptSize = promptSize;
    this.usage = { name: model.name, calls: 0, cached: 0, inputTokens: 0, outputTokens: 0 };
    this.#model = model;
    this.#left = maxCalls;
  }

  /** Sets a call aside, if one is left. Every `call` needs one. */
  reserve(): boolean {
    if (this.#left === 0) return false;
    this.#left--;
    return true;
  }

  /** For a cluster's first call, which waits for one that is only held. */
  async reserveInTurn(): Promise<boolean> {
    while (this.#left === 0 && this.#held > 0) await new Promise<void>((wake) => this.#waiting.push(wake));
    return this.reserve();
  }

  /** Reserves a call that may turn out not to be needed. `settle` says which. */
  hold(): boolean {
    if (!this.reserve()) return false;
    this.#held++;
    return true;
  }

  settle(isNeeded: boolean): void {
    this.#held--;
    if (!isNeeded) this.#left++;
    for (const wake of this.#waiting.splice(0)) wake();
  }

  async call(request: ChatRequest): Promise<ChatAnswer> {
    this.usage.calls++;
    const answer = await this.#model.chat(request);
    if ('problem' in answer) return answer;
    this.#failures = [];
    this.usage.inputTokens += answer.tokens?.input ?? 0;
    this.usage.outputTokens += answer.tokens?.output ?? 0;
    return answer;
  }

  /** The last call was refused for its length, so it cost nothing, and its reservation serves the next. */
  uncount(): void {
    this.usage.calls--;
  }

  /** A cluster got no reply at all. */
  failed(problem: Message): void {
    this.#failures.push(problem);
  }

  /** Why the model is not worth asking any more, once it is not. */
  get outage(): Message | undefined {
    return this.#failures.length >= FAILURES_IN_A_ROW ? this.#failures.at(-1) : undefined;
  }
}
