import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { documentSchema } from '../../src/document/schema.ts';
import { recordedPull, recordedRun, SHOP } from '../action/scenes.ts';
import { startWebhook } from '../slack/webhook.ts';
import { analyze, faultline, scratch } from '../support/cli.ts';
import { runAction } from '../support/runner.ts';
import { hasEnglish } from './english-left.ts';

const PROSE =
  /^\.(notes|run\.gaps|clusters\.(title|evidence\.summary|(suspects|leads)\.reason|diagnosis\.(summary|rootCause|suggestions)))$/;
const HAN = /\p{Script=Han}/u;

/** Each value of a document, under its path without the indexes. */
const leavesOf = (value, path = '') =>
  value !== null && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, Array.isArray(value) ? path : `${path}.${key}`))
    : [[path, value]];

function argumentsFor(id) {
  const [folder, repo] = [join(SHOP, 'cases', id), scratch()];
  const { base, head } = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  execFileSync('git', ['clone', '--quiet', join(SHOP, 'repo.bundle'), repo], { stdio: 'ignore' });
  return [join(folder, 'artifact'), '--repo', repo, '--base', base, '--head', head];
}

test.each(['shop-10', 'shop-40', 'shop-44'])('%s in Chinese differs in its prose alone', (id) => {
  const args = argumentsFor(id);
  const { language, ...chinese } = analyze([...args, '--language', 'zh-CN']);
  const [before, after] = [analyze(args), chinese].map((document) => leavesOf(document));
  const quoted = (leaves) => leaves.map(([path, text]) => (PROSE.test(path) ? text.match(/`[^`]+`/g)?.sort() : text));

  expect(documentSchema.parse({ ...chinese, language }).language).toBe('zh');
  expect(quoted(after)).toEqual(quoted(before));
  const prose = after.filter(([path]) => PROSE.test(path)).map(([, text]) => text);
  expect(prose.length).toBeGreaterThan(5);
  expect(prose.filter((text) => hasEnglish(text) || !HAN.test(text.replace(/^`.*`$/, '码')))).toEqual([]);
});

test('history is the same in every language', () => {
  const recordIn = (language) => {
    const folder = scratch();
    const { clusters } = analyze([...argumentsFor('shop-44'), '--history', folder, '--language', language]);
    const { runs } = JSON.parse(gunzipSync(readFileSync(join(folder, readdirSync(folder)[0]))).toString());
    return { title: clusters[0].title, causes: runs[0].causes };
  };
  const [english, chinese] = [recordIn('en'), recordIn('zh')];
  expect(chinese.causes).toEqual(english.causes);
  expect(english.causes[0]).toMatchObject({ title: english.title, titles: { zh: chinese.title } });
});

test('an unknown language is refused', () => {
  const { status, stderr } = faultline(['analyze', join(SHOP, 'baselines/main-3.json'), '--language', 'fr']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Use one of: en, zh.')]);
});

/** Leaves out what is quoted: code, markup, links' addresses, commit subjects and the list of tests. */
const englishIn = (text) =>
  text
    .replace(/```[\s\S]*?```|<[^>]*>|\]\([^)]*\)|“[^”]*”|^- `\S+:\d+` .*/gm, '')
    .split('\n')
    .filter(hasEnglish);

test('the comment, the job summary and Slack are in Chinese', async () => {
  const { github, event } = await recordedRun();
  const { messages, inputs } = await startWebhook();
  const { summary, document } = await runAction(github, event, { inputs: { ...inputs, language: 'zh' } });
  const [{ body }] = github.comments;
  expect(document.notes).toEqual([expect.stringContaining('还没有历史记录')]);
  for (const text of [body, summary, messages[0].attachments[0].text]) expect(text).toContain('回归缺陷');
  expect(englishIn(`${body}\n${summary}\n${messages[0].attachments[0].text}`)).toEqual([]);
});

test('so is the reason why there is no triage', async () => {
  const { github, event } = await recordedPull();
  const { messages, inputs } = await startWebhook();
  const { summary } = await runAction(github, event, { inputs: { ...inputs, language: 'zh' } });
  for (const text of [summary, messages[0].text]) expect(text).toContain('本次运行没有构件');
  expect(englishIn(summary)).toEqual([]);
});
