import type { Reference, Unit } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { stemOf } from '../text/paths.ts';
import type { Outline } from './outline.ts';

// A name with more definitions than this says nothing about which one is meant.
const MOST_NAMESAKES = 3;
const DEEPEST_REEXPORT = 5;
const BUILT_IN_MEMBER =
  /^(get|set|has|add|delete|map|filter|find|push|then|catch|json|send|status|length|name|id|value|type|data|click|fill|page|locator|first|join|keys|sort|slice|append|items)$/;

const isNamed = ({ name, kind }: Unit) => name && kind !== 'test';

type Context = Readonly<{
  outlines: ReadonlyMap<string, Outline>;
  resolveModule(from: string, source: string): string | undefined;
  roleOf(file: string): FileRole;
}>;

/** Ties a name in a unit to the units that it can mean. */
export function nameResolver({
  outlines,
  resolveModule,
  roleOf,
}: Context): (from: Unit, reference: Reference) => Unit[] {
  const named = groupBy(
    [...outlines.values()].flatMap(({ units }) => units.filter(isNamed)),
    ({ name }) => name,
  );
  const namedIn = memoize((file: string) =>
    groupBy(outlines.get(file)?.units.filter(isNamed) ?? [], ({ name }) => name),
  );
  const own = (file: string, name: string) => namedIn(file).get(name) ?? [];

  function exported(file: string | undefined, name: string, depth = 0): Unit[] {
    const outline = outlines.get(file ?? '');
    if (!file || !outline || depth > DEEPEST_REEXPORT) return [];
    if (name === '*') return outline.units.filter(({ scope, kind }) => !scope && kind !== 'route');
    const local = outline.aliases.get(name) ?? name;
    const defined = own(file, local);
    if (defined.length > 0) return defined;
    const passedOn = outline.imports.get(local);
    if (passedOn) return exported(resolveModule(file, passedOn.source), passedOn.imported, depth + 1);
    const forwarded = outline.forwards.flatMap((source) => exported(resolveModule(file, source), name, depth + 1));
    return forwarded.length > 0 || outline.parsed ? forwarded : own(file, 'default');
  }

  /** With no import to follow: units of that name on the same side of the test/app line, and in the same language. */
  function namesakes(from: Unit, { name, object }: Reference): Unit[] {
    const anywhere = named.get(name);
    if (!anywhere) return [];
    const inTest = roleOf(from.file) === 'test';
    const parsed = outlines.get(from.file)?.parsed;
    const all = anywhere.filter(
      (unit) =>
        (roleOf(unit.file) === 'test') === inTest &&
        outlines.get(unit.file)?.parsed === parsed &&
        unit.kind !== 'route' &&
        (!parsed || unit.member || (unit.scope && !inTest)),
    );
    const receiver = object?.toLowerCase().replace(/(page|service|repo|store|api)$/, '');
    const ofReceiver = receiver
      ? all.filter((unit) => stemOf(unit.file).toLowerCase().replace(/[-_]/g, '').includes(receiver.replace(/_/g, '')))
      : [];
    if (ofReceiver.length > 0 && ofReceiver.length <= MOST_NAMESAKES) return ofReceiver;
    return all.length <= MOST_NAMESAKES && !(object && BUILT_IN_MEMBER.test(name)) ? all : [];
  }

  function bareName(from: Unit, reference: Reference): Unit[] {
    const { name, line } = reference;
    const local = own(from.file, name).filter(
      ({ member, scope }) => !member && (!scope || (scope[0] <= line && line <= scope[1])),
    );
    if (local.length > 0) return local;
    const outline = outlines.get(from.file);
    const imported = outline?.imports.get(name);
    if (imported) return exported(resolveModule(from.file, imported.source), imported.imported);
    // A test's fixtures arrive as parameters.
    const isFixture = roleOf(from.file) === 'test' && from.start === line;
    return !outline?.parsed || isFixture ? namesakes(from, reference) : [];
  }

  return (from, reference) => {
    const { name, object, line } = reference;
    if (object === undefined) return bareName(from, reference);
    if (object === 'this' || object === 'self')
      return own(from.file, name).length > 0 ? own(from.file, name) : namesakes(from, reference);
    const imported = outlines.get(from.file)?.imports.get(object);
    const file = imported && resolveModule(from.file, imported.source);
    if (imported && !file) return [];
    const member = file ? exported(file, name) : [];
    if (member.length > 0) return member;
    const holders = bareName(from, { name: object, line });
    const inside = holders.flatMap((holder) => own(holder.file, name).filter((unit) => unit.member));
    return inside.length > 0 ? inside : [...holders, ...namesakes(from, reference)];
  };
}
