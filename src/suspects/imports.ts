import type { Hunk } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import { stemOf } from '../text/paths.ts';

const IMPORT = /^\s*import (?!type )(.{1,300}) from ["'](\.[^"']+)["']/;

const bindingsIn = (lines: readonly string[]) =>
  new Map(
    lines.flatMap((line) => {
      const [, names = '', source = ''] = IMPORT.exec(line) ?? [];
      return (names.match(/\w+(?! as|\w)/g) ?? []).map((name) => [name, source] as const);
    }),
  );

/** The units that use a name which now comes from another module, while the old one still defines it. */
export function usersOfSwappedImport(hunk: Hunk, graph: CodeGraph): Unit[] | undefined {
  const [before, after] = [bindingsIn(hunk.removed), bindingsIn(hunk.added)];
  const stillDefines = (name: string, source: string) =>
    graph.units.some((unit) => unit.name === name && stemOf(unit.file) === stemOf(source));
  const swapped = [...before].filter(
    ([name, source]) =>
      after.has(name) && stemOf(after.get(name) ?? '') !== stemOf(source) && stillDefines(name, source),
  );
  if (swapped.length === 0) return undefined;
  const users = graph
    .unitsOf(hunk.file)
    .filter(({ references }) =>
      references.some(({ name, object }) => swapped.some(([local]) => local === (object ?? name))),
    );
  return users.length > 0 ? users : undefined;
}
