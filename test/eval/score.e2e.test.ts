import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, inject, test } from 'vitest';
import { reply } from '../llm/scene.ts';
import { refusal, startModel } from '../support/model-server.ts';

const cwd = fileURLToPath(new URL('../..', import.meta.url));

function score(flags) {
  const args = ['eval/score.mjs', 'test/fixtures/shop', '--only', 'shop-01', '--json', ...flags];
  return promisify(execFile)(process.execPath, [...args, '--cli', join(inject('bundle'), 'cli.js')], { cwd });
}

test("a model's settings reach the CLI, and its answer is what is scored", async () => {
  const server = await startModel(() => reply({ verdict: 'drift' }));
  const { stdout } = await score([...server.flags, '--llm-max-tokens', '77', '--llm-agent']);
  expect(server.requests[0].body.max_tokens).toBe(77);
  expect(JSON.parse(stdout)).toMatchObject({ total: { causes: 1, verdict: 0 }, model: { calls: 1, answered: 1 } });
});

test("a model that never answers does not get the rules' score", async () => {
  const server = await startModel(() => refusal(401, 'no key'));
  await expect(score(server.flags)).rejects.toMatchObject({ stderr: expect.stringContaining('answered nothing') });
});
