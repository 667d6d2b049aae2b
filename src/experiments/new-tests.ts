// Repeats the tests that a change adds or edits, since one pass does not show that a test is steady.
import { hunksOf } from '../change/hunks.ts';
import { type Change, linesOf } from '../domain/change.ts';
import type { Repository } from '../domain/repository.ts';
import type { Repeated, Run, Test } from '../domain/run.ts';
import { failuresOf } from '../evidence/failures.ts';
import { type Message, say } from '../messages/message.ts';
import { reasonOf } from '../redaction/error-reason.ts';
import { groupBy } from '../text/collections.ts';
import { describeObstacle } from './account.ts';
import { hasSameName } from './observe.ts';
import { runTests, type TestRunner } from './test-runner.ts';

const TIMES = 5;
const MOST_TESTS = 20;

type Result = Readonly<{ tests?: Repeated[]; notes: readonly Message[] }>;

type Inputs = Readonly<{
  repository?: Repository;
  /** Called only when there is a test to repeat. */
  openRunner?(): Promise<TestRunner | undefined>;
  secrets: readonly string[];
}>;

function isFileOf(path: string, file: string, { rootDirs }: Run): boolean {
  const full = rootDirs.map((root) => `${root}/${file}`);
  // In a container the folders above the report's root are not the repository's.
  return `/${path}`.endsWith(`/${file}`) || full.some((one) => one.endsWith(`/${path}`));
}

/** A test is taken to reach from its line to the next test's. */
async function editedTests(run: Run, change: Change, repository: Repository): Promise<Test[]> {
  const byFile = [...groupBy(run.tests, ({ file }) => file)];
  const edited = change.files.flatMap((patch) =>
    byFile.flatMap(([file, tests]) => (isFileOf(patch.path, file, run) ? { patch, tests } : [])),
  );
  const toHead = edited.length > 0 ? await repository.headLines?.(edited.map(({ patch }) => patch.path)) : undefined;
  return edited.flatMap(({ patch, tests }) => {
    const lineOf = ({ line = 0 }: Test) => toHead?.get(patch.path)?.(line) ?? line;
    const starts = tests.map(lineOf).sort((a, b) => a - b);
    const spans = hunksOf(patch).flatMap((hunk) => {
      const code = hunk.added.findIndex((text) => text.trim() !== '');
      const [first, last] = linesOf(hunk);
      if (code >= 0) return { first: first + code, last };
      return hunk.removed.some((text) => text.trim() !== '') ? { first, last: first } : [];
    });
    return tests.filter((test) => {
      const [start, next = Infinity] = [lineOf(test), starts.find((line) => line > lineOf(test))];
      return spans.some(({ first, last }) => first < next && last >= start);
    });
  });
}

async function repeat(run: Run, { repository, openRunner, secrets }: Inputs): Promise<Result> {
  const change = openRunner && run.runner === 'playwright' ? await repository?.change() : undefined;
  if (!repository || !change) return { notes: [] };
  // One that failed or needed a retry has a cause of its own.
  const all = (await editedTests(run, change, repository)).filter(({ outcome }) => outcome === 'passed');
  const chosen = all.slice(0, MOST_TESTS);
  const [test, ...others] = chosen;
  const runner = test && (await openRunner?.());
  if (!runner) return { notes: [] };
  const request = { commit: change.head, edits: new Map(), test, others, times: TIMES, anyServer: true };
  const answer = await runTests(runner, { ...request, scope: 'test' });
  if (!('run' in answer)) {
    const why = 'stop' in answer ? answer.stop : describeObstacle(answer.problem, secrets);
    return { notes: [say.experiments.newTestsNotRepeated(why)] };
  }
  const tests = chosen.flatMap((one): Repeated[] => {
    const results = answer.run.tests.filter((other) => hasSameName(one, other) && other.outcome !== 'skipped');
    const failed = results.filter(({ outcome }) => outcome !== 'passed');
    const error = failuresOf({ tests: failed, errors: [] }, secrets)[0]?.symptom.headline;
    const { file, title, project, line } = one;
    const counts = { runs: results.length, failed: failed.length };
    return results.length > 0 ? [{ file, title, project, suite: [...one.suite], line, ...counts, error }] : [];
  });
  const left = all.length - tests.length;
  return {
    tests: tests.length > 0 ? tests : undefined,
    notes: left > 0 ? [say.experiments.newTestsLeftOut(left)] : [],
  };
}

/** Any failure of it is a note. */
export const repeatNewTests = (run: Run, inputs: Inputs): Promise<Result> =>
  repeat(run, inputs).catch((error) => ({ notes: [say.experiments.failed(reasonOf(error, inputs.secrets))] }));
