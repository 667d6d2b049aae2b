import { type GitHubError, onGitHubError } from './github-error.ts';

/** Spends at most so many API calls on one purpose, never asks twice, and stops for good at the first failure. */
export class CallBudget {
  readonly #answers = new Map<string, unknown>();
  readonly #onFailure: (error: GitHubError) => void;
  #left: number;
  /** Whether a call was left out for lack of budget. */
  exceeded = false;
  #failed = false;

  constructor(calls: number, onFailure: (error: GitHubError) => void) {
    this.#left = calls;
    this.#onFailure = onFailure;
  }

  get left(): number {
    return this.#failed ? 0 : this.#left;
  }

  /** Undefined when the call failed or was not made. Equal keys must stand for equal calls. */
  async spend<T>(key: string, call: () => Promise<T>): Promise<T | undefined> {
    if (this.#answers.has(key)) return this.#answers.get(key) as T;
    if (this.left === 0) {
      this.exceeded = !this.#failed;
      return undefined;
    }
    this.#left--;
    const answer = await call().catch(
      onGitHubError((error) => {
        // Calls that are under way together fail together.
        if (!this.#failed) this.#onFailure(error);
        this.#failed = true;
        return undefined;
      }),
    );
    this.#answers.set(key, answer);
    return answer;
  }
}
