// The search for the hunk, against answers that are made up for each revert.
import { expect, test } from 'vitest';
import { where } from '../../src/experiments/where.ts';

const COMMITS = ['one', 'two', 'three'].map((sha) => ({ sha }));
const hunksIn = (file, count, commit) =>
  Array.from({ length: count }, (_, at) => ({
    hunk: { id: `${file}:${at}`, file },
    commit,
    score: 0,
    isTestCode: false,
  }));
const HUNKS = [...hunksIn('view', 8, COMMITS[1]), ...hunksIn('api', 20, COMMITS[1]), ...hunksIn('docs', 3, COMMITS[2])];

/** `outcomeWithout` gets the ids of the hunks that are undone. The second commit is the first that fails. */
function search(outcomeWithout, complete = (hunks) => hunks) {
  const question = { scope: 'test', onBase: 'passed', commits: COMMITS, complete };
  const plan = where({ ...question, suspects: HUNKS.slice(0, 2), hunks: HUNKS });
  const runs = [];
  let step = plan.next();
  while (!step.done) {
    const { on, commit, reverted } = step.value;
    runs.push(on);
    const atCommit = commit === COMMITS[0] ? 'passed' : 'same';
    step = plan.next({ outcome: on === 'commit' ? atCommit : outcomeWithout(reverted.map(({ id }) => id)) });
  }
  return { ...step.value, ids: step.value.hunks.map(({ hunk }) => hunk.id), runs };
}

test("any hunk of the best suspect's file is found with no bisection, in nine runs at most", () => {
  for (const { hunk } of HUNKS.slice(0, 8)) {
    const { kind, ids, runs } = search((undone) => (undone.includes(hunk.id) ? 'passed' : 'same'));
    expect([kind, ids]).toEqual(['confirmed', [hunk.id]]);
    expect(runs).not.toContain('commit');
    expect(runs.length).toBeLessThanOrEqual(9);
  }
});

test.each([
  ['an earlier', COMMITS[0]],
  ['a later', COMMITS[2]],
])('a hunk of %s commit that had to be undone too is named last, after one more run', (_, commit) => {
  const { ids, runs } = search(
    () => 'passed',
    (hunks) => [...hunksIn('other', 1, commit), ...hunks],
  );
  expect([ids, runs]).toEqual([
    ['view:0', 'other:0'],
    ['revert', 'commit'],
  ]);
});

test('the edits that were undone with a suspect follow it by their scores, not by their lines', () => {
  const [suspect, imported, used] = hunksIn('view', 3, COMMITS[1]);
  const hunks = [{ ...used, score: 0.5 }, suspect, imported];
  const complete = (first) => [...first, imported, used];
  const plan = where({ scope: 'test', onBase: 'passed', commits: COMMITS, complete, suspects: [suspect], hunks });
  plan.next();
  const { value } = plan.next({ outcome: 'passed' });
  expect(value.hunks.map(({ hunk }) => hunk.id)).toEqual(['view:0', 'view:2', 'view:1']);
});

test('a hunk of another file is still found', () => {
  expect(search((undone) => (undone.includes('api:13') ? 'passed' : 'same')).ids).toEqual(['api:13']);
});

test('a file that works only whole is not taken apart for long, and its commit is named', () => {
  const { kind, commit, ids, runs } = search((undone) =>
    undone.filter((id) => id.startsWith('view')).length === 8 ? 'passed' : 'unresolved',
  );
  expect([kind, commit, ids]).toEqual(['from-change', COMMITS[1], ['view:0', 'view:1', 'view:2']]);
  expect(runs.filter((on) => on === 'revert')).toHaveLength(6);
});
