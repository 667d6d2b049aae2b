import { reasonOf } from '../redaction/error-reason.ts';

/** Runs the stages that a triage can do without. One that fails leaves a note, and what was known before it. */
export class OptionalStages {
  readonly notes: string[] = [];
  readonly #secrets: readonly string[];

  constructor(secrets: readonly string[]) {
    this.#secrets = secrets;
  }

  /** Undefined when the stage failed. */
  async run<T>(noteOn: (reason: string) => string, stage: () => Promise<T>): Promise<T | undefined> {
    try {
      return await stage();
    } catch (error) {
      this.notes.push(noteOn(reasonOf(error, this.#secrets)));
      return undefined;
    }
  }
}
