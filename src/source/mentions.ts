import type { Unit } from '../domain/code.ts';
import type { Files } from './files.ts';
import { DEEPEST_REEXPORT, type Names } from './names.ts';

const TAKES_WHOLE_MODULE = /\b(?:import|export)\b[\w\s,]{0,60}\*|\b(?:import|require) ?\(/;
const PASSES_ON = /\bexport\s*[{*]|\bexport default \w+;?$|\brequire ?\(/m;

/** `modules` give the unit, and are known under `names` or whole. `files` may use it. */
export type Mentions = Readonly<{
  files: ReadonlySet<string>;
  modules: ReadonlySet<string>;
  names: ReadonlySet<string>;
}>;

/** Where to look for a unit's users. It follows imports backwards, and parses only the files that pass one on. */
export function mentionsOf(unit: Unit, files: Files, { filesMeaning, automaticNamesFor }: Names): Mentions {
  const { sources, outlineOf, importersOf, resolve, holding } = files;
  const found = { files: new Set(filesMeaning(unit)), modules: new Set<string>(), names: new Set<string>() };
  const seen = new Set<string>();

  /** A file's own name for something, and the names under which it exports it. */
  const withAliases = (file: string, local: string) => [
    local,
    ...[...outlineOf(file).aliases].flatMap(([name, own]) => (own === local ? name : [])),
  ];

  function follow(module: string, name: string, depth: number): void {
    if (depth > DEEPEST_REEXPORT || seen.has(`${module}\n${name}`)) return;
    seen.add(`${module}\n${name}`);
    found.modules.add(module);
    found.names.add(name);
    for (const automatic of automaticNamesFor(module, name)) {
      found.names.add(automatic);
      for (const spelling of [automatic, automatic.replace(/\B[A-Z]/g, '-$&')])
        for (const file of holding(spelling)) found.files.add(file);
    }
    for (const file of importersOf(module)) {
      const text = sources.get(file) ?? '';
      const isNamed = name === 'default' || (name !== '' && text.includes(name));
      if (isNamed || (!unit.scope && TAKES_WHOLE_MODULE.test(text))) found.files.add(file);
      if (!PASSES_ON.test(text) || !(isNamed || unit.member || found.files.has(file) || text.includes('export *')))
        continue;
      const { forwards, imports, exports, aliases } = outlineOf(file);
      if (forwards.some((source) => resolve(file, source) === module)) follow(file, name, depth + 1);
      for (const [local, { source, imported }] of imports) {
        if (resolve(file, source) !== module || !(imported === name || imported === '*' || unit.member)) continue;
        const isPassedOn = exports?.has(local) ?? true;
        for (const outer of withAliases(file, local).filter((outer) => aliases.has(outer) || isPassedOn))
          follow(file, unit.member ? name : outer, depth + 1);
      }
    }
  }

  for (const name of withAliases(unit.file, unit.name ?? '')) follow(unit.file, name, 0);
  // Any name that is asked of a stylesheet or a JSON file means all of it.
  if (!outlineOf(unit.file).parsed) follow(unit.file, 'default', 0);
  return found;
}
