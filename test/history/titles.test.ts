import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readCommentState, writeCommentState } from '../../src/history/comment-state.ts';
import { NO_HISTORY } from '../../src/history/history.ts';
import { readRecord, writeRecord } from '../../src/history/record.ts';
import { renderMarkdown } from '../../src/outputs/markdown.ts';
import { recordOf, triageTests } from '../support/triage.ts';

const ENGLISH_TITLE = '`total` is `Your total is 1201 EUR`, not `Your total is 1200 EUR`';
const FAILING = {
  title: 'pays',
  error: `Error: expect(locator).toHaveText(expected) failed\n\nLocator: getByTestId('total')\nExpected: "Your total is 1200 EUR"\nReceived: "Your total is 1201 EUR"`,
};

const storeOf = (id, at, own) => ({
  run: { id, at, commit: id },
  own,
  past: async () => ({ history: NO_HISTORY, lineages: [] }),
});

/** The Chinese comment on the push after the record's run, in which the test passes. */
async function commentAfter(text) {
  const own = readRecord('record', text);
  const later = new Date(Date.parse(own.runs[0].at) + 60_000).toISOString();
  const document = await triageTests([{ title: 'pays' }], { history: storeOf('later', later, own), language: 'zh' });
  return renderMarkdown(document, {}, { maxBytes: 65_000 });
}

test("a Chinese comment shows the title from release 1's record in English", async () => {
  const record = gunzipSync(readFileSync(new URL('../fixtures/signature-v1/history.json.gz', import.meta.url)));
  expect(await commentAfter(record.toString())).toContain(ENGLISH_TITLE);
});

test('a Chinese comment shows the title from a new record in Chinese, though an English run wrote it', async () => {
  const history = await recordOf([FAILING], storeOf('first', '2026-01-01T00:00:00.000Z', NO_HISTORY));
  expect(history.runs[0].causes[0].title).toBe(ENGLISH_TITLE);
  const [{ title }] = (await triageTests([FAILING], { language: 'zh' })).clusters;
  expect(title).toMatch(/\p{Script=Han}/u);
  expect(await commentAfter(writeRecord(history))).toContain(title);
});

const causes = (count, titles?) =>
  Array.from({ length: count }, (_, id) => ({ id: `${id}`, title: ENGLISH_TITLE, titles, traits: { '44e38987': 3 } }));
const kept = (all) => readCommentState(writeCommentState(all, []));
const TITLES = { zh: '`total` 是 `Your total is 1201 EUR`，而不是 `Your total is 1200 EUR`' };

test("translated titles cost no cause its place in the comment's hidden state", () => {
  const { length } = kept(causes(100));
  expect(length).toBeLessThan(100);
  expect(kept(causes(100, TITLES))).toHaveLength(length);
  expect(kept(causes(3, TITLES))).toEqual(causes(3, TITLES));
});
