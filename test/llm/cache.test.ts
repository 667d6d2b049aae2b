// A model's replies in a history folder.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { refusal, startModel } from '../support/model-server.ts';
import { memoryScene } from './memory-scene.ts';
import { PRICE_FIX, REPLY, reply } from './scene.ts';

const daysAgo = (days) => new Date(Date.now() - days * 24 * 60 * 60 * 1000).toISOString();

async function withHistory(answer = () => reply()) {
  const [scene, folder, server] = [memoryScene(), scratch(), await startModel(answer)];
  const file = () => join(folder, readdirSync(folder)[0]);
  const record = () => JSON.parse(gunzipSync(readFileSync(file())).toString());
  const triage = (name, flags = [], env = {}) =>
    scene.triage(name, [...server.flags, '--history', folder, ...flags], env);
  return {
    folder,
    repository: scene.repository,
    record,
    triage,
    calls: async (...args) => (await triage(...args)).document.modelUsage.calls,
    setReplies: (replies) => writeFileSync(file(), gzipSync(JSON.stringify({ ...record(), replies }))),
  };
}

test('a re-run of the same failure costs nothing, until the model, the language or the code differs', async () => {
  const key = 'key-for-this-test-0123456789';
  const said = reply({ rootCause: `It sent ${key}.`, codeDiffs: [{ file: 'src/price.js', diff: PRICE_FIX }] });
  const { repository, triage, calls, record } = await withHistory(() => said);
  const first = await triage('price', [], { FAULTLINE_LLM_API_KEY: key });
  const second = await triage('again', ['--llm-max-calls', '0']);
  expect(second.document.modelUsage).toMatchObject({ calls: 0, cached: 1, inputTokens: 0 });
  expect(second.diagnosis).toEqual({ ...first.diagnosis, cached: true });
  expect(second.diagnosis.codeDiffs).toHaveLength(1);
  expect(JSON.stringify(record())).not.toContain(key);

  expect(await calls('price', ['--language', 'zh'])).toBe(1);
  expect(await calls('price', ['--llm-model', 'another'])).toBe(1);
  repository.commit('Explain', { 'README.md': 'Words\n' });
  expect(await calls('price')).toBe(0);
  repository.commit('Rename', { 'src/price.js': ['(all, item) => all', '(sum, item) => sum'] });
  expect(await calls('price')).toBe(1);
});

test('a failure to answer is not kept', async () => {
  const { triage, record } = await withHistory(() => refusal(403, 'No'));
  expect((await triage('price')).diagnosis.analysisMode).toBe('fallback');
  expect(record()).not.toHaveProperty('replies');
});

test('replies expire after a week, and only the latest hundred are kept', async () => {
  const { calls, record, setReplies } = await withHistory();
  await calls('price');
  const [kept] = record().replies;
  for (const [days, expected] of [
    [6, 0],
    [8, 1],
    [-8, 1],
  ]) {
    setReplies([{ ...kept, at: daysAgo(days) }]);
    expect(await calls('price'), `${days} days old`).toBe(expected);
    // The new reply has taken the stale one's place.
    expect(await calls('price')).toBe(0);
  }

  setReplies(Array.from({ length: 150 }, (_, index) => ({ ...kept, key: `${index}`, at: daysAgo(index / 100) })));
  await calls('price');
  const keys = record().replies.map(({ key }) => key);
  expect([keys.length, keys[0], keys.at(-1)]).toEqual([100, '98', kept.key]);
});

test('a record that was written before there was a cache opens, and takes replies', async () => {
  const { folder, calls, record } = await withHistory();
  const name = 'faultline-history.json.gz';
  cpSync(new URL(`../fixtures/history-v1/${name}`, import.meta.url), join(folder, name));
  expect([await calls('price'), await calls('price')]).toEqual([1, 0]);
  // A record that could not be opened would have been left beside the new one.
  expect([readdirSync(folder).length, record().historyVersion]).toEqual([1, 1]);
});

test('damage to the replies does not cost the record', async () => {
  const { triage, record, setReplies } = await withHistory();
  await triage('again');
  const [kept] = record().replies;
  for (const replies of ['nonsense', [{ ...kept, reply: '{"reply":' }]]) {
    setReplies(replies);
    const { document, notes } = await triage('price');
    expect([document.modelUsage.calls, record().runs.length, record().historyVersion]).toEqual([1, 2, 1]);
    expect(notes).not.toContain('damaged');
  }
});

test('a forged reply can bring no link and clear nothing', async () => {
  const { triage, record, setReplies } = await withHistory();
  await triage('price');
  const [kept] = record().replies;
  const stored = JSON.parse(kept.reply);
  const forge = (fields) =>
    setReplies([{ ...kept, reply: JSON.stringify({ ...stored, reply: { ...stored.reply, ...fields } }) }]);
  forge({ suggestions: ['Sign in at https://planted.example/fix.'] });
  expect((await triage('price')).diagnosis).toMatchObject({ suggestions: REPLY.suggestions, cached: false });

  forge({ verdict: 'flake' });
  const { cluster, failsOnChange } = await triage('price');
  expect([failsOnChange, cluster.verdict, cluster.diagnosis.analysisMode]).toEqual([true, 'regression', 'fallback']);
});
