// Which failures are one cause, with no base to compare with.
import { expect, test } from 'vitest';
import { APP, groupsOf, notFound, request, traceOf, triageCaptured } from '../support/captures.ts';

const LOCATORS = { a: "getByText('Open loans')", b: "getByRole('link', { name: 'Hours' })", c: "getByTestId('map')" };
const waiting = (title, rest) => ({ title, file: `tests/${title}.spec.js`, error: notFound(LOCATORS[title]), ...rest });
const groups = async (tests) => groupsOf(await triageCaptured(tests));
const throwing = (message, file) => ({
  trace: traceOf([], { pageErrors: [`${message}\n    at go (${APP}/${file}:3:1)`] }),
});

const PAGE = '- heading "Library" [level=1]\n- paragraph: Welcome\n';
const SIGN_IN = '- heading "Sign in" [level=1]\n- textbox "Email"\n- textbox "Password"\n- button "Sign in"\n';

test('tests that wait for different things on a working page are different causes', async () => {
  expect(await groups(['a', 'b', 'c'].map((title) => waiting(title, { snapshot: PAGE })))).toEqual([
    ['a'],
    ['b'],
    ['c'],
  ]);
});

test.each([
  ['a sign-in form', { snapshot: SIGN_IN }],
  ['an error page', { snapshot: '- heading "502 Bad Gateway" [level=1]\n' }],
  ['an exception', throwing('TypeError: rows is not iterable', 'list.js')],
  ['a failed request', { trace: traceOf([request('GET /api/shelves', 500)]) }],
])('tests that %s stops are one cause, and a test that it does not stop is another', async (_, capture) => {
  expect(await groups([waiting('a', capture), waiting('b', capture), waiting('c', { snapshot: PAGE })])).toEqual([
    ['a', 'b'],
    ['c'],
  ]);
});

test('one locator is one cause, in any file and however it is asked for', async () => {
  const error = notFound("getByRole('heading', { name: 'Open loans' })");
  expect(await groups([waiting('a'), waiting('b', { error }), waiting('c')])).toEqual([['a', 'b'], ['c']]);
});

test('two exceptions are two causes, even where both tests miss one element', async () => {
  const error = notFound(LOCATORS.a);
  const tests = [
    waiting('a', { error, ...throwing('TypeError: rows is not iterable', 'list.js') }),
    waiting('b', { error, ...throwing('RangeError: Invalid time value', 'dates.js') }),
  ];
  expect(await groups(tests)).toEqual([['a'], ['b']]);
});

test('failures that say nothing but "not truthy" are not joined', async () => {
  const error = 'Error: expect(received).toBeTruthy()\n\nReceived: false';
  const tests = ['a', 'b'].map((title) => waiting(title, { error, at: `tests/${title}.spec.js:4` }));
  expect(await groups(tests)).toEqual([['a'], ['b']]);
});
