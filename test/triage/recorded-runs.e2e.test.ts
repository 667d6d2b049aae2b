// Each run stands for a kind of fault; its truth.json is model-labelled.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { analyze } from '../support/cli.ts';
import { RECORDED_RUNS, useRecordedRuns } from '../support/recorded-runs.ts';

const LINE_SLACK = 3;
const open = useRecordedRuns();

const namesOf = (tests) =>
  tests
    .map(({ title, project }) => `${title} [${project}]`)
    .sort()
    .join('\n');

/** Outages of a service whose code is in the repository. The change was innocent, but no report can show that. */
const UNCLEARED = { 'shop-11': 'environment', 'shop-40': 'unknown' };
const OWN_SERVICE_DOWN = 'The app or a service that it needs is down';

/** The reasons that fit a planted cause. */
const reasonsFor = (verdict, { fromChange, file }) =>
  ({
    regression: fromChange
      ? [`leads straight to the change in \`${file}\``, 'Nothing points to a cause outside the change']
      : ['The base branch fails in the same way'],
    drift: fromChange ? ['deliberate', 'adds something to the page'] : ['The base branch fails in the same way'],
    'test-bug': ['The test code that fails is new or edited'],
    data: ['edits data that the test depends on'],
    flake: ['failed and then passed'],
    environment: [fromChange === null ? OWN_SERVICE_DOWN : 'A service is down or misconfigured'],
    unknown: [OWN_SERVICE_DOWN],
    infrastructure: ['comes from the runner', "The test's author tagged this failure"],
  })[verdict];

describe.each(RECORDED_RUNS)('%s', (id) => {
  const documents = {};
  let causes = [];
  beforeAll(async () => {
    const { triage, truth } = await open(id);
    causes = truth.causes.map((cause) =>
      id in UNCLEARED && cause.verdict === 'environment'
        ? { ...cause, verdict: UNCLEARED[id], fromChange: null }
        : cause,
    );
    for (const language of ['en', 'zh']) documents[language] = await triage({ language });
  });

  test('gets its causes, verdicts, commits and hunks', () => {
    const { clusters } = documents.en;
    expect(clusters.map(({ tests }) => namesOf(tests)).sort()).toEqual(
      causes.map(({ tests }) => namesOf(tests)).sort(),
    );
    for (const cause of causes) {
      const { verdict, fromChange, suspects, evidence, diagnosis } = clusters.find(
        ({ tests }) => namesOf(tests) === namesOf(cause.tests),
      );
      expect([cause.verdict, ...(cause.alsoAccept ?? [])], cause.why).toContain(verdict);
      expect(fromChange, cause.why).toBe(cause.fromChange);
      expect(evidence).not.toEqual([]);
      const saysOneOf = (phrases) => expect.toBeOneOf(phrases.map((phrase) => expect.stringContaining(phrase)));
      const failed = cause.tests.map(({ title }) => `The test \`${title}\` failed`);
      expect(diagnosis.rootCause).toEqual(saysOneOf(failed.length > 0 ? failed : ['The run reported']));
      expect(diagnosis.rootCause, cause.why).toEqual(saysOneOf(reasonsFor(verdict, cause)));
      expect(suspects.slice(0, 1), cause.why).toMatchObject(
        cause.fromChange ? [{ commit: cause.commit, file: cause.file }] : [],
      );
      if (!cause.lines) continue;
      expect(suspects[0].lines[0], cause.why).toBeLessThanOrEqual(cause.lines[1] + LINE_SLACK);
      expect(suspects[0].lines[1], cause.why).toBeGreaterThanOrEqual(cause.lines[0] - LINE_SLACK);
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
