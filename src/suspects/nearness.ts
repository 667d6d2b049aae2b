// Could the test have run a hunk? The answer is a level, and never "no".
import type { CodeGraph } from '../domain/code.ts';
import { type Finding, factsOf } from '../domain/failure.ts';
import type { Place } from '../domain/run.ts';
import {
  AMBIENT,
  closureOf,
  isTooling,
  type Reach,
  type Reached,
  sharedReachOf,
  sharesHomeWith,
} from '../reach/walk.ts';
import { memoizeWeakly } from '../text/collections.ts';
import { pathOf } from '../text/urls.ts';
import { type Edit, liesAt } from './edits.ts';
import { pageBroke } from './terms.ts';

/**
 * `failing`: it makes the element that failed, or answers the request that did. `path`: the test's last steps lead to
 * it. `shared`: earlier steps do, or every test runs it. `unknown`: no way to it was found. `apart`: it is in a script
 * or an example.
 */
export type Level = 'failing' | 'path' | 'shared' | 'unknown' | 'apart';
export type Nearness = Reached & Readonly<{ level: Level }>;

const ON_PATH = 0.6;

const sharedReachOfEdit = memoizeWeakly((graph: CodeGraph) =>
  memoizeWeakly((edit: Edit) => edit.users().flatMap((unit) => sharedReachOf(unit, graph) ?? [])),
);

/** `sites` are the places that write the element that failed, and the control that the test used last. */
export function nearnessTo(finding: Finding, reach: Reach, sites: readonly Place[], graph: CodeGraph) {
  const isAtHome = sharesHomeWith(reach, graph);
  const refused = factsOf(finding, 'request').filter(({ age, failure }) => age <= 1 && !failure);
  const handlers = refused.flatMap(({ method, url }) => graph.serving(method, pathOf(url)));
  const behind = closureOf(handlers, graph);
  // A page can cause a refusal by what it sends, but hardly a crash, and not the answer to the test's own request.
  const isServersAlone =
    finding.outage !== undefined ||
    (handlers.length > 0 && refused.some(({ status, direct }) => status >= 500 || status === 0 || direct));

  return memoizeWeakly((edit: Edit): Nearness => {
    const units = edit.users();
    // No call leads to tests and data, so where they lie says nothing.
    const isLoose = /^(test|data)$/.test(edit.role);
    const isHome = isLoose || isAtHome(edit.hunk.file);
    const shared =
      isHome && edit.role !== 'test' ? (edit.role === 'config' ? [AMBIENT] : sharedReachOfEdit(graph)(edit)) : [];
    const [best] = [...units.flatMap((unit) => reach.get(unit) ?? []), ...shared].sort((a, b) => b.weight - a.weight);
    if (!best) return { weight: 0, level: isTooling(edit.hunk.file) && !isLoose ? 'apart' : 'unknown' };
    if (units.some((unit) => behind.has(unit))) return { ...best, level: 'failing' };
    if (best.weight < ON_PATH || isServersAlone) return { ...best, level: 'shared' };
    return { ...best, level: !pageBroke(finding) && liesAt(edit, sites) ? 'failing' : 'path' };
  });
}
