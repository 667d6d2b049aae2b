import { type Test, testKey } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';
import type { Report } from './report.ts';

/**
 * Tells each failed test how often `--repeat-each` ran it and how often it passed. It stays failed, as the runner has it.
 * A report that was merged from several jobs lists a test once for each, and those are no repeats.
 */
export function withRepeats<R extends Report>(report: R): R {
  const { runner, tests, repeatEach = Infinity } = report;
  if (runner !== 'playwright' || repeatEach < 2 || !tests.some(({ outcome }) => outcome === 'failed')) return report;
  const repeatsOf = new Map<Test, Readonly<{ passed: number; ran: number }>>();
  for (const copies of groupBy(tests, testKey).values()) {
    const ran = copies.filter(({ outcome }) => outcome !== 'skipped');
    const failed = ran.filter(({ outcome }) => outcome === 'failed');
    if (ran.length < 2 || copies.length > repeatEach) continue;
    for (const test of failed) repeatsOf.set(test, { passed: ran.length - failed.length, ran: ran.length });
  }
  return {
    ...report,
    tests: tests.map((test) => (repeatsOf.has(test) ? { ...test, repeats: repeatsOf.get(test) } : test)),
  };
}
