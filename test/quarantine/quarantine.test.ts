import { describe, expect, test } from 'vitest';
import { shouldFail } from '../../src/document/fail-on.ts';
import { renderCheck } from '../../src/outputs/check.ts';
import { isWorthTelling } from '../../src/outputs/slack.ts';
import { renderText } from '../../src/outputs/text.ts';
import { memoryFile, memoryReport, notToBe, reportText } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { historyAfter, triageReports, triageTests } from '../support/triage.ts';

const CONFIG = '.github/faultline.yml';
const TODAY = { today: '2027-01-10' };
const FAILED = { title: 'adds an item', suite: ['cart'], project: 'webkit', error: notToBe('Added', 'Pending') };
const PASSED = { ...FAILED, error: undefined };
const OTHER = { title: 'pays', error: 'Error: the till is closed' };

const configWith = (...entries) =>
  JSON.stringify(
    { quarantine: entries.map((entry) => ({ test: 'adds an item', until: '2027-01-10', reason: 'Races', ...entry })) },
    null,
    2,
  );

function repositoryWith(config, change = { 'src/other.js': 'exports.n = 2;\n' }) {
  const repository = memoryRepository({
    ...(config && { [CONFIG]: config }),
    'src/other.js': 'exports.n = 1;\n',
    'src/status.js': "exports.status = 'Added';\n",
    'tests/a.spec.js':
      "const { status } = require('../src/status.js');\ntest('adds an item', () => expect(status).toBe('Added'));\n",
  });
  repository.commit('Tidy', change);
  return repository;
}

const triaged = (tests, repository, inputs = {}) => triageTests(tests, { repository, quarantine: TODAY, ...inputs });
const gate = (document) => [
  shouldFail(document, 'any'),
  shouldFail(document, 'change'),
  renderCheck(document, {}).conclusion,
];
const OPEN = [false, false, 'neutral'];
const SHUT = [true, true, 'failure'];
const markIn = (document) =>
  document.clusters.flatMap(({ tests }) => tests).find(({ title }) => title === FAILED.title);

describe('a quarantined failure', () => {
  test('is shown, keeps the run failed, and blocks nothing up to its last day', async () => {
    const document = await triaged([FAILED], repositoryWith(configWith({})));
    expect([document.run.status, markIn(document).quarantined, ...gate(document)]).toEqual(['failed', true, ...OPEN]);
    expect(renderText(document, { color: false, width: 120 })).toMatch(
      /^Not blocked.*1 failure quarantined.*until 2027-01-10 \(Races\)/s,
    );
    expect(isWorthTelling(document)).toBe(false);
  });

  test.each([
    ['expired', { until: '2027-01-09' }, undefined],
    ['from-change', {}, { 'src/status.js': ['Added', 'Pending'] }],
  ])('blocks when %s', async (blocks, entry, change) => {
    const document = await triaged([FAILED], repositoryWith(configWith(entry), change));
    expect(markIn(document)).toMatchObject({ quarantined: false, quarantine: { blocks } });
    expect(gate(document)).toEqual(SHUT);
  });

  test.each([
    ['in this way', [{ ...FAILED, outcome: 'flaky' }], OPEN],
    ['never', [PASSED], OPEN],
    ['only in another way', [{ ...FAILED, outcome: 'flaky', error: 'Error: socket hang up' }], SHUT],
  ])('whose test has failed on the base %s', async (_, past, expected) => {
    const history = await historyAfter([past, [PASSED]]);
    expect(gate(await triaged([FAILED], repositoryWith(configWith({})), { history }))).toEqual(expected);
  });

  test('excuses no other failure, no error of the run and no missing shard', async () => {
    const repository = repositoryWith(configWith({}));
    const documents = [
      await triaged([FAILED, OTHER], repository),
      await triaged([FAILED, { ...FAILED, title: 'adds two items' }], repository),
      await triaged([FAILED], repository, { errors: [{ error: 'Error: teardown failed' }] }),
      await triageReports([memoryReport([FAILED], { shard: { current: 1, total: 2 } })], {
        repository,
        quarantine: TODAY,
      }),
    ];
    for (const document of documents) {
      expect(gate(document)).toEqual(SHUT);
      expect(renderCheck(document, {}).title).not.toMatch(/Not blocked|nothing failed/);
    }
  });

  test('blocks when it kept the rest of a serial group from running', async () => {
    const report = JSON.parse(reportText([FAILED, { title: 'then pays', outcome: 'skipped' }]));
    const [after] = report.suites[1].specs[0].tests;
    after.expectedStatus = 'passed';
    Object.assign(after.results[0], { workerIndex: -1, duration: 0 });
    const inputs = { repository: repositoryWith(configWith({})), quarantine: TODAY };
    const document = await triageReports([memoryFile('report.json', JSON.stringify(report))], inputs);
    expect([markIn(document).quarantine.blocks, ...gate(document)]).toEqual(['skips-others', ...SHUT]);
  });
});

describe('an entry', () => {
  test.each([
    [{ test: 'cart › adds an item' }, true],
    [{ test: 'cart > adds an item', file: 'a.spec.js', project: 'webkit' }, true],
    [{ file: '.\\tests\\a.spec.js' }, true],
    [{ file: 'app/tests/a.spec.js' }, true],
    [{ test: 'adds an' }, false],
    [{ file: 'spec.js' }, false],
    [{ file: 'admin/tests/a.spec.js' }, false],
    [{ project: 'firefox' }, false],
  ])('%j matches: %s, and says so if not', async (entry, matches) => {
    const document = await triaged([FAILED], repositoryWith(configWith(entry)));
    expect(markIn(document).quarantined ?? false).toBe(matches);
    expect(document.notes.some((note) => note.includes('matches no test'))).toBe(!matches);
  });

  test.each([
    [{ until: undefined }, /"quarantine\[0\].until" is missing/],
    [{ until: '01/02/2027' }, /until" is not a date.*year-month-day/s],
    [{ until: '2027-02-30' }, /until" is not a date/],
    [{ reason: ' ' }, /reason" is empty/],
    [{ title: 'x' }, /title" is not a known field/],
  ])('%j is refused', async (entry, message) => {
    await expect(triaged([FAILED], repositoryWith(configWith(entry)))).rejects.toThrow(message);
  });

  test('that is broken stops the green change that breaks it, and is a note in any other', async () => {
    const broken = configWith({ until: 'soon' });
    await expect(triaged([PASSED], repositoryWith(undefined, { [CONFIG]: broken }))).rejects.toThrow('is not a date');
    expect((await triaged([PASSED], repositoryWith(broken))).notes).toEqual([expect.stringContaining('is not a date')]);
  });

  test.each([
    ['adds', undefined, false, OPEN],
    ['extends', configWith({ until: '2027-01-01' }), false, OPEN],
    ['adds from a fork', undefined, true, SHUT],
    ['extends from a fork', configWith({ until: '2027-01-01' }), true, SHUT],
  ])('that a change %s is named in the first lines', async (_, before, fromFork, expected) => {
    const repository = repositoryWith(before, { [CONFIG]: configWith({ reason: 'Stays Pending, @ada' }) });
    const document = await triaged([FAILED], repository, { quarantine: { ...TODAY, fromFork } });
    expect(gate(document)).toEqual(expected);
    expect(document.clusters[0].leads).toEqual([]);
    const firstLines = renderCheck(document, {}).summary.split('\n').slice(0, 7).join('\n');
    expect(firstLines).toMatch(/quarantines? 1 test.*`adds an item`, until 2027-01-10: Stays Pending, `@ada`/s);
  });

  test("of the base counts for a fork, unless the fork's change could not be read", async () => {
    const inputs = { quarantine: { ...TODAY, fromFork: true } };
    const repository = repositoryWith(configWith({}), { [CONFIG]: configWith({}, { test: 'pays' }) });
    expect(gate(await triaged([FAILED], repository, inputs))).toEqual(OPEN);
    expect(gate(await triaged([FAILED], { ...repository, change: async () => undefined }, inputs))).toEqual(SHUT);
  });
});

describe('the offer', () => {
  const awkward = { ...FAILED, title: 'says "hi": #1 \\ ok' };
  const flakes = (count) => historyAfter(Array(count).fill([{ ...awkward, outcome: 'flaky' }]));

  test.each([
    ['no config', ''],
    ['other entries', 'quarantine:\n  - { test: pays, until: 2027-03-01, reason: Slow }\n'],
  ])('works when pasted at the end of a file with %s', async (_, config) => {
    const history = await flakes(2);
    const { file, text } = (await triaged([awkward], repositoryWith(config), { history })).clusters[0].quarantineOffer;
    const document = await triaged([awkward], repositoryWith(config + text), { history });
    expect([file, ...gate(document), document.clusters[0].quarantineOffer]).toEqual([CONFIG, ...OPEN, undefined]);
  });

  test('is not made after one flake', async () => {
    const { clusters } = await triaged([awkward], repositoryWith(''), { history: await flakes(1) });
    expect(clusters[0].quarantineOffer).toBeUndefined();
  });
});
