import type { CodeGraph, Edge, Unit } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import type { Place } from '../domain/run.ts';
import { groupBy, memoize } from '../text/collections.ts';
import { baseName, fileFinder, stemOf } from '../text/paths.ts';
import { stringsOf } from '../text/phrases.ts';
import { flawsIn } from './flaws.ts';
import { keyIndex } from './keys.ts';
import { moduleResolver } from './modules.ts';
import { nameResolver } from './names.ts';
import { outlineFile } from './outline-file.ts';
import { router } from './routes.ts';
import { services } from './services.ts';
import { textIndex } from './text-index.ts';

const MOST_FILES_PER_NAME = 2;
const LINK = /\b(href|to)=/;

export function buildGraph(sources: ReadonlyMap<string, string>, roleOf: (file: string) => FileRole): CodeGraph {
  const lines = new Map([...sources].map(([file, text]) => [file, text.split(/\r?\n/)]));
  const linesOf = (file: string) => lines.get(file) ?? [];
  const outlines = new Map(
    [...sources].map(([file, text]) => [file, outlineFile(file, roleOf(file), text, linesOf(file))]),
  );
  const unitsOf = (file: string) => outlines.get(file)?.units ?? [];
  const units = [...outlines.values()].flatMap((outline) => outline.units);
  const resolveModule = moduleResolver(sources);
  const resolveName = nameResolver({ outlines, resolveModule, roleOf });
  const fileFor = fileFinder([...sources.keys()]);

  const ownersOf = memoize((file: string) => {
    const owners = new Array<Unit | undefined>(linesOf(file).length + 1);
    for (const unit of unitsOf(file)) owners.fill(unit, unit.start, unit.end + 1);
    return owners;
  });
  const unitAt = ({ file, line }: Place) => ownersOf(file)[line];

  /** What runs because a file is loaded or rendered. */
  const entriesOf = (file: string) =>
    unitsOf(file).filter(({ kind, name, scope }) => !scope && (kind === 'statement' || name === 'default'));

  const uses = memoize((unit: Unit): Edge[] => {
    // `router.get` registers a route at start-up. A request runs only its handlers and the router's middleware.
    const references = unit.references.map((reference) =>
      unit.route &&
      reference.object &&
      reference.name === unit.route.method?.toLowerCase() &&
      reference.line === unit.start
        ? { name: reference.object, line: reference.line }
        : reference,
    );
    const named = references.flatMap((reference) =>
      resolveName(unit, reference).map((to): Edge => ({ to, line: reference.line, kind: 'uses' })),
    );
    if (unit.kind !== 'value' && unit.name !== 'default') return named;
    // A value is also what its constructor and the file's loose statements make of it, and a component is all of its script.
    const shapes = (other: Unit) =>
      other.kind === 'statement'
        ? !other.route &&
          (unit.start === 1 && unit.name === 'default'
            ? true
            : other.references.some(({ object }) => object === unit.name))
        : (other.name === 'constructor' ||
            other.name === 'render' ||
            (unit.name === 'default' && other.kind !== 'route')) &&
          other.start >= unit.start &&
          other.end <= unit.end;
    return [
      ...named,
      ...unitsOf(unit.file)
        .filter(shapes)
        .map((to): Edge => ({ to, line: unit.start, kind: 'uses' })),
    ];
  });

  const route = router(units, (unit) => uses(unit).map(({ to }) => to));
  const serving: CodeGraph['serving'] = (method, path, as) => {
    const file = /\.\w{2,6}$/.test(path) ? fileFor(path) : undefined;
    return file ? entriesOf(file) : route(method, path, as);
  };

  // Templates, page scripts and data files are not imported. Code names them in a string.
  const imported = new Set(
    [...outlines].flatMap(([file, { imports }]) =>
      [...imports.values()].map(({ source }) => resolveModule(file, source)),
    ),
  );
  const loose = [...sources.keys()].filter(
    (file) => !imported.has(file) && roleOf(file) !== 'test' && (outlines.get(file)?.parsed || roleOf(file) !== 'code'),
  );
  const looseByStem = groupBy(loose, stemOf);
  function filesNamed(text: string): string[] {
    const files = /^[\w./-]{3,}$/.test(text) ? (looseByStem.get(stemOf(text)) ?? []) : [];
    const matching = baseName(text).includes('.')
      ? files.filter((file) => file.endsWith(text.replace(/^[./]+/, '')))
      : text.startsWith('/')
        ? []
        : files;
    return matching.length <= MOST_FILES_PER_NAME ? matching : [];
  }

  function edgesInStrings(unit: Unit): Edge[] {
    const edges: Edge[] = [];
    if (!/^(code|template)$/.test(roleOf(unit.file))) return edges;
    for (let line = unit.start; line <= unit.end; line++) {
      const source = linesOf(unit.file)[line - 1] ?? '';
      if (unitAt({ file: unit.file, line }) !== unit || (unit.route && /^\s*@/.test(source))) continue;
      for (const text of stringsOf(source)) {
        for (const to of filesNamed(text).flatMap(entriesOf)) edges.push({ to, line, kind: 'names-file' });
        if (!/^\*?\/[\w*]/.test(text) || LINK.test(source) || (unit.route && line <= unit.start + 1)) continue;
        const method = /\b(get|post|put|patch|delete)\b/i.exec(source)?.[1]?.toUpperCase();
        const navigates = /navigate|redirect|location|router\.|goto/i.test(source);
        for (const to of route(
          navigates ? 'GET' : method,
          text.replace(/^\*|(?<=\w)\*.*/g, ''),
          navigates ? 'page' : 'data',
        ))
          edges.push({ to, line, kind: 'url' });
      }
    }
    return edges;
  }

  const edgesFrom = memoize((unit: Unit) => [...uses(unit), ...edgesInStrings(unit)].filter(({ to }) => to !== unit));
  const inbound = groupBy(
    units.flatMap((from) => edgesFrom(from).map((edge) => ({ from, ...edge }))),
    ({ to }) => to,
  );
  const sourcesOf = (unit: Unit, byUrl: boolean) => [
    ...new Set(
      inbound
        .get(unit)
        ?.filter(({ kind }) => (kind === 'url') === byUrl)
        .map(({ from }) => from),
    ),
  ];
  const requestersOf = (unit: Unit) => sourcesOf(unit, true);
  const appLines = new Map([...lines].filter(([file]) => roleOf(file) !== 'test'));
  const index = textIndex(appLines);

  return {
    units,
    roleOf,
    linesOf,
    unitsOf,
    unitAt,
    edgesFrom,
    usersOf: memoize((unit) => sourcesOf(unit, false)),
    requestersOf,
    ...services({ units, edgesFrom, linesOf, requestersOf, serving }),
    serving,
    fileFor,
    ...keyIndex(appLines, roleOf),
    flaws: () => flawsIn(outlines, resolveModule),
    placesOf: memoize(index.placesOf),
    occurrencesOf: memoize(index.occurrencesOf),
  };
}
