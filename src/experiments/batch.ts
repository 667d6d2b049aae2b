// Which tests share a run.
import type { Cause, Judged } from '../domain/case.ts';
import type { Run, Test } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';
import { compareText } from '../text/text.ts';
import type { Scope } from './experiment.ts';

const MOST_SIBLINGS = 3;
const CONTROLS = 2;
/** A failing test often waits for its timeout, so a batch is limited by time: about what a build and a start cost. */
const BATCH_MS = 60_000;
const UNKNOWN_MS = 10_000;
const LEAST_MS = 2_000;

/** Equal for tests of a cause that one of them can stand for. */
export const likenessOf = ({ finding, ranked }: Judged): string => `${finding.shape}\n${ranked[0]?.hunk.id}`;

/** The other tests of the cause that are likeliest to have another. */
export function siblingsOf({ cases: [lead, ...rest] }: Cause): Judged[] {
  const tests = lead.finding.test ? rest.filter(({ finding }) => finding.test?.outcome === 'failed') : [];
  const firstOfEach = (keyOf: (c: Judged) => unknown) =>
    [...groupBy([lead, ...tests], keyOf).values()].slice(1).map(([first]) => first);
  const varied = [...firstOfEach(likenessOf), ...firstOfEach(({ finding }) => finding.test?.file), ...tests];
  return [...new Set(varied)].slice(0, MOST_SIBLINGS);
}

/** `needed`, and as many of `welcome` as there is time for. */
export function batchOf(needed: readonly Judged[], welcome: readonly Judged[]): Judged[] {
  const batch = new Set(needed);
  let left = BATCH_MS;
  for (const c of welcome) {
    const { span } = c.finding.attempt;
    const ms = Math.max(LEAST_MS, span ? span.end - span.start : UNKNOWN_MS);
    if (batch.has(c) || ms > left) continue;
    left -= ms;
    batch.add(c);
  }
  return [...batch];
}

/** One test for each file that runs with `test`. Playwright takes a project's files in the order of their names. */
export function filesBeside(test: Test, scope: Scope, { tests }: Run): Test[] {
  if (scope !== 'before' && scope !== 'suite') return [];
  const others = tests.filter(
    ({ project, file }) =>
      project === test.project && file !== test.file && (scope === 'suite' || compareText(file, test.file) < 0),
  );
  return [...groupBy(others, ({ file }) => file).values()].map(([first]) => first);
}

/** The scopes that add a test, narrowest first. */
export function widerScopes(test: Test, run: Run): Scope[] {
  const sharesFile = run.tests.some(
    ({ project, file, title }) => project === test.project && file === test.file && title !== test.title,
  );
  const [before, all] = [filesBeside(test, 'before', run).length, filesBeside(test, 'suite', run).length];
  return ([sharesFile && 'file', before > 0 && 'before', all > before && 'suite'] as const).filter(
    (scope) => scope !== false,
  );
}

/** Tests that passed, the nearest first. If they fail too, the experiment's app is broken, and its failures mean nothing. */
export function controlsFor(tests: readonly Test[], run: Run): Test[] {
  return [...groupBy(tests, ({ project }) => project)].flatMap(([name, ofProject]) => {
    const passed = run.tests.filter(({ project, outcome }) => project === name && outcome === 'passed');
    const near = passed.filter(({ file }) => ofProject.some((test) => test.file === file));
    return [...new Set([...near, ...passed])].slice(0, CONTROLS);
  });
}
