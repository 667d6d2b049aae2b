import { expect, test } from 'vitest';
import { intentOf } from '../../src/verdicts/intent.ts';

const intent = (message, from, to, kept = false) =>
  intentOf({ commit: { message }, links: [{ kind: 'value-replaced', replaced: { from, to, kept } }] }, '');

test.each([
  ['Say "Log in" on the button', 'Sign in', 'Log in', 'stated'],
  ['Reword the empty state', 'Nothing here', 'No notes yet', 'stated'],
  ['Remove the print button', 'Print', undefined, 'stated'],
  ['Polish the header', 'Sign in', 'Log in', 'apparent'],
  ['Refactor the header', 'user-menu', 'account-menu', 'apparent'],
  ['Refactor the header', 'Sign in', 'Sign out', undefined],
  ['Reword the button', 'Continue', 'Contniue', undefined],
  ['Polish the header', 'Print', undefined, undefined],
  ['Tune the list', '20', '2', undefined],
])('"%s", %s to %s: %s', (message, from, to, expected) => {
  expect(intent(message, from, to)).toBe(expected);
});

test('text that is still defined elsewhere was mixed up, not reworded', () => {
  expect(intent('Move the strings into a table', 'Save', 'Saved changes', true)).toBeUndefined();
});
