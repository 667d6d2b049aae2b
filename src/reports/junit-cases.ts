// JUnit has no standard for retries. This finds the tries of one test among the ways that writers list them.

import type { Outcome } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';
import { positiveOf } from './fields.ts';
import { childrenNamed, type Element } from './xml.ts';

/** One test. `earlierTries` counts the tries before it that failed, and of which the report says no more. */
export type Case = Readonly<{ element: Element; suite: Element; earlierTries: number }>;

export const FAILURES = ['failure', 'error'];
/** Surefire's elements for the failed tries of a test that passed in the end and of one that did not. Others took them up. */
const FLAKY = ['flakyfailure', 'flakyerror'];
const RERUN = ['rerunfailure', 'rerunerror'];
export const RETRIES = [...FLAKY, ...RERUN];

const has = (element: Element, ...names: string[]): boolean =>
  element.children.some(({ name }) => names.includes(name));

export const isPytest = (root: Element): boolean =>
  root.attributes.name === 'pytest tests' || [root, ...root.children].some((each) => each.attributes.name === 'pytest');

export function casesIn(suite: Element, fromPytest: boolean): Case[] {
  const own = childrenNamed(suite, 'testcase');
  const namesakes = groupBy(own, ({ attributes: { classname, name } }) => `${classname}\0${name}`);
  const stated = positiveOf(suite.attributes.tests) ?? own.length;
  // Many runners allow two tests of one name, so namesakes are one test only where the writer is known to allow none,
  // or where its header counts them as one.
  const areTries = namesakes.size < own.length && (fromPytest || stated === namesakes.size);
  const cases = areTries
    ? [...namesakes.values()].map((tries) => joined(tries, suite, stated < own.length))
    : own.map((element) => ({ element, suite, earlierTries: 0 }));
  const nested = suite.children.filter(({ name }) => name !== 'testcase');
  return [...cases, ...nested.flatMap((child) => casesIn(child, fromPytest))];
}

/**
 * pytest lists a try that it ran again as an empty case which the header does not count, and an error in teardown as
 * a case of its own. A failure that is listed stays one, unless the suite's header counts none.
 */
function joined(tries: readonly [Element, ...Element[]], suite: Element, hasUncounted: boolean): Case {
  const last = tries.at(-1) as Element;
  const earlier = tries.slice(0, -1);
  const isForgiven = suite.attributes.failures === '0' && !positiveOf(suite.attributes.errors);
  const carried = earlier
    .flatMap(({ children }) => children)
    .filter(({ name }) => name !== 'skipped')
    .map((child) => (isForgiven && FAILURES.includes(child.name) ? { ...child, name: 'flakyfailure' } : child));
  const silent = earlier.filter((each) => !has(each, 'skipped', ...FAILURES, ...RETRIES));
  return {
    element: { ...last, children: [...carried, ...last.children] },
    suite,
    earlierTries: hasUncounted ? silent.length : 0,
  };
}

export function outcomeOf({ element, earlierTries }: Case): Outcome {
  // GoogleTest, CTest and behave have an attribute for it.
  const status = element.attributes.status?.toLowerCase() ?? '';
  if (has(element, ...FAILURES, ...RERUN) || /^(?:fail(?:ed|ure)?|error)$/.test(status)) return 'failed';
  const failedBefore = earlierTries > 0 || has(element, ...FLAKY);
  if (has(element, 'skipped') || /^(?:notrun|skipped|disabled|untested)$/.test(status))
    return failedBefore ? 'failed' : 'skipped';
  return failedBefore ? 'flaky' : 'passed';
}
