// The loop's decisions that need no test run.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ANSWER_FORM, accountIn } from '../../src/fix/account.ts';
import { fixturesAt, inBatches, MOST_AT_ONCE } from '../../src/fix/batches.ts';
import { causesIn } from '../../src/fix/causes.ts';
import { refusalOf } from '../../src/fix/guard.ts';
import { newSession } from '../../src/fix/session.ts';

const SPEC = `test('pays', async ({ page }) => {
  await page.getByText('Pay').click();
  await expect(page.getByTestId('total')).toHaveText('12.00');
});
`;
const TEST = { file: 'cart.spec.ts', suite: [], title: 'pays', project: '', outcome: 'failed' };
const edit = (path, before, after, committed = before) => ({ path, before, after, committed, isLink: false });
const APP = edit('src/cart.ts', 'a\n', 'b\n');
const STEP = edit('checks/cart.spec.ts', SPEC, SPEC.replace("'Pay'", "'Buy'"));
const EXPECTED = edit('checks/cart.spec.ts', SPEC, SPEC.replace('12.00', '13.00'));
const [ASSERTS, CLICKS] = ['Error: Totals\n\nexpect(locator).toHaveText(expected) failed', 'locator.click: Timeout'];

function refusal(
  changes,
  verdict,
  { message = ASSERTS, rule, suspects = [], leads = [], regressions = [], trials = [], allowTestEdits, ...rest } = {},
) {
  const cluster = { verdict, rule, category: 'selector', error: { message }, tests: [TEST], suspects, leads };
  const state = { triage: { clusters: [cluster] }, testFolders: ['checks'], ...rest };
  const [cause] = causesIn(state, { ...newSession('', ''), regressions, trials, allowTestEdits });
  return refusalOf(changes, cause, state);
}

test.each([
  ['regression', {}, [true, false, false]],
  ['regression', { message: CLICKS }, [true, false, false]],
  ['unknown', {}, [true, false, false]],
  ['unknown', { message: CLICKS }, [true, true, false]],
  ['unknown', { allowTestEdits: true }, [true, true, true]],
  ['regression', { allowTestEdits: true }, [true, false, false]],
  ['regression', { rule: 'new-test-or-new-code' }, [true, false, false]],
  ['regression', { rule: 'new-test-or-new-code', allowTestEdits: true }, [true, true, true]],
  ['drift', {}, [true, true, true]],
  ['drift', { rule: 'reached-change' }, [true, false, false]],
  ['drift', { rule: 'reached-change', message: CLICKS }, [true, true, false]],
  ['drift', { regressions: ['cart.spec.ts › pays'] }, [true, false, false]],
  ['drift', { outsideServer: 'staging.invalid' }, [false, true, true]],
  ['test-bug', { rule: 'changed-test', editsOnlyTests: true }, [true, true, true]],
  [
    'test-bug',
    { rule: 'changed-test', editsOnlyTests: true, trials: [{ outcome: 'kept', editsTests: true }] },
    [true, false, false],
  ],
  ['test-bug', { rule: 'changed-test' }, [true, false, false]],
])('for %s %j, edits to the app, a step and an assertion are allowed: %j', (verdict, more, allowed) => {
  expect([APP, STEP, EXPECTED].map((change) => !refusal([change], verdict, more))).toEqual(allowed);
});

test("a regression's expectation is safe wherever it is kept, and a new spec is welcome", () => {
  for (const path of ['checks/totals.js', 'e2e/data/cart.json', 'a.spec.ts-snapshots/a.png', 'playwright.config.ts'])
    expect(refusal([APP, edit(path, '12', '13')], 'regression')).toContain(`It edits \`${path}\``);
  const helper = "import { test } from '@playwright/test';\n";
  expect(refusal([edit('pages/cart.ts', helper, `${helper}a();`)], 'regression')).toContain('pages/cart.ts');
  expect(refusal([APP, edit('checks/new.spec.ts', undefined, SPEC)], 'regression')).toBeUndefined();
  expect(refusal([APP], 'regression', { testFolders: ['src'] })).toBeUndefined();
  const seed = edit('e2e/data/cart.json', '12', '13');
  expect(refusal([seed], 'data', { suspects: [{ file: seed.path }] })).toBeUndefined();
});

test('uncommitted work is not thrown away with the fault', () => {
  const [committed, faulty, busy] = ['a\nb\nc\n', 'x\nb\nc\n', 'x\nb\nc\nmine\n'];
  const outcomes = [
    [edit('src/cart.ts', faulty, committed, committed)],
    [edit('src/cart.ts', busy, 'a\nb\nc\nmine\n', committed)],
    [edit('src/cart.ts', busy, committed, committed)],
    [edit('src/cart.ts', faulty, committed, committed), edit('src/other.ts', 'mine\n', 'a\n', 'a\n')],
    [APP, { path: 'notes.txt', before: 'mine\n' }],
    [edit('src/cart.ts', faulty, committed, committed), edit('src/new.ts', undefined, 'new\n')],
  ].map((changes) => refusal(changes, 'regression')?.includes('discards uncommitted work'));
  expect(outcomes).toEqual([undefined, undefined, true, true, true, undefined]);
});

test.each([
  ['a note at the end, while it mends a committed fault', 'a x c d e', 'a x c d e mine', 'a b c d e', true],
  ['a note beside a committed fault', 'a x c', 'a mine x c', 'a b c', true],
  ['a changed line, while it mends a committed fault', 'x b c d e', 'x b c d mine', 'a b c d e', true],
  ['a deletion, while it mends a committed fault', 'x b c d e', 'x b c e', 'a b c d e', true],
  ['a whole feature, for the fault in it', 'a b', 'a 1 2 3 4 5 6 7 8 9 10 11 b', 'a b', true],
  ['nothing, beside a note', 'a x c', 'a mine x c', 'a mine b c', false],
  ['nothing, as it rewords new lines', 'a b c', 'x a b y z c', 'p a b q c', false],
  ['nothing, as it moves a line', 'a b c d', 'mine a b c d', 'a b c d mine', false],
  ['one faulty line', 'a b c', 'a x b c mine', 'a b c mine', false],
  ['a deletion that was the fault', 'a b c', 'a c mine', 'a b c mine', false],
  ['two suspects', 'a b c d e', 'x b c d y', 'a b c d e', false, [1, 5]],
  ['the leading suspect, while it mends another line', 'a b c d e', 'x a b c d e', 'a b c d f', false, [1]],
  ['a lesser suspect, while it mends the leading one', 'a b c d x', 'mine a b c d x', 'a b c d e', true, [6, 1]],
])('an edit that takes back %s', (_, committed, before, after, isRefused, lines = []) => {
  const texts = [before, after, committed].map((words) => `${words.replaceAll(' ', '\n')}\n`);
  const suspects = lines.map((line) => ({ file: APP.path, lines: [line, line] }));
  expect(refusal([edit(APP.path, ...texts)], 'regression', { suspects })).toBe(
    isRefused ? 'It discards uncommitted work, in `src/cart.ts`.' : undefined,
  );
});

test('a test is not weakened by dropping its failing step, or through the script that runs it', () => {
  const dropped = edit(STEP.path, SPEC, SPEC.replace(/.*click.*\n/, ''));
  expect(refusal([dropped], 'unknown', { message: CLICKS })).toContain('It changes what');
  expect(refusal([dropped], 'drift')).toBeUndefined();
  const scripts = '{ "scripts": {\n  "test": "playwright test"\n} }\n';
  const edited = (to) => refusal([edit('package.json', scripts, scripts.replace('t test"', to))], 'drift');
  expect(edited('t test --ignore-snapshots"')).toContain('how the tests are run');
  expect(edited('t test",\n  "start": "node ."')).toBeUndefined();
});

test('a new spec may mock a response, and may not sleep', () => {
  const withStep = (step) =>
    refusal([APP, edit('checks/new.spec.ts', undefined, SPEC.replace('await', `${step};\n  await`))], 'regression');
  expect(withStep("await page.route('**/pay', (route) => route.fulfill({}))")).toBeUndefined();
  expect(withStep('await page.waitForTimeout(500)')).toContain('adds a sleep');
});

test('a link, and the mask of a secret, are never written', () => {
  expect(refusal([{ ...APP, isLink: true }], 'regression')).toContain('a link');
  expect(refusal([edit('src/key.ts', "'a'", "'[redacted]'")], 'regression')).toContain('stood for a secret');
});

test('a batch holds at most four causes, and coupled ones keep their order', () => {
  const causes = fc.array(fc.record({ ties: fc.uniqueArray(fc.nat(25), { maxLength: 2 }), alone: fc.nat(15) }), {
    maxLength: 20,
  });
  fc.assert(
    fc.property(causes, (given) => {
      const items = given.map(({ ties, alone }, item) => ({ item, ties: new Set(ties), alone: alone === 1 }));
      const batches = inBatches(items);
      expect(batches.flat().sort((a, b) => a - b)).toEqual([...items.keys()]);
      expect(batches.filter(({ length }) => length > MOST_AT_ONCE)).toEqual([]);
      const turnOf = ({ item }) => batches.findIndex((batch) => batch.includes(item));
      for (const one of items) {
        for (const later of items.slice(one.item + 1)) {
          if (one.alone || later.alone || [...one.ties].some((tie) => later.ties.has(tie)))
            expect(turnOf(later)).toBeGreaterThan(turnOf(one));
        }
      }
    }),
    { seed: 8 },
  );
  expect(inBatches([1, 2, 3, 4, 5].map((item) => ({ item, ties: new Set([item]) })))).toEqual([[1, 2, 3, 4], [5]]);
});

test("a test's own fixtures are found, and not the next test's", () => {
  const text = `test('a, ({ no })', { tag: '@x' }, async ({\n  page,\n  cart: basket,\n  admin }) => {});\ntest('b', () => {});\ntest('c', ({ other }) => {});`;
  expect([1, 5].map((line) => fixturesAt(text, line))).toEqual([['cart', 'admin'], []]);
});

test("a worker's account is read in the forms that agents print", () => {
  const account = { rootCause: 'It "subtracts".', fix: 'Multiply.', why: 'A product.' };
  const lines = `ROOT CAUSE: ${account.rootCause}\nFIX: ${account.fix}\nWHY: ${account.why}`;
  for (const reply of [
    `${ANSWER_FORM}\nThinking.\nfix: a first idea\n${lines}\n`,
    lines.replace(/^([A-Z ]+):/gm, '- **$1:**'),
    `Done.\n${JSON.stringify(account, null, 2)}`,
    JSON.stringify({ type: 'result', result: `Done.\n\n${lines}` }),
  ])
    expect(accountIn(reply)).toEqual(account);
  expect(accountIn(ANSWER_FORM)).toEqual({});
});
