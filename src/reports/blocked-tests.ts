// Tells which unfinished tests were waiting for a Playwright project that failed.

import type { Test } from '../domain/run.ts';
import { groupBy } from '../text/collections.ts';
import type { Blocked } from './runner-result.ts';

export type Dependencies = ReadonlyMap<string, readonly string[]>;

export type Setting = Readonly<{
  dependencies?: Dependencies;
  /** Something else may have ended the run early, so no dependency is inferred. */
  mayHaveStopped?: boolean;
}>;

export function blockedTests(
  tests: readonly Test[],
  unstarted: readonly Test[],
  { dependencies, mayHaveStopped }: Setting = {},
): Blocked[] {
  if (unstarted.length === 0) return [];
  const projectsOf = (some: readonly Test[]) => new Set(some.map(({ project }) => project));
  const failed = projectsOf(tests.filter(({ outcome }) => outcome === 'failed'));
  const ran = projectsOf(tests.filter(({ outcome }) => outcome !== 'skipped'));
  const waiting = groupBy(unstarted, ({ project }) => project);
  const [onlyFailed] = failed.size === 1 && !mayHaveStopped ? failed : [];

  return [...waiting].flatMap(([project, { length }]): Blocked[] => {
    if (ran.has(project)) return [];
    const needed = new Set(dependencies?.get(project));
    for (const name of needed) for (const further of dependencies?.get(name) ?? []) needed.add(further);
    const known = [...needed].find((name) => failed.has(name));
    if (known !== undefined) return [{ project: known, tests: length, inferred: false }];
    const isFullyKnown = [project, ...needed].every((name) => dependencies?.has(name));
    // A project whose own tests were cut short was stopped by something, and is no finished setup.
    return isFullyKnown || !onlyFailed || waiting.has(onlyFailed)
      ? []
      : [{ project: onlyFailed, tests: length, inferred: true }];
  });
}
