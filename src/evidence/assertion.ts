// What kind of assertion failed, where "expected this, got that" would misstate it.
import type { Symptom } from '../domain/failure.ts';

const MATCHER = /\bexpect(?:\.\w+)?\(\w+\)\.(?:resolves\.|rejects\.)?(not\.)?(to\w+)\(/;
/** Jest's, pytest's, Chai's, Node's, NUnit's and xUnit's words when the author gave none. */
const STOCK_HEADLINE =
  /\bexpect(?:\.\w+)?\(received\)|^(?:AssertionError: )?(?:assert|expected) |evaluated to a falsy value|while waiting on the predicate|^\s*(?:Assert\.\w+|Expected: )/;
const EMPTY_VALUE = /^(?:not )?(?:[<>]=? )?(?:-?[01]|true|false|null|undefined|none|nan|\[\]|\{\}|)$/i;

const labelled = (message: string, label: string) =>
  new RegExp(`^\\s*${label}: +(.*)`, 'm').exec(message)?.[1]?.replace(/^"(.*)"$/, '$1');
const listOf = (value: string | undefined) => (value === undefined ? [] : [value]);

/** These matchers print several values on each side, of which one pair is what was compared. */
function valuesOf(check: string, message: string): Partial<Symptom> {
  const pair = (label: string) => ({
    expected: listOf(labelled(message, `Expected${label}`)),
    received: listOf(labelled(message, `Received${label}`)),
  });
  if (check === 'toHaveLength') return pair(' length');
  if (check === 'toBeCloseTo') return pair('');
  if (check !== 'toHaveProperty' || message.includes('\n- Expected')) return {};
  const isMissing = labelled(message, 'Received path') !== undefined || !labelled(message, 'Expected value');
  return isMissing ? { expected: pair(' path').expected, received: [] } : pair(' value');
}

export function assertionIn({ message }: Symptom): Partial<Symptom> {
  const [, not, check] = MATCHER.exec(message.slice(0, 2000)) ?? [];
  return check ? { check, ...(not ? { negated: true } : {}), ...valuesOf(check, message) } : {};
}

/** Two failures with such a message, as of `toBeTruthy`, have nothing in common but the matcher. */
export const saysNothing = ({ headline, locator, call, status, expected, received }: Symptom): boolean =>
  !locator &&
  !call &&
  !status &&
  STOCK_HEADLINE.test(headline) &&
  [...expected, ...received].every((value) => EMPTY_VALUE.test(value));
