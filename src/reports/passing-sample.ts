import { type Attempt, type Test, testKey } from '../domain/run.ts';
import { compareText } from '../text/text.ts';

const SAMPLE_SIZE = 4;

/** FNV-1a. Names in alphabetical order would put the whole sample in one spec file. */
function rankOf({ title }: Test): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < title.length; at++) hash = Math.imul(hash ^ title.charCodeAt(at), 0x01000193);
  return hash;
}

type Member = Readonly<{ test: Test; rank: number; attempts(): readonly Attempt[] }>;

const byRank = (a: Member, b: Member) => a.rank - b.rank || compareText(testKey(a.test), testKey(b.test));

/**
 * A few of the tests that passed with a trace, to show which errors are normal. Only a test's name decides, so the
 * sample of a run is always among the samples of its shards.
 */
export class PassingSample {
  readonly #members: Member[] = [];

  offer(test: Test, attempts: Member['attempts'] = () => test.attempts): void {
    const member = { test, rank: rankOf(test), attempts };
    const last = this.#members[SAMPLE_SIZE - 1];
    if (last && byRank(member, last) >= 0) return;
    this.#members.push(member);
    this.#members.sort(byRank).splice(SAMPLE_SIZE);
  }

  attempts(): Attempt[] {
    return this.#members.flatMap((member) => member.attempts());
  }

  /** `tests`, where those of the sample have their attempts. */
  filledInto(tests: readonly Test[]): readonly Test[] {
    return this.#members.reduce(
      (filled, { test, attempts }) =>
        filled.includes(test) ? filled.with(filled.indexOf(test), { ...test, attempts: attempts() }) : filled,
      tests,
    );
  }
}
