import { expect, test } from 'vitest';
import { NO_PROGRESS } from '../../src/domain/progress.ts';
import { digest } from '../../src/triage/digest.ts';
import { memoryFile, reportText } from '../support/memory-reports.ts';
import { triageReports } from '../support/triage.ts';

const reports = [memoryFile('a.json', `banner\n${reportText([{ title: 'pays' }])}`), memoryFile('b.json', '')];
const EMPTY =
  '"b.json" is empty. Run the tests again, and check that the job was not stopped and the disk was not full.';
const BANNER = '"a.json" has other text before the report, which was skipped.';

const stored = async (secrets = []) => JSON.stringify(await digest({ reports, secrets, progress: NO_PROGRESS }));
const inChinese = (...texts) =>
  triageReports(
    texts.map((text, index) => memoryFile(`digest-${index}.json`, text)),
    { language: 'zh' },
  );
const withoutTranslations = (text) =>
  JSON.stringify(JSON.parse(text), (key, value) => (key.endsWith('Translations') ? undefined : value));

test('a digest has its gaps and warnings as English text, where earlier releases read them', async () => {
  expect(JSON.parse(await stored())).toMatchObject({
    faultlineDigest: 1,
    reports: [{ gaps: [EMPTY], warnings: [BANNER] }],
  });
});

test("a Chinese triage of a digest is that of the digest's reports", async () => {
  const document = await inChinese(await stored());
  expect(document).toEqual(await triageReports(reports, { language: 'zh' }));
  expect(document).toMatchObject({
    run: { gaps: [expect.stringContaining('"b.json" 是空的。')] },
    notes: ['"a.json" 在报告之前有其他文本，已跳过。'],
  });
});

test('a digest without translations keeps its gaps, in English', async () => {
  expect(await inChinese(withoutTranslations(await stored()))).toMatchObject({
    run: { status: 'incomplete', gaps: [EMPTY] },
    notes: [BANNER],
  });
});

test('a warning that digests with and without translations share is given once', async () => {
  const text = await stored();
  expect((await inChinese(withoutTranslations(text), text)).notes).toHaveLength(1);
});

test('translations are redacted too', async () => {
  const secret = 'a-secret-in-a-name';
  const files = [reports[0], memoryFile(`${secret}.json`, '')];
  const text = JSON.stringify(await digest({ reports: files, secrets: [secret], progress: NO_PROGRESS }));
  expect(text).toContain('是空的');
  expect(text).not.toContain(secret);
});
