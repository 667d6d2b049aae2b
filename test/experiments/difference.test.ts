// A test's requests on head and on the base, compared.
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { scriptedRunner } from '../support/scripted-runner.ts';
import { triageTests } from '../support/triage.ts';

const SPEC = 'tests/cart.spec.js';
const FILES = {
  'public/a.js': 'export const a = 1;\n',
  'public/b.js': 'export const b = 1;\n',
  'public/c.js': 'export const c = 1;\n',
  'server/app.js': "app.post('/api/cart', (request, response) => {\n  response.json({ total: 3 * 4 });\n});\n",
  [SPEC]:
    "import { expect, test } from '@playwright/test';\n\ntest('pays', async () => {\n  expect(await paid()).toBe(true);\n});\n",
};

function traceOf(exchanges) {
  const files = {};
  const bodyOf = (value) => {
    const _sha1 = `${Object.keys(files).length}.json`;
    files[`resources/${_sha1}`] = strToU8(JSON.stringify(value));
    return { mimeType: 'application/json', _sha1 };
  };
  const entries = exchanges.map(({ path = '/api/cart', status = 200, sent = {}, answer = {} }, index) => ({
    type: 'resource-snapshot',
    snapshot: {
      _monotonicTime: index,
      request: { method: 'POST', url: `http://localhost:3000${path}`, headers: [], postData: bodyOf(sent) },
      response: { status, headers: [], content: bodyOf(answer) },
    },
  }));
  const network = strToU8(entries.map((entry) => JSON.stringify(entry)).join('\n'));
  const events = strToU8(JSON.stringify({ type: 'context-options', version: 8 }));
  const body = zipSync({ ...files, '0-trace.network': network, '0-trace.trace': events });
  return { name: 'trace', contentType: 'application/zip', body };
}

async function prove(onHead, onBase, { onCI, secrets } = {}) {
  const repository = memoryRepository(FILES);
  repository.commit('Tidy', {
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`public/${name}.js`, ['1', '2']])),
    'server/app.js': ['3 * 4', '3 + 4'],
  });
  const passed = { file: SPEC, title: 'pays', retries: 1 };
  const failed = { ...passed, error: notToBe(true, false), at: `${SPEC}:4` };
  const testRunner = scriptedRunner(repository, (files, { trace }) => {
    const fails = files['server/app.js'].includes('3 + 4');
    return [{ ...(fails ? failed : passed), attachments: trace ? [traceOf(fails ? onHead : onBase)] : [] }];
  });
  const attachments = onCI ? [traceOf(onCI)] : [];
  return (await triageTests([{ ...failed, attachments }], { repository, testRunner, secrets })).clusters[0];
}

test('an answer that differs is shown, and its handler is reverted first', async () => {
  const { experiments } = await prove([{ answer: { id: 8, total: 7 } }], [{ answer: { id: 5, total: 12 } }]);
  expect(experiments.summary).toBe(
    '3 runs. Head: fails; base: passes; without `server/app.js:2`: passes. First difference from the base: in the answer to `POST /api/cart`, `total` is `7`, and `12` on the base.',
  );
});

test.each([
  [[{ sent: { count: 0 }, status: 400 }], [{ sent: { count: 1 } }], 'in the request `POST /api/cart`, `count` is `0`'],
  [[{ status: 500 }], [{}], '`POST /api/cart` answers 500, and 200 on the base'],
  [[{}, { path: '/api/undo' }], [{}], 'only head sends `POST /api/undo`'],
  [[{}], [{ answer: { id: 7 } }], 'the answer to `POST /api/cart` has `id` only on the base'],
  [[{ answer: { items: [] } }], [{ answer: { items: [1] } }], '`items.length` is `0`, and `1` on the base'],
])('%j against %j', async (onHead, onBase, said) => {
  expect((await prove(onHead, onBase)).experiments.summary).toContain(said);
});

test('what differs between two runs of head is chance', async () => {
  const drawn = (colour) => [{ answer: { colour } }];
  const { experiments } = await prove(drawn('red'), drawn('blue'), { onCI: drawn('green') });
  expect(experiments.summary).not.toContain('difference');
});

test('ids in a list are new in every run, and their number is not', async () => {
  const sent = (...ownerIds) => [{ sent: { ownerIds } }];
  expect((await prove(sent('ab_Cd'), sent('Ef-gh'))).experiments.summary).not.toContain('difference');
  expect((await prove(sent(), sent('Ef-gh'))).experiments.summary).toContain('`ownerIds.length` is `0`');
});

test('no secret is shown as a difference', async () => {
  const secret = 'walrus-meadow-lantern-orchard';
  const onHead = [{ answer: { password: 'hunter-one', note: secret } }];
  const cluster = await prove(onHead, [{ answer: { password: 'hunter-two', note: '' } }], { secrets: [secret] });
  expect(cluster.experiments.summary).toContain('`note` is');
  expect(JSON.stringify(cluster)).not.toMatch(/walrus|hunter/);
});

test("where the report has no trace, the first run's is read as evidence", async () => {
  const { evidence } = await prove([{ status: 500 }], [{}]);
  expect(evidence.map(({ summary }) => summary).join()).toMatch(/api\/cart.*500/);
});

test.each([
  ['is no evidence when the pass on the base has it too', [{ path: '/api/news', status: 503 }], false],
  ['stays evidence when the base does not have it', [{ path: '/api/news' }], true],
])('a failed request %s', async (_, onBase, isShown) => {
  const onHead = [{ path: '/api/news', status: 503 }];
  for (const onCI of [onHead, undefined]) {
    const { title, evidence, fromChange } = await prove(onHead, onBase, { onCI });
    expect([title.includes('news'), JSON.stringify(evidence).includes('news')]).toEqual([isShown, isShown]);
    expect(fromChange).toBe(true);
  }
});
