import { expect, test } from 'vitest';
import { NO_HISTORY } from '../../src/history/history.ts';
import { joinJobs } from '../../src/history/join-jobs.ts';
import { Timeline } from '../../src/history/timeline.ts';

const cause = { id: 'c', title: 'No button', traits: {} };

function recordOf(results: Record<string, string>, id = '5.1') {
  const marks = Object.values(results);
  const failures = marks.flatMap((mark, test) => (mark === 'x' ? { signature: 's', cause: 'c', tests: [test] } : []));
  const run = { id, at: `2026-01-0${id.at(-1)}T00:00:00Z`, commit: 'a', results: marks.join(''), failures };
  return { ...NO_HISTORY, tests: Object.keys(results), runs: [{ ...run, causes: failures.map(() => cause) }] };
}

function resultsIn(history) {
  const timeline = new Timeline(history, history.runs);
  const told = (key) =>
    timeline
      .resultsOf(key)
      .map(({ outcome, failures }) => [outcome, ...failures.map(({ signature }) => signature)].join(' '));
  return Object.fromEntries(history.tests.map((key) => [key, told(key)]));
}

const red = recordOf({ sorts: '.', pays: 'x' });
const green = recordOf({ pays: '.', 'logs in': '.' });

test.each([
  ['red', red, green],
  ['green', green, red],
])('two jobs are one run in which a failure stays one, with the %s job first', (_, first, second) => {
  const joined = joinJobs(first, second, '5.1');
  expect(resultsIn(joined)).toEqual({ sorts: ['passed'], pays: ['failed s'], 'logs in': ['passed'] });
  expect(joined.runs).toMatchObject([{ id: '5.1', causes: [cause] }]);
  expect(joinJobs(joined, second, '5.1').runs[0].failures).toEqual([
    { signature: 's', cause: 'c', tests: [expect.any(Number)] },
  ]);
});

test("a new attempt keeps the earlier attempt's run", () => {
  const joined = joinJobs(red, recordOf({ 'logs in': '.' }, '5.2'), '5.2');
  expect(resultsIn(joined)).toEqual({ sorts: ['passed'], pays: ['failed s'], 'logs in': ['passed'] });
  expect(joined.runs.map(({ id }) => id)).toEqual(['5.1', '5.2']);
});
