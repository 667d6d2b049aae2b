// The second question: which hunk, or at least which commit?
import type { Commit } from '../domain/change.ts';
import { firstBadCommits } from './bisect.ts';
import { type Conclusion, OPEN, type Testable } from './experiment.ts';
import { type Reverter, reverter, smallestRevert } from './reverts.ts';
import type { Plan } from './steps.ts';
import type { Reproduced } from './whose.ts';

const SUSPECTS_TRIED_FIRST = 2;
/** About what a bisection costs. */
const NAMED_TRIED_FIRST = 4;
const WEIGHT_OF_ANY_COMMIT = 0.2;
/** More edits than this are a part of the change, not a line to point at. */
const MOST_CONFIRMED = 5;
const MOST_NAMED = 3;

export type WhereQuestion = Reproduced &
  Readonly<{
    /** Both best first. A score is at most 1. */
    suspects: readonly Testable[];
    hunks: readonly Testable[];
    /** How many of the first suspects the failure or a model names. */
    named?: number;
    /** Oldest first. */
    commits: readonly Commit[];
    /** The hunks, then those that cannot stay when they are undone. */
    complete(hunks: readonly Testable[]): readonly Testable[];
  }>;

/** The rules know the file more often than the line, and the hunks of a rewritten file cannot be undone apart. */
function* narrowedByFile(
  best: readonly Testable[],
  hunks: readonly Testable[],
  without: Reverter,
): Plan<readonly Testable[] | undefined> {
  for (const file of new Set(best.map(({ hunk }) => hunk.file))) {
    const ofFile = hunks.filter(({ hunk }) => hunk.file === file);
    const isWorthARun = ofFile.length > 1 && ofFile.length < hunks.length;
    if (isWorthARun && (yield* without(ofFile)) === 'passed') return yield* smallestRevert(ofFile, without);
  }
  return undefined;
}

/** Hunks that are undone together may come from several commits. Those of the first that fails go first. */
function* firstBadFirst(hunks: readonly Testable[], question: WhereQuestion, known?: Commit): Plan<Conclusion> {
  const theirs = question.commits.filter(({ sha }) => hunks.some(({ commit }) => commit.sha === sha));
  const evenly = theirs.map(() => 1);
  const canBisect = !known && question.onBase === 'passed';
  const bad = canBisect ? (yield* firstBadCommits(theirs, evenly, question.scope)).commits : [known];
  const isOfBad = ({ commit }: Testable) => Number(bad.some((one) => one?.sha === commit.sha));
  return { kind: 'confirmed', hunks: hunks.toSorted((a, b) => isOfBad(b) - isOfBad(a)) };
}

export function* where(question: WhereQuestion): Plan<Conclusion> {
  const { scope, onBase, isInApp, complete, named = 0 } = question;
  const without = reverter(scope, complete);
  const mayBeAtFault = ({ isTestCode }: Testable) => !(isTestCode && isInApp);
  const hunks = question.hunks.filter(mayBeAtFault);
  // Undoing a new test only removes it.
  const suspects = question.suspects.filter((one) => mayBeAtFault(one) && !(one.isTestCode && onBase === 'absent'));
  const scoreOf = ({ hunk }: Testable) => hunks.find((one) => one.hunk.id === hunk.id)?.score ?? 0;
  const bestFirst = (some: readonly Testable[]) => some.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  for (const suspect of suspects.slice(0, Math.max(SUSPECTS_TRIED_FIRST, Math.min(named, NAMED_TRIED_FIRST)))) {
    if ((yield* without([suspect])) !== 'passed') continue;
    const related = complete([suspect]).filter(({ hunk }) => hunk.id !== suspect.hunk.id);
    return yield* firstBadFirst([suspect, ...bestFirst(related)], question);
  }

  const confirmed = (needed: readonly Testable[], commit?: Commit): Plan<Conclusion> => {
    const own = needed.map((testable) => ({ ...testable, commit: commit ?? testable.commit }));
    return firstBadFirst(bestFirst([...own, ...complete(needed).slice(needed.length)]), question, commit);
  };
  const inFile = yield* narrowedByFile(suspects.slice(0, SUSPECTS_TRIED_FIRST), hunks, without);
  if (inFile && inFile.length <= MOST_CONFIRMED) return yield* confirmed(inFile);
  // With no commit known to be good, only a revert that passes can say anything.
  if (onBase === 'unresolved') return OPEN;

  const hunksOf = (commits: readonly Commit[]) =>
    hunks.filter(({ commit }) => commits.some(({ sha }) => sha === commit.sha));
  const weights = question.commits.map((commit) => Math.max(WEIGHT_OF_ANY_COMMIT, hunksOf([commit])[0]?.score ?? 0));
  const { commits, passed } = yield* firstBadCommits(question.commits, weights, scope);
  // A test that never passed first fails where it was added, wherever the fault is. No revert would make it pass.
  if (onBase === 'absent' && !passed) return { kind: 'from-change' };

  const [commit] = commits.length === 1 ? commits : [];
  const ofCommit = (testable: Testable) => ({ ...testable, commit: commit ?? testable.commit });
  const theirs = hunksOf(commits).filter((one) => inFile?.includes(one) ?? true);
  // A later commit may build on the bad one, so that its hunks cannot be undone without the rest of their files.
  const neighbours = hunks.filter(({ hunk }) => theirs.some((own) => own.hunk.file === hunk.file));
  for (const group of (inFile ? [] : [theirs, neighbours]).filter(({ length }) => length > 0)) {
    // Undoing every hunk gives the base, which has passed.
    if (group.length < hunks.length && (yield* without(group)) !== 'passed') continue;
    const needed = yield* smallestRevert(group, without);
    if (needed.length > MOST_CONFIRMED || (yield* without(needed)) !== 'passed') break;
    return yield* confirmed(needed, commit);
  }
  // Where later commits rewrote all of its lines, the best suspects stand for it.
  const best = commit && (theirs.length > 0 ? theirs : hunks).slice(0, MOST_NAMED).map(ofCommit);
  return { kind: 'from-change', commit, hunks: best };
}
