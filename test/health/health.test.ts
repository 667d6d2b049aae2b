import { expect, test } from 'vitest';
import { healthOf, isHealthy, STEADY_RUNS } from '../../src/health/health.ts';
import { renderHealth } from '../../src/outputs/health.ts';
import { historyAfter } from '../support/triage.ts';

const PASSED = { title: 'a | b <i> @ada' };
const FAILED = { ...PASSED, error: 'Error: no `x|y`' };
const FLAKY = { ...FAILED, outcome: 'flaky' };
const OTHER = { title: 'other' };
const times = (count, test) => Array(count).fill(test);

async function healthAfter(results, entries = []) {
  const { history } = await (await historyAfter(results.map((test) => [test]))).past();
  return healthOf(history, { entries, today: '2025-01-10', language: 'en', ownersOf: () => ['@acme/qa'] });
}

test.each([
  ['flaked lately', [FLAKY, ...times(STEADY_RUNS - 1, PASSED)], 1, 0],
  ['has been steady since it flaked', [FLAKY, ...times(STEADY_RUNS, PASSED)], 0, 0],
  ['still fails', [PASSED, FAILED, FAILED], 0, 1],
  ['was mended', [FAILED, PASSED], 0, 0],
  ['was deleted', [FLAKY, FAILED, OTHER, OTHER], 0, 0],
])('a test that %s', async (_, results, flaky, failing) => {
  const health = await healthAfter(results);
  expect([health.flaky.length, health.failing.length, isHealthy(health)]).toEqual([
    flaky,
    failing,
    flaky + failing === 0,
  ]);
});

test.each([
  ['2025-01-09', 0, 'expired'],
  ['2025-01-17', 0, 'ending'],
  ['2025-01-18', STEADY_RUNS - 1, 'holds'],
  ['2025-01-18', STEADY_RUNS, 'steady'],
])('a quarantine until %s, after %i passes, is %s', async (until, passes, state) => {
  const health = await healthAfter([FLAKY, ...times(passes, PASSED)], [{ test: PASSED.title, until, reason: 'Races' }]);
  expect(health.quarantines).toMatchObject([{ state }]);
});

test("a failing test's row names its first bad commit, and its text stays in its cells", async () => {
  const text = renderHealth(await healthAfter([PASSED, FAILED, FAILED]), 'main', {
    repositoryUrl: 'https://example.com/a',
  });
  const [head, , row] = text.split('\n').filter((line) => line.startsWith('|'));
  expect(row.split(/(?<!\\)\|/)).toHaveLength(head.split('|').length);
  expect(row).toContain(`/commit/${'1'.padStart(40, 'a')}`);
  expect(row).toMatch(/\\<i\\> `@ada`.*2 of 3.*`@acme\/qa`/);
});
