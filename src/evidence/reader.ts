import type { Capture } from '../domain/capture.ts';
import type { Attempt } from '../domain/run.ts';
import { mapTexts, redactDeep } from '../redaction/deep.ts';
import type { Redacted } from '../redaction/redacted.ts';
import { readCapture } from './capture.ts';
import { typedSecretsMask } from './typed-secrets.ts';

const KEPT_OF_OUTPUT = 40_000;
const KEPT_STEPS = 100;
const LONGEST_STEP = 2_000;
/** Playwright's steps around all that runs after the test's body. */
const TEARDOWN = /^(After Hooks|Worker Cleanup)$/;

/** Reads attempts' evidence, redacted. Digests and triage share it, which is why they come to the same answer. */
export class EvidenceReader {
  readonly #secrets: readonly string[];
  readonly #typed = new Set<string>();

  constructor(secrets: readonly string[]) {
    this.#secrets = secrets;
  }

  /** Redacted before anything is quoted or cut short, which could leave a secret in a shape that is not known. */
  async capture(attempt: Attempt): Promise<Redacted<Capture>> {
    const { capture, typedSecrets } = await readCapture(attempt);
    for (const value of typedSecrets) this.#typed.add(value);
    return redactDeep(capture, this.#secrets);
  }

  redacted<T>(value: T): Redacted<T> {
    return redactDeep(value, this.#secrets);
  }

  /** The end of what the attempt printed, and of what it did before its teardown. */
  activity({ output, steps, failedSteps = [] }: Attempt): Pick<Attempt, 'output' | 'steps' | 'failedSteps'> {
    const teardown = steps.findIndex((title) => TEARDOWN.test(title));
    const end = teardown < 0 ? steps.length : teardown;
    const start = Math.max(0, end - KEPT_STEPS);
    const lastSteps = steps.slice(start, end).map((title) => title.slice(0, 2 * LONGEST_STEP));
    return {
      output: redactDeep(output.slice(-2 * KEPT_OF_OUTPUT), this.#secrets).slice(-KEPT_OF_OUTPUT),
      steps: redactDeep(lastSteps, this.#secrets).map((title) => title.slice(0, LONGEST_STEP)),
      failedSteps: failedSteps.filter((step) => step >= start && step < end).map((step) => step - start),
    };
  }

  /** Masks the passwords that the traces read so far show being typed. One test's is often another's too. */
  withoutTypedSecrets<T>(value: T): T {
    return this.#typed.size > 0 ? mapTexts(value, typedSecretsMask(this.#typed)) : value;
  }
}
