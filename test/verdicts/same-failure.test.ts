import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { NO_HISTORY } from '../../src/history/history.ts';
import { readRecord, writeRecord } from '../../src/history/record.ts';
import { memoryFile, memoryReport } from '../support/memory-reports.ts';
import { recordOf, triageTests } from '../support/triage.ts';

const secrets = ['first-secret-value', 'other-secret-value'];
const stored = (name) => readFileSync(new URL(`../fixtures/signature-v1/${name}`, import.meta.url));
const shows = (text, expected = 'Your total is 1200 EUR') =>
  `Error: expect(locator).toHaveText(expected) failed\n\nLocator: getByTestId('total')\nExpected: "${expected}"\nReceived: "${text}"`;
const pays = (error) => [{ title: 'pays', error }];
const signsIn = (secret, error?) => ({ title: `signs in with ${secret}`, error });

const storeOf = (id, history) => ({
  run: { id, at: history.runs[0]?.at ?? '2026-01-01T00:00:00.000Z', commit: id },
  own: NO_HISTORY,
  past: async () => ({ history, lineages: [[history.runs[0]?.commit ?? 'none']] }),
});

/** Each way of keeping a run of the base, as inputs of a later triage. */
const KEPT_AS = {
  'a report': async (tests) => ({ baseline: [memoryReport(tests)] }),
  'a triage document': async (tests) => ({
    baseline: [memoryFile('base.json', JSON.stringify(await triageTests(tests, { secrets })))],
  }),
  'a history record': async (tests) => {
    const recorded = await recordOf(tests, storeOf('base', NO_HISTORY), { secrets });
    return { history: storeOf('head', readRecord('record', writeRecord(recorded))) };
  },
};

const isCleared = async (tests, inputs) =>
  (await triageTests(tests, { secrets, ...inputs })).clusters[0].fromChange === false;

describe.each(Object.entries(KEPT_AS))('with the base kept as %s', (_, keep) => {
  test.each([
    ['money', (n) => shows(`Your total is ${n} EUR`)],
    ['money after an id', (n) => shows(`Order #48213 comes to $${n}.00, thank you`)],
    ['an expected price', (n) => shows('Nothing to pay', `Your total is ${n} EUR`)],
    ['a count', (n) => shows(`Found ${n} results`, 'Found 1200 results')],
    ['six digits', (n) => shows(`Found ${n}00 results`, 'No results')],
    [
      'a field',
      (n) =>
        `Error: expect(received).toEqual(expected)\n\n- Expected  - 1\n+ Received  + 1\n\n  Object {\n-   "paid": 1200,\n+   "paid": ${n},\n  }`,
    ],
    ['a thrown message', (n) => `Error: The ledger is off by ${n} cents`],
    ['pixels', (n) => `Error: expect(page).toHaveScreenshot(expected) failed\n\n  ${n} pixels are different.`],
  ])('another amount is another failure: %s', async (_, errorOf) => {
    expect(await isCleared(pays(errorOf(1201)), await keep(pays(errorOf(1201))))).toBe(true);
    expect(await isCleared(pays(errorOf(9900)), await keep(pays(errorOf(1201))))).toBe(false);
  });

  test.each([
    ['an order number', (n) => shows(`Order ${n} failed`)],
    ['an id', (n) => shows(`Failed (requestId: ${n}, #${n}, ORD-${n}, ab${n}cd1)`)],
    ['a timestamp', (n) => shows(`Failed at 17000${n}000`)],
    ['a duration', (n) => `Error: Gave up on the queue after ${n}ms of waiting`],
    ['a port', (n) => `Error: No banner on http://localhost:${n}/cart, 127.0.0.1:${n} or port ${n}`],
    ['a name that the test made up', (n) => shows(`Widget ${n} (draft)`, `Widget ${n}`)],
    ['an address', (n) => shows(`Hello ${n}@example.com`)],
  ])('noise is the same failure: %s', async (_, errorOf) => {
    expect(await isCleared(pays(errorOf(48213)), await keep(pays(errorOf(51877))))).toBe(true);
  });

  test('a test is not cleared by another whose title is equal once redacted', async () => {
    const [first, other] = secrets;
    const base = [signsIn(first, 'Error: no'), signsIn(other)];
    expect(await isCleared(base, await keep(base))).toBe(true);
    expect(await isCleared([signsIn(first), signsIn(other, 'Error: no')], await keep(base))).toBe(false);
    expect(await isCleared([signsIn(other, 'Error: no')], await keep([base[0]]))).toBe(false);
  });
});

// Release 1 wrote these for `pays`, which showed 1201 EUR, and for signing in with the first secret.
describe.each([
  ['document', () => ({ baseline: [memoryFile('base.json', stored('triage.json'))] })],
  [
    'record',
    () => ({ history: storeOf('head', readRecord('record', gunzipSync(stored('history.json.gz')).toString())) }),
  ],
])('a version 1 %s', (_, inputs) => {
  test('still matches', async () => {
    expect(await isCleared(pays(shows('Your total is 1201 EUR')), inputs())).toBe(true);
    expect(await isCleared([signsIn(secrets[0], 'Error: no')], inputs())).toBe(true);
  });

  test('clears neither of two tests that it cannot tell apart', async () => {
    expect(await isCleared([signsIn(secrets[0]), signsIn(secrets[1], 'Error: no')], inputs())).toBe(false);
  });
});

test("a version 1 document's message tells amounts apart, and its signature is still the one written", async () => {
  const baseline = [memoryFile('base.json', stored('triage.json'))];
  const { clusters } = await triageTests(pays(shows('Your total is 9900 EUR')), { baseline });
  const written = JSON.parse(stored('triage.json')).clusters.flatMap(({ tests }) => tests);
  expect(clusters).toMatchObject([
    { fromChange: null, tests: [{ signature: written.find(({ title }) => title === 'pays').signature }] },
  ]);
});
