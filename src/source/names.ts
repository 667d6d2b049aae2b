import type { Reference, Unit } from '../domain/code.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { autoImports } from './auto-imports.ts';
import type { Files } from './files.ts';
import { namesakeFinder } from './namesakes.ts';

export const DEEPEST_REEXPORT = 5;

const isNamed = ({ name, kind }: Unit) => name && kind !== 'test';

/** Ties a name in a unit to the units that it can mean. */
export function nameResolver(files: Files) {
  const { sources, outlineOf, resolve, roleOf } = files;
  const [namesakes, automatic] = [namesakeFinder(files), autoImports(files)];
  const namedIn = memoize((file: string) => groupBy(outlineOf(file).units.filter(isNamed), ({ name }) => name));
  const own = (file: string, name: string) => namedIn(file).get(name) ?? [];
  /** Spares parsing all that a barrel passes on. */
  const mayExport = (file = '', name: string) => [name, 'export *'].some((text) => sources.get(file)?.includes(text));

  function exported(file: string | undefined, name: string, depth = 0): Unit[] {
    if (!file || depth > DEEPEST_REEXPORT) return [];
    const outline = outlineOf(file);
    if (name === '*') return outline.units.filter(({ scope, kind }) => !scope && kind !== 'route');
    const local = outline.aliases.get(name) ?? name;
    const defined = own(file, local);
    if (defined.length > 0) return defined;
    const passedOn = outline.imports.get(local);
    if (passedOn) return exported(resolve(file, passedOn.source), passedOn.imported, depth + 1);
    const forwarded = outline.forwards
      .map((source) => resolve(file, source))
      .flatMap((target) => (mayExport(target, name) ? exported(target, name, depth + 1) : []));
    return forwarded.length > 0 || outline.parsed ? forwarded : own(file, 'default');
  }

  function bareName(from: Unit, reference: Reference): Unit[] {
    const { name, line } = reference;
    const local = own(from.file, name).filter(
      ({ member, scope }) => !member && (!scope || (scope[0] <= line && line <= scope[1])),
    );
    if (local.length > 0) return local;
    const outline = outlineOf(from.file);
    const imported = outline.imports.get(name);
    if (imported) return exported(resolve(from.file, imported.source), imported.imported);
    // A test's fixtures arrive as parameters.
    const isFixture = roleOf(from.file) === 'test' && from.start === line;
    if (!outline.parsed || isFixture) return namesakes.of(from, reference);
    return automatic
      .sourcesOf(from.file, name)
      .flatMap(({ file, imported }) =>
        outlineOf(file).exports?.has(imported) === false ? [] : exported(file, imported),
      )
      .filter(({ scope }) => !scope);
  }

  function meaningsOf(from: Unit, reference: Reference): Unit[] {
    const { name, object, line } = reference;
    if (object === undefined) return bareName(from, reference);
    if (object === 'this' || object === 'self')
      return own(from.file, name).length > 0 ? own(from.file, name) : namesakes.of(from, reference);
    const imported = outlineOf(from.file).imports.get(object);
    const file = imported && resolve(from.file, imported.source);
    if (imported && !file) return [];
    const member = exported(file, name);
    if (member.length > 0) return member;
    const holders = bareName(from, { name: object, line });
    const inside = holders.flatMap((holder) => own(holder.file, name).filter((unit) => unit.member));
    return inside.length > 0 ? inside : [...holders, ...namesakes.of(from, reference)];
  }

  return { meaningsOf, exported, filesMeaning: namesakes.filesMeaning, automaticNamesFor: automatic.namesFor };
}

export type Names = ReturnType<typeof nameResolver>;
