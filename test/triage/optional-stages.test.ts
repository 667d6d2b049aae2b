import { expect, test } from 'vitest';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';

const SPEC =
  "test('pays', async ({ page }) => {\n  await page.goto('/');\n  await page.getByRole('button', { name: 'Pay now' }).click();\n});\n";
const error =
  "TimeoutError: locator.click: Timeout 5000ms exceeded.\nCall log:\n  - waiting for getByRole('button', { name: 'Pay now' })\n";

function triageAfter(label, inputs) {
  const repository = memoryRepository({
    'tests/a.spec.js': SPEC,
    'src/app.js': "export const page = () => '<button>Pay now</button>';\n",
  });
  repository.commit('Rename the button', { 'src/app.js': ['Pay now', label] });
  return triageTests([{ file: 'a.spec.js', title: 'pays', error, at: 'tests/a.spec.js:3' }], { repository, ...inputs });
}

const failing = (message) => () => Promise.reject(new Error(message));
const failingStage = (name) => ({ stage: (title, work) => (title.includes(name) ? failing('no room')() : work()) });

test("experiments that throw leave the rules' answer and a note, which holds no secret", async () => {
  const testRunner = { run: failing('no room for hunter2hunter2') };
  const [{ clusters, notes }, byRules] = await Promise.all([
    triageAfter('', { testRunner, secrets: ['hunter2hunter2'] }),
    triageAfter(''),
  ]);
  expect(clusters).toEqual(byRules.clusters);
  expect(notes).toEqual([expect.stringMatching(/^Experiments could not be run: `no room for (?!hunter)/)]);
});

test('a patch that cannot be tried leaves the verdict', async () => {
  const testRunner = { run: async () => ({ problem: 'no usable report' }) };
  const { clusters, notes } = await triageAfter('Pay here', { testRunner, progress: failingStage('patch') });
  expect(clusters).toMatchObject([{ verdict: 'drift', suspects: [{ file: 'src/app.js' }] }]);
  expect(notes).toEqual(['No patches for stale tests could be drafted: `no room`.']);
});

test("a model's stage that throws leaves the rules' diagnosis", async () => {
  const consultant = { model: { name: 'any' }, maxCalls: 1 };
  const { clusters, notes } = await triageAfter('', { consultant, progress: failingStage('model'), language: 'zh' });
  expect(clusters).toMatchObject([{ fromChange: true, diagnosis: { analysisMode: 'rules' } }]);
  expect(notes).toEqual([expect.stringMatching(/^未能询问模型： ?`no room`。$/)]);
});
