import fc from 'fast-check';
import { expect, test } from 'vitest';
import { weakeningIn } from '../../src/stale-tests/weakening/weakening.ts';

const TOTAL = "await expect(page.getByTestId('total')).toHaveText('12.00');";
const CLICK = "await page.getByRole('button', { name: 'Pay' }).click();";
const SPEC = `import { expect, test } from '@playwright/test';

test.describe.configure({ retries: 1, timeout: 10_000 });

test('pays', async ({ page }) => {
  await page.goto('http://localhost/cart');
  if (await page.getByText('Cookies').isVisible()) {
    await page.keyboard.press('Escape');
  }
  ${CLICK}
  ${TOTAL}
  await expect(page.getByRole('alert')).not.toBeVisible();
  await expect(page.getByText(/it's paid/)).toBeVisible();
  await cart.expectEmpty();
});

test('counts', () => {
  expect(count([1, 2])).toBe(2);
});
`;
const withoutSemicolons = (text) => text.replaceAll(';\n', '\n');

test.each([
  ["test('pays'", "test.skip('pays'", 'skips a test'],
  [CLICK, `test.fixme(true, 'later');\n${CLICK}`, 'skips a test'],
  [CLICK, `test.info().fail();\n${CLICK}`, 'expects a test to fail'],
  ["test('counts'", "test.only('counts'", 'runs only some tests'],
  [/test\('counts'[\s\S]*/, '', 'deletes a test'],
  [/test\('counts'[\s\S]*/, '/* $& */', 'deletes a test'],
  [TOTAL, '', 'removes an assertion'],
  [TOTAL, `// ${TOTAL}`, 'removes an assertion'],
  [".toHaveText('12.00')", '', 'removes an assertion'],
  ['await cart.expectEmpty();', '', 'removes an assertion'],
  ['count([1, 2])', '2', 'makes an assertion one that cannot fail'],
  ['toBe(2)', 'toBe(count([1, 2]))', 'makes an assertion one that cannot fail'],
  ["toHaveText('12.00')", "toContainText('')", 'makes an assertion one that cannot fail'],
  ["toHaveText('12.00')", "toContainText('12')", 'loosens an assertion'],
  ["toHaveText('12.00')", 'toHaveText(/\\d+/)', 'loosens an assertion'],
  ["toHaveText('12.00')", 'toBeVisible()', 'loosens an assertion'],
  ['toBe(2)', 'toBeGreaterThan(0)', 'loosens an assertion'],
  ['toBe(2)', 'toEqual(expect.any(Number))', 'loosens an assertion'],
  ['/)).toBeVisible', '/)).toBeAttached', 'loosens an assertion'],
  ['.toBe(2)', '.not.toBe(2)', 'turns an assertion around'],
  ['.not.toBeVisible', '.toBeVisible', 'turns an assertion around'],
  ['/)).toBeVisible', '/)).toBeHidden', 'turns an assertion around'],
  ['expect(count', 'expect.soft(count', 'makes an assertion soft'],
  [TOTAL, TOTAL.replace('await ', ''), 'stops awaiting an assertion'],
  [TOTAL, `try { ${TOTAL} } catch {}`, 'swallows errors'],
  ['.click()', '.click().catch(() => {})', 'swallows errors'],
  [CLICK, `if (process.env.CI) return;\n${CLICK}`, 'returns early'],
  [CLICK, `if (page) { return true; }\n${CLICK}`, 'lets a test pass without reaching an assertion'],
  [TOTAL, `if (await page.isVisible('#total')) ${TOTAL}`, 'lets a test pass without reaching an assertion'],
  [TOTAL, `if (ready)\n    ${TOTAL}`, 'lets a test pass without reaching an assertion'],
  [TOTAL, `if (ready) {\n${TOTAL}\n}`, 'lets a test pass without reaching an assertion'],
  ['expect(count', 'false && expect(count', 'lets a test pass without reaching an assertion'],
  ['.click()', '.click({ force: true })', 'forces an action'],
  [CLICK, `await page.route('**/pay', (route) => route.fulfill({}));\n${CLICK}`, "fakes the app's response"],
  [CLICK, `await page.waitForTimeout(500);\n${CLICK}`, 'adds a sleep'],
  [CLICK, `await new Promise((done) => setTimeout(done, 9));\n${CLICK}`, 'adds a sleep'],
  [CLICK, `test.slow();\n${CLICK}`, 'raises a timeout'],
  [CLICK, `test.setTimeout(5000);\n${CLICK}`, 'raises a timeout'],
  ['10_000', '60 * 1000', 'raises a timeout'],
  ['10_000', '0', 'raises a timeout'],
  ['retries: 1', 'retries: process.env.CI ? 3 : 0', 'raises the retries'],
  ['retries: 1', 'retries: 1, testMatch: /cart/', 'leaves tests or snapshots out'],
  ['retries: 1', 'retries: 1, grepInvert: /pays/', 'leaves tests or snapshots out'],

  ["'12.00'", "'13.00'", undefined],
  ["'Pay'", "'Skip, or test.skip() and catch a sleep(1)'", undefined],
  ["getByRole('button', { name: 'Pay' })", "getByTestId('pay')", undefined],
  ["/it's paid/", '/all done/', undefined],
  ['toBe(2)', 'toEqual(3)', undefined],
  ['.not.toBeVisible', '.toBeHidden', undefined],
  ['/)).toBeVisible()', "/)).toHaveText('Paid')", undefined],
  [CLICK, `${CLICK}\n  await page.getByText('Confirm').click();`, undefined],
  [CLICK, `${CLICK}\n  if (wide) await page.getByText('More').click();`, undefined],
  [TOTAL, `${TOTAL}\n  await expect(page).not.toHaveURL('/error');`, undefined],
  [TOTAL, "await expect(\n    page.getByTestId('total'),\n  )\n    .toHaveText('12.00');", undefined],
  [TOTAL, `// Do not skip: test.skip() hides it.\n  ${TOTAL}`, undefined],
  ['10_000', '5_000', undefined],
])('%s to %j: %s', (from, to, reason) => {
  const edited = SPEC.replace(from, to);
  expect(edited).not.toBe(SPEC);
  expect(weakeningIn(SPEC, edited)).toBe(reason);
  expect(weakeningIn(withoutSemicolons(SPEC), withoutSemicolons(edited))).toBe(reason);
  expect(weakeningIn(SPEC.replaceAll('\n', '\r\n'), edited.replaceAll('\n', '\r\n'))).toBe(reason);
});

test.each([
  ['toBeGreaterThan(5)', 'toBeGreaterThan(0)'],
  ['toBeLessThanOrEqual(1_000)', 'toBeLessThanOrEqual(9_000)'],
  ['not.toBeGreaterThan(5)', 'not.toBeGreaterThan(9)'],
  ['toBeCloseTo(price)', 'toBeCloseTo(price, 0)'],
  ['toMatchObject({ paid: true })', 'toMatchObject({})'],
])('%s is stricter than %s', (strict, loose) => {
  const [before, after] = [strict, loose].map((matcher) => SPEC.replace('toBe(2)', matcher));
  expect(weakeningIn(before, after)).toMatch(/loosens|cannot fail/);
  expect(weakeningIn(after, before)).toBeUndefined();
});

test('files that come and go', () => {
  expect(weakeningIn(SPEC, undefined)).toBe('deletes a test');
  expect(weakeningIn("export const NAME = 'Pay';\n", undefined)).toBeUndefined();
  expect(weakeningIn(undefined, "test('adds', () => expect(add(1, 1)).toBe(2));")).toBeUndefined();
  expect(weakeningIn(undefined, 'export const rest = (page) => page.waitForTimeout(99);')).toBe('adds a sleep');
});

test('no text is weaker than itself, and no wording of a label weakens a test', () => {
  const pieces = fc.array(fc.constantFrom(...SPEC.split(/\b/), '`', '/*', '}', '('), { maxLength: 80 });
  fc.assert(
    fc.property(pieces, (parts) => {
      const text = parts.join('');
      expect(weakeningIn(text, text)).toBeUndefined();
      expect(
        weakeningIn(
          SPEC,
          SPEC.replace("'Pay'", () => JSON.stringify(text)),
        ),
      ).toBeUndefined();
    }),
    { seed: 8 },
  );
});
