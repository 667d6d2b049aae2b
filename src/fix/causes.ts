import type { CauseJson } from '../document/schema.ts';
import type { Verdict } from '../domain/verdict.ts';
import { quote } from '../text/text.ts';
import type { Session, TriedEdit } from './session.ts';
import { labelOf, type TestState } from './test-state.ts';

/** What a fix may do to the tests: nothing, mend their steps but leave each assertion as it is, or update them. */
export type Leeway = 'none' | 'steps' | 'update';

export type OpenCause = Readonly<{
  cluster: CauseJson;
  /** Labels. Empty for an error of the whole run. */
  tests: readonly string[];
  leeway: Leeway;
  /** Set when it gets no worker: why not, and what to do. */
  advice?: string;
}>;

const FLAKY = 'It failed and passed on the same code, so a pass would not show that an edit helped.';
const NO_EDIT_HELPS: Partial<Record<Verdict, string>> = {
  flake: 'It looks like a flake, so a pass would not show that an edit helped.',
  environment: 'A service is down or misconfigured, which no edit mends.',
  infrastructure: 'The machine that runs the tests is at fault, which no edit mends.',
};

/** Not where a new test fails on new code, since there the test may be the one that is wrong. */
export const isRegression = ({ verdict, rule }: CauseJson): boolean =>
  verdict === 'regression' && rule !== 'new-test-or-new-code';

function leewayFor(
  cluster: CauseJson,
  { editsOnlyTests }: TestState,
  { regressions, allowTestEdits, trials }: Session,
): Leeway {
  const { verdict, rule, category, error, tests } = cluster;
  if (isRegression(cluster) || tests.some((test) => regressions.includes(labelOf(test)))) return 'none';
  // A new test that fails may have caught a bug in the new code that it came with. And a test may look
  // changed only because of an earlier fix.
  const editedByUs = trials.some(({ outcome, editsTests }) => outcome === 'kept' && editsTests);
  const mayBeRight = rule === 'changed-test' && (!editsOnlyTests || editedByUs);
  // That a test merely reaches an edit does not show that the test is the one at fault.
  const isAtFault = rule !== 'reached-change' && (verdict === 'drift' || (verdict === 'test-bug' && !mayBeRight));
  if (isAtFault || allowTestEdits) return 'update';
  // Undecided. An assertion that fails may well be right.
  return category === 'assertion' || /\bexpect[.(]/.test(error.message) ? 'none' : 'steps';
}

export const outOfReach = (server: string): string =>
  `The tests use a server that the run did not start, at ${quote(server)}, so no edit to the app reaches them.`;

/** Every cause of the run, the most urgent first. */
export function causesIn(state: TestState, session: Session): OpenCause[] {
  const [{ triage, outsideServer }, { flaky }] = [state, session];
  return triage.clusters.map((cluster) => {
    const all = cluster.tests.map(labelOf);
    const steady = all.filter((label, at) => cluster.tests[at]?.outcome === 'failed' && !flaky.includes(label));
    const leeway = leewayFor(cluster, state, session);
    const advice =
      all.length > 0 && steady.length === 0
        ? FLAKY
        : (NO_EDIT_HELPS[cluster.verdict] ??
          (outsideServer && leeway === 'none'
            ? `${outOfReach(outsideServer)} Let Playwright's \`webServer\` start the app, and stop any other copy.`
            : undefined));
    return { cluster, tests: advice ? all : steady, leeway, advice };
  });
}

export const regressionsIn = ({ triage }: TestState): string[] =>
  triage.clusters.filter(isRegression).flatMap(({ tests }) => tests.map(labelOf));

/** By its tests too, since an id changes with the error. */
export const isAbout = ({ cause }: TriedEdit, { cluster, tests }: OpenCause): boolean =>
  cause.id === cluster.id || cause.tests.some((label) => tests.includes(label));
