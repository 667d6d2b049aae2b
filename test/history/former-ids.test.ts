import { expect, test } from 'vitest';
import { memoryReport, notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { historyAfter, triageInFull, triageTests } from '../support/triage.ts';
import { BREAK, FAILED, FILES, PASSED } from '../triage/shapes.ts';

/** A first run with no lead is corrected; then a push gives the cause a lead, and with it another id. */
async function afterPush(failure) {
  const store = await historyAfter([[PASSED]]);
  const own = (await triageInFull([memoryReport([FAILED], { files: FILES })], { history: store })).record.history;
  const [{ id }] = own.runs[0].causes;
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', BREAK);
  const correction = { cluster: id, verdict: 'environment', author: 'maintainer' };
  const corrections = async (ids) => (ids.includes(id) ? [correction] : []);
  const history = { ...store, own, run: { ...store.run, id: 'next' }, corrections };

  const [cluster] = (await triageTests([failure], { repository, history })).clusters;
  expect(cluster.id).not.toBe(id);
  return cluster;
}

test('a correction follows the same failure to its new id', async () => {
  expect(await afterPush(FAILED)).toMatchObject({ rule: 'corrected', verdict: 'environment' });
});

test('a correction does not follow a test that now fails in another way', async () => {
  expect(await afterPush({ ...FAILED, error: notToBe(6, 'none') })).toMatchObject({ decidedBy: 'rules' });
});
