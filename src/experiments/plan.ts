import type { Commit } from '../domain/change.ts';
import { firstBadCommits } from './bisect.ts';
import type { Conclusion, Experiment, Testable } from './experiment.ts';
import { reverter, smallestRevert } from './reverts.ts';
import { isGone, type Plan } from './steps.ts';

const REPEATS = 5;
/** At even odds, this many passes in a row on the base happen by luck once in a thousand times. */
const REPEATS_TO_BLAME = 10;
const FAILURES_TO_BLAME = 3;
const SUSPECTS_TRIED_FIRST = 2;
const WEIGHT_OF_ANY_COMMIT = 0.2;
/** More hunks than this are a part of the change, not a line to point at. */
const MOST_CONFIRMED = 5;

export type Question = Readonly<{
  /** What the report showed: a test that failed every attempt, one that had only one, a flake, an error of the run. */
  failure: 'repeated' | 'once' | 'flaky' | 'run';
  /** The rules put it outside the change, so one pass is enough to agree. */
  looksExternal: boolean;
  /** The rules' suspects, best first. A new function and its caller are one, since neither can be undone alone. */
  suspects: readonly (readonly Testable[])[];
  hunks: readonly Testable[];
  /** Oldest first. */
  commits: readonly Commit[];
}>;

type Scope = Experiment['scope'];
const OPEN: Conclusion = { kind: 'open' };

/** One run proves nothing about a failure that comes and goes, so only counts are compared. */
function* compareRates(failuresOnHead: number): Plan<Conclusion> {
  for (let done = 0; done < REPEATS_TO_BLAME; done += REPEATS) {
    const base = yield { on: 'base', scope: 'test', times: REPEATS };
    if (base?.failures) return { kind: 'intermittent' };
    if (base?.outcome !== 'passed') return OPEN;
  }
  const more = yield { on: 'head', scope: 'test', times: REPEATS_TO_BLAME - REPEATS };
  return more && failuresOnHead + more.failures >= FAILURES_TO_BLAME ? { kind: 'new-race' } : OPEN;
}

function* repeatAlone(): Plan<Conclusion | undefined> {
  const head = yield { on: 'head', scope: 'test', times: REPEATS };
  if (head?.failures) return yield* compareRates(head.failures);
  return head?.outcome === 'passed' ? undefined : OPEN;
}

/** The narrowest scope in which the failure repeats on head. */
function* reproduce({ failure, looksExternal }: Question): Plan<Scope | Conclusion> {
  if (failure === 'flaky') return (yield* repeatAlone()) ?? { kind: 'does-not-repeat' };
  for (const scope of looksExternal || failure === 'run' ? (['test'] as const) : (['test', 'file', 'suite'] as const)) {
    const result = yield { on: 'head', scope, times: 1 };
    if (result?.outcome === 'same') return scope;
    if (result?.outcome !== 'passed') return OPEN;
    const byChance = scope === 'test' && !looksExternal && failure !== 'run' ? yield* repeatAlone() : undefined;
    if (byChance) return byChance;
  }
  return { kind: 'does-not-repeat' };
}

function* search(question: Question, hunks: readonly Testable[], scope: Scope): Plan<Conclusion> {
  const without = reverter(scope);
  const tried = question.suspects
    .filter(([suspect]) => hunks.some(({ hunk }) => hunk.file === suspect?.hunk.file))
    .slice(0, SUSPECTS_TRIED_FIRST);
  for (const group of tried) {
    if ((yield* without(group)) === 'passed') return { kind: 'confirmed', hunks: group };
  }

  const weights = question.commits.map(({ sha }) =>
    Math.max(WEIGHT_OF_ANY_COMMIT, ...hunks.filter(({ commit }) => commit.sha === sha).map(({ score }) => score)),
  );
  const commits = yield* firstBadCommits(question.commits, weights, scope);
  const theirs = hunks.filter(({ commit }) => commits.some(({ sha }) => sha === commit.sha));
  // A later commit may build on the bad one, so that its hunks cannot be undone without the rest of their files.
  const neighbours = hunks.filter(({ hunk }) => theirs.some((own) => own.hunk.file === hunk.file));
  for (const group of [theirs, neighbours].filter(({ length }) => length > 0)) {
    if ((yield* without(group)) !== 'passed') continue;
    const needed = yield* smallestRevert(group, without);
    if (needed.length > MOST_CONFIRMED) break;
    // A hunk that changes nothing when it alone is undone is only needed to keep the rest whole.
    const incidental: Testable[] = [];
    for (const testable of needed.filter((one) =>
      tried.some(([first, second]) => !second && first?.hunk.id === one.hunk.id),
    )) {
      if ((yield* without([testable])) === 'same') incidental.push(testable);
    }
    const ranked = [...needed.filter((testable) => !incidental.includes(testable)), ...incidental];
    const [only] = commits.length === 1 ? commits : [];
    return { kind: 'confirmed', hunks: ranked.map((testable) => ({ ...testable, commit: only ?? testable.commit })) };
  }
  return { kind: 'from-change', commit: commits.length === 1 ? commits[0] : undefined };
}

/** The experiments for one cause, in order. It runs nothing: the caller sends each result back. */
export function* plan(question: Question): Plan<Conclusion> {
  const scope = yield* reproduce(question);
  if (typeof scope !== 'string') return scope;

  const base = yield { on: 'base', scope, times: 1 };
  if (base?.outcome === 'same') return { kind: 'same-on-base' };
  let hunks = question.hunks.toSorted((a, b) => b.score - a.score);
  if (base?.outcome === 'absent') {
    // The old app says which side a new test's failure is on.
    const withNewTests = yield { on: 'base', withNewTests: true, scope, times: 1 };
    if (withNewTests?.outcome === 'same') return { kind: 'new-test-fails-on-base' };
    if (withNewTests?.outcome === 'passed') hunks = hunks.filter(({ isTestCode }) => !isTestCode);
  }
  if (!isGone(base)) {
    // The base fails in another way, so only a revert that passes can say anything.
    const [suspect = []] = question.suspects;
    return base && suspect.length > 0 && (yield* reverter(scope)(suspect)) === 'passed'
      ? { kind: 'confirmed', hunks: suspect }
      : OPEN;
  }

  const conclusion = yield* search(question, hunks, scope);
  if (question.failure !== 'once') return conclusion;
  // Two failures and two passes can be luck, so it has to fail again with the hunk restored.
  const again = yield { on: 'head', scope, times: 1 };
  return again?.outcome === 'passed' ? OPEN : conclusion;
}
