import type { Judged } from '../domain/case.ts';
import type { Failure } from '../domain/failure.ts';
import { quote } from '../text/text.ts';

const MOST_TESTS = 10;

export const runningAt = ({ attempt }: Failure): readonly string[] => attempt.errors[0]?.running ?? [];

/** Names the tests that a timeout of the whole run cut short, in every shard. */
export function stillRunningOf(cases: readonly Judged[]): string[] {
  const names = new Set(cases.flatMap(({ finding, alike }) => [finding, ...alike]).flatMap(runningAt));
  return [...names].slice(0, MOST_TESTS).map((name) => `${quote(name, 300)} was still running when time ran out.`);
}
