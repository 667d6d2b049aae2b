import type { SinceLastPush } from '../document/past.ts';
import { restored } from '../messages/message.ts';
import { type History, type PastRun, RESULT_MARKS } from './history.ts';
import { testsOfCause } from './past-failures.ts';

/** A re-run is compared with the push before it, not with its own first attempt. */
function previousPush(runs: readonly PastRun[], current: PastRun): PastRun | undefined {
  const line = runs.filter(({ change }) => change === current.change);
  const first = line.findIndex((run) => run === current || (current.commit && run.commit === current.commit));
  return line[first - 1];
}

/** What changed between the run with this id and the push before it. Flakes come and go, so they are left out. */
export function sinceLastPush({ runs }: History, id: string): SinceLastPush | undefined {
  const current = runs.find((run) => run.id === id);
  const previous = current && previousPush(runs, current);
  if (!current || !previous) return undefined;
  const failedIn = (run: PastRun) => (test: number) => run.results[test] === RESULT_MARKS.failed;

  const seen = new Set(
    previous.failures.flatMap(({ signature, tests }) => tests.map((test) => `${test} ${signature}`)),
  );
  const known = new Set(previous.failures.map(({ cause }) => cause));
  for (const { cause, signature, tests } of current.failures)
    if (tests.some((test) => seen.has(`${test} ${signature}`))) known.add(cause);
  const red = current.failures.flatMap(({ cause, tests }) => (cause && tests.some(failedIn(current)) ? cause : []));

  return {
    commit: previous.commit,
    new: [...new Set(red)].filter((cause) => !known.has(cause)),
    fixed: previous.causes.flatMap(({ id, title, titles }) => {
      const tests = testsOfCause(previous, id).filter(failedIn(previous));
      // A test that was skipped, deleted or in a lost shard is not fixed.
      const pass = tests.length > 0 && tests.every((test) => current.results[test] === RESULT_MARKS.passed);
      return pass ? { id, title: restored(title, titles), tests: tests.length } : [];
    }),
  };
}
