import type { Outcome, Run, Test } from '../domain/run.ts';
import { RESULT_MARKS, WHOLE_RUN } from './history.ts';

const WORST_LAST: readonly Outcome[] = ['skipped', 'passed', 'flaky', 'failed'];

export type KeyOf = (test: Test | undefined) => string;

/** Each test of a run once, with its worst outcome. It can be counted a little at a time, while a triage waits. */
export class Tally {
  readonly #tests: readonly Test[];
  readonly #keyOf: KeyOf;
  readonly #positions = new Map([[WHOLE_RUN, 0]]);
  readonly #outcomes: Outcome[];
  readonly #ofFailing = new Map<Test | undefined, number>([[undefined, 0]]);
  #counted = 0;

  constructor({ tests, errors, gaps }: Run, keyOf: KeyOf) {
    this.#tests = tests;
    this.#keyOf = keyOf;
    this.#outcomes = [errors.length > 0 ? 'failed' : gaps.length > 0 ? 'skipped' : 'passed'];
  }

  /** Counts that many more tests, and says whether any are left. */
  count(most: number): boolean {
    const next = this.#tests.slice(this.#counted, this.#counted + most);
    for (const test of next) if (test.outcome !== 'skipped') this.#add(test);
    this.#counted += next.length;
    return this.#counted < this.#tests.length;
  }

  #add(test: Test): void {
    const key = this.#keyOf(test);
    const position = this.#positions.get(key) ?? this.#outcomes.length;
    if (position === this.#outcomes.length) this.#positions.set(key, position);
    const outcome = test.repeats?.passed ? 'flaky' : test.outcome;
    if (WORST_LAST.indexOf(outcome) > WORST_LAST.indexOf(this.#outcomes[position] ?? 'skipped'))
      this.#outcomes[position] = outcome;
    if (test.outcome !== 'passed') this.#ofFailing.set(test, position);
  }

  /** `positionOf` takes the test of a failure. */
  finish(): Readonly<{ tests: string[]; results: string; positionOf(test: Test | undefined): number }> {
    this.count(Infinity);
    return {
      tests: [...this.#positions.keys()],
      results: this.#outcomes.map((outcome) => RESULT_MARKS[outcome]).join(''),
      positionOf: (test) => this.#ofFailing.get(test) as number,
    };
  }
}
