import { redact } from '../redaction/redact.ts';

/** No key or token has one of these in it. */
const UP_TO_LAST_BREAK = /^.*[\s\u3000-\u9fff\uff00-\uffef]/s;

/** Passes a model's text on in whole words, so that a secret that two chunks split is still known for one. */
export class Chunks {
  readonly #send: (call: number, text: string) => void;
  readonly #secrets: readonly string[];
  #call = 0;
  #held = '';

  constructor(send: (call: number, text: string) => void, secrets: readonly string[]) {
    this.#send = send;
    this.#secrets = secrets;
  }

  /** What takes the text of the next call. */
  readonly listen = (): ((text: string) => void) => {
    this.flush();
    this.#call++;
    return (text) => {
      const words = UP_TO_LAST_BREAK.exec(text)?.[0] ?? '';
      this.#held += words;
      if (words) this.flush();
      this.#held += text.slice(words.length);
    };
  };

  flush(): void {
    if (this.#held) this.#send(this.#call, redact(this.#held, this.#secrets));
    this.#held = '';
  }
}
