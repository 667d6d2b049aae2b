// Playwright's clients for Python and .NET say the same things in other words.
import { expect, test } from 'vitest';
import { asNodeLocator, inOtherWordings } from '../../src/evidence/wordings.ts';

const read = (message) => inOtherWordings({ headline: message.split('\n')[0], message, frames: [] });

test.each([
  ['get_by_role("button", name="Save")', `getByRole("button", name: "Save")`],
  ['get_by_test_id("row").get_by_text(re.compile(r"Paid"))', 'getByTestId("row").getByText(/Paid/)'],
  ['GetByRole(AriaRole.Button, new() { Name = "Save" })', `getByRole('button', new() { name: "Save" })`],
])('the locator %s', (locator, inNode) => {
  expect(asNodeLocator(locator)).toBe(inNode);
});

test("pytest's assertion gives its values, its locator and the project's own frames, innermost first", () => {
  const message = [
    "AssertionError: Locator expected to have text 'Paid'",
    'Actual value: Due',
    'Call log:',
    '  - waiting for get_by_test_id("state")',
    '>       check_state(page)',
    'tests/test_bill.py:9: ',
    '>       expect(state).to_have_text("Paid")',
    'tests/helpers.py:4: ',
    '.venv/lib/python3.12/site-packages/playwright/sync_api/_generated.py:88: AssertionError',
  ].join('\n');
  expect(read(message)).toMatchObject({
    locator: 'get_by_test_id("state")',
    expected: ['Paid'],
    received: ['Due'],
    sourceLine: 'expect(state).to_have_text("Paid")',
    frames: [
      { file: 'tests/helpers.py', line: 4 },
      { file: 'tests/test_bill.py', line: 9 },
    ],
  });
});

test(".NET's assertion gives its values and its frame", () => {
  const message = [
    "Microsoft.Playwright.PlaywrightException : Locator expected to have count '3'",
    "But was: '2'",
    '   at Microsoft.Playwright.Core.AssertionsBase.ExpectImplAsync() in /_/src/Playwright/Core/AssertionsBase.cs:line 90',
    '   at Bills.Lists() in C:\\work\\Bills.cs:line 21',
  ].join('\n');
  expect(read(message)).toMatchObject({
    expected: ['3'],
    received: ['2'],
    matcher: 'toHaveCount',
    frames: [{ file: 'C:/work/Bills.cs', line: 21 }],
  });
});
