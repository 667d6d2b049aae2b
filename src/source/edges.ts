import type { Edge, Reference, Unit } from '../domain/code.ts';
import type { Place } from '../domain/run.ts';
import { groupBy, memoize, once } from '../text/collections.ts';
import { baseName, stemOf } from '../text/paths.ts';
import { stringsOf } from '../text/phrases.ts';
import type { Files } from './files.ts';
import { mentionsOf } from './mentions.ts';
import { nameResolver } from './names.ts';
import { isScript } from './outline-file.ts';
import { router } from './routes.ts';

const MOST_FILES_PER_NAME = 2;
/** What more files than this use is shared by all of the app, and the rest of its users would add nothing. */
const MOST_USING_FILES = 200;
const LINK = /\b(href|to)=/;

/** `router.get` registers a route at start-up. A request runs only its handlers and the router's middleware. */
const referencesOf = ({ references, route, start }: Unit): Reference[] =>
  references.map((reference) =>
    route && reference.object && reference.name === route.method?.toLowerCase() && reference.line === start
      ? { name: reference.object, line: reference.line }
      : reference,
  );

/** A value is also what its constructor and the file's loose statements make of it, and a component is all of its script. */
function shapes(other: Unit, unit: Unit): boolean {
  const isDefault = unit.name === 'default';
  if (unit.kind !== 'value' && !isDefault) return false;
  if (other.kind === 'statement')
    return (
      !other.route && ((isDefault && unit.start === 1) || other.references.some(({ object }) => object === unit.name))
    );
  const isPart = other.name === 'constructor' || other.name === 'render' || (isDefault && other.kind !== 'route');
  return isPart && other.start >= unit.start && other.end <= unit.end;
}

/** Who uses whom, in both directions. `first` are the files to look in when not all can be. */
export function edgesIn(files: Files, first: ReadonlySet<string>) {
  const { sources, outlineOf, linesOf, roleOf, importersOf, holding, resolve } = files;
  const names = nameResolver(files);
  const unitsOf = (file: string) => outlineOf(file).units;
  const ownersOf = memoize((file: string) => {
    const owners = new Array<Unit | undefined>(linesOf(file).length + 1);
    for (const unit of unitsOf(file)) owners.fill(unit, unit.start, unit.end + 1);
    return owners;
  });
  const unitAt = ({ file, line }: Place) => ownersOf(file)[line];

  /** What runs because a file is loaded or rendered. */
  const entriesOf = (file: string) =>
    unitsOf(file).filter(({ kind, name, scope }) => !scope && (kind === 'statement' || name === 'default'));

  const uses = memoize((unit: Unit): Edge[] => [
    ...referencesOf(unit).flatMap((reference) =>
      names.meaningsOf(unit, reference).map((to): Edge => ({ to, line: reference.line, kind: 'uses' })),
    ),
    ...unitsOf(unit.file)
      .filter((other) => shapes(other, unit))
      .map((to): Edge => ({ to, line: unit.start, kind: 'uses' })),
  ]);
  const routes = once(() => router(files, names.exported, (unit) => uses(unit).map(({ to }) => to)));

  // Templates, page scripts and data files are not imported. Code names them in a string.
  const byStem = groupBy(sources.keys(), stemOf);
  const isLoose = (file: string) =>
    roleOf(file) !== 'test' && (isScript(file) || roleOf(file) !== 'code') && importersOf(file).length === 0;
  const filesNamed = memoize((text: string) => {
    const hasExtension = baseName(text).includes('.');
    if (!/^[\w./-]{3,}$/.test(text) || (!hasExtension && text.startsWith('/'))) return [];
    const ending = hasExtension ? text.replace(/^[./]+/, '') : '';
    const matching = (byStem.get(stemOf(text)) ?? []).filter((file) => file.endsWith(ending) && isLoose(file));
    return matching.length <= MOST_FILES_PER_NAME ? matching : [];
  });

  const holdsCode = (file: string) => /^(code|template)$/.test(roleOf(file));
  const stringsIn = memoize((unit: Unit) =>
    (holdsCode(unit.file) ? linesOf(unit.file).slice(unit.start - 1, unit.end) : []).flatMap((source, index) => {
      const line = unit.start + index;
      if (unitAt({ file: unit.file, line }) !== unit || (unit.route && /^\s*@/.test(source))) return [];
      return stringsOf(source).map((text) => ({ text, line, source }));
    }),
  );

  function requestedBy(unit: Unit, { text, line, source }: ReturnType<typeof stringsIn>[number]): readonly Unit[] {
    if (!/^\*?\/[\w*]/.test(text) || LINK.test(source) || (unit.route && line <= unit.start + 1)) return [];
    const path = text.replace(/^\*|(?<=\w)\*.*/g, '');
    if (/navigate|redirect|location|router\.|goto/i.test(source)) return routes().find('GET', path, 'page').units;
    return routes().find(/\b(get|post|put|patch|delete)\b/i.exec(source)?.[1]?.toUpperCase(), path, 'data').units;
  }

  const edgesFrom = memoize((unit: Unit) =>
    [
      ...uses(unit),
      ...stringsIn(unit).flatMap((string): Edge[] => [
        ...filesNamed(string.text)
          .flatMap(entriesOf)
          .map((to): Edge => ({ to, line: string.line, kind: 'names-file' })),
        ...requestedBy(unit, string).map((to): Edge => ({ to, line: string.line, kind: 'url' })),
      ]),
    ].filter(({ to }) => to !== unit),
  );

  const unitsIn = (candidates: Iterable<string>) =>
    [...new Set(candidates)]
      .sort()
      .sort((a, b) => Number(first.has(b)) - Number(first.has(a)))
      .slice(0, MOST_USING_FILES)
      .sort()
      .flatMap(unitsOf);
  const spelling = (text: string) =>
    holding(text).filter((file) => holdsCode(file) && sources.get(file)?.includes(text));
  const namingFile = memoize((file: string) =>
    unitsIn(
      (isLoose(file) ? spelling(stemOf(file)) : []).filter((other) =>
        linesOf(other).some(
          (line) => line.includes(stemOf(file)) && stringsOf(line).some((text) => filesNamed(text).includes(file)),
        ),
      ),
    ).filter((unit) => stringsIn(unit).some(({ text }) => filesNamed(text).includes(file))),
  );

  // Only the references that can mean the unit are resolved. The others would have their files parsed in turn.
  function usersOf(unit: Unit): Unit[] {
    const mentions = mentionsOf(unit, files, names);
    const mayMean = (file: string, name: string | undefined) => {
      const source = outlineOf(file).imports.get(name ?? '')?.source;
      return (
        mentions.names.has(name ?? '') || (source !== undefined && mentions.modules.has(resolve(file, source) ?? ''))
      );
    };
    const byName = unitsIn([unit.file, ...mentions.files]).filter(
      (from) =>
        (from.file === unit.file && shapes(unit, from)) ||
        referencesOf(from).some(
          (reference) =>
            (mayMean(from.file, reference.name) || (reference.object && mayMean(from.file, reference.object))) &&
            names.meaningsOf(from, reference).includes(unit),
        ),
    );
    const byString = entriesOf(unit.file).includes(unit) ? namingFile(unit.file) : [];
    return [...new Set([...byName, ...byString])].filter((from) => from !== unit);
  }

  function requestersOf(unit: Unit): Unit[] {
    const segments = routes()
      .namesOf(unit)
      ?.map((segment) => `/${segment}`);
    if (!segments) return [];
    const isAddress = (text: string) => /^\*?\/[\w*]/.test(text) && segments.every((segment) => text.includes(segment));
    const candidates = holding(segments.join()).filter(
      (file) =>
        holdsCode(file) &&
        /["'`}]\/[\w$]/.test(sources.get(file) ?? '') &&
        segments.every((segment) => sources.get(file)?.includes(segment)),
    );
    return unitsIn(candidates).filter(
      (from) =>
        from !== unit &&
        stringsIn(from).some((string) => isAddress(string.text) && requestedBy(from, string).includes(unit)),
    );
  }

  return {
    unitsOf,
    unitAt,
    entriesOf,
    routes,
    edgesFrom,
    usersOf: memoize(usersOf),
    requestersOf: memoize(requestersOf),
  };
}
