// Each run stands for a kind of fault; its truth.json is model-labelled.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { gradeRun } from '../../eval/grade.mjs';
import { analyze } from '../support/cli.ts';
import { RECORDED_RUNS, useRecordedRuns } from '../support/recorded-runs.ts';

const open = useRecordedRuns();

/** What reading alone gets wrong or leaves open today. Anything else must be right, and a mended miss must leave this list. */
const MISSES = {
  'shop-01': ['fromChange'],
  'shop-05': ['grouping'],
  'shop-08': ['hunk'],
  'shop-11': ['fromChange'],
  'shop-20': ['hunk'],
  'shop-21': ['fromChange', 'commit', 'hunk'],
  'shop-24': ['fromChange'],
  'shop-26': ['hunk'],
  'shop-27': ['hunk'],
  'shop-35': ['fromChange'],
  'shop-37': ['fromChange'],
  'shop-39': ['fromChange'],
  'shop-40': ['verdict', 'fromChange'],
  'shop-43': ['verdict', 'fromChange'],
  'shop-45': ['verdict', 'fromChange', 'hunk'],
  'helpdesk-02': ['grouping', 'fromChange'],
  'helpdesk-06': ['fromChange', 'commit', 'hunk'],
  'helpdesk-16': ['fromChange'],
  'helpdesk-23': ['grouping', 'verdict', 'fromChange'],
  'helpdesk-24': ['fromChange'],
  'helpdesk-27': ['fromChange'],
};

describe.each(RECORDED_RUNS)('%s', (id) => {
  const documents = {};
  let graded = {};
  beforeAll(async () => {
    const { triage, truth } = await open(id);
    for (const language of ['en', 'zh']) documents[language] = await triage({ language });
    graded = gradeRun(truth.causes, documents.en);
  });

  test('blames no innocent change, clears no regression, and is right wherever it says whose', () => {
    for (const { cause, marks } of graded.causes) {
      expect(marks, cause.why).toMatchObject({ falseBlame: false, wavedThrough: false });
      expect(marks.decidedRight, cause.why).not.toBe(false);
    }
  });

  test('gets its causes, verdicts, commits and hunks', () => {
    const missed = ['verdict', 'fromChange', 'commit', 'hunk'].filter((name) =>
      graded.causes.some(({ marks }) => marks[name] === false),
    );
    expect([...(graded.grouped ? [] : ['grouping']), ...missed]).toEqual(MISSES[id] ?? []);
    for (const { evidence, diagnosis, tests } of documents.en.clusters) {
      expect(evidence).not.toEqual([]);
      const failed = tests.length > 0 ? tests.map(({ title }) => `The test \`${title}\` failed`) : ['The run reported'];
      expect(diagnosis.rootCause).toEqual(expect.toBeOneOf(failed.map((phrase) => expect.stringContaining(phrase))));
    }
  });

  // After a change of answers that is meant, run Vitest with --update and read the diff.
  test.each(['en', 'zh'])('gives the golden document in %s', async (language) => {
    const text = `${JSON.stringify(documents[language], null, 2)}\n`;
    expect(text).not.toContain(join(tmpdir(), 'faultline-'));
    expect(text).not.toContain(fileURLToPath(new URL('../fixtures', import.meta.url)));
    await expect(text).toMatchFileSnapshot(`../fixtures/golden/${id}.${language}.json`);
  });
});

test.each(['shop-31', 'helpdesk-15'])('the built CLI gives the same document for %s', async (id) => {
  const { args, triage } = await open(id);
  expect(analyze(args)).toEqual(await triage());
});
