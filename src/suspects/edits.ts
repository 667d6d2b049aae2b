import type { Hunk } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import type { Place } from '../domain/run.ts';
import { groupBy, memoize, surplus } from '../text/collections.ts';
import { stemOf } from '../text/paths.ts';
import { phrasesOf } from '../text/phrases.ts';
import { containsWords, normalise, wordsOf } from '../text/words.ts';
import { comparer, type Difference, type Line, type Sides, sidesOf } from './edit-kind.ts';
import { piecesOf } from './pieces.ts';

const MOST_LINES_READ = 400;
const KEY = /["'`]([a-z]\w*(?:\.\w+)+)["'`]|\bt\(["'](\w+)["']|\b([A-Z][A-Z_]+(?:\.\w+)*|[a-z]\w+(?:\.\w+)+)\b(?!\()/g;
const LOCK_FILE = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
/** A package beside its version, as `package.json` and the lock files write it. */
const PACKAGE =
  /^\s*"(?!version"|node")([@\w./-]+)": "[~^]?\d|^\s*["'/]?(@?[\w./-]+)@(?:npm:)?\d|\/((?:@[\w.-]+\/)?[\w.-]+)\/-\//;
const IMPORT = /^\s*import (?!type )(.{1,300}) from ["']([^"']+)["']/;

/** A hunk, and what can be said of it whatever failed. */
export type Edit = Difference &
  Sides &
  Readonly<{
    hunk: Hunk;
    /** A component's `<style>` block counts as a style sheet. */
    role: FileRole;
    /** The units that its lines belong to. */
    units: readonly Unit[];
    /** Fixed text that only one side has, keys and constants looked up. */
    lost: readonly string[];
    gained: readonly string[];
    /** Both sides without their comments, normalised for searching. */
    before: string;
    after: string;
    /** Of its lines, and of the names of its units and its file. */
    words: ReadonlySet<string>;
    /** Dependencies whose version it changes, or that it drops. */
    packages: readonly string[];
    /** The units through which it takes effect. This searches the repository, so it waits to be asked. */
    users(): readonly Unit[];
  }>;

function unitsUnder({ file, start }: Hunk, { added }: Sides, graph: CodeGraph): Unit[] {
  const lines =
    added.length > 0 ? added.filter(({ text }) => /\w/.test(text)).map(({ number }) => number) : [start - 1, start];
  const units = [...new Set(lines.map((line) => graph.unitAt({ file, line })))].filter((unit) => unit !== undefined);
  // A deletion belongs to a unit only when it leaves a gap inside it.
  return added.length > 0
    ? units
    : units.filter((unit) => unit.start < start && unit.end >= start - (file.endsWith('.py') ? 1 : 0));
}

function roleAt({ file, start }: Hunk, graph: CodeGraph): FileRole {
  if (LOCK_FILE.test(file)) return 'config';
  const above = /\.(vue|svelte|astro|html)$/.test(file) ? graph.linesOf(file).slice(0, start) : [];
  const last = (tag: string) => above.findLastIndex((line) => line.includes(tag));
  return last('<style') > last('</style') ? 'style' : graph.roleOf(file);
}

function textIn(lines: readonly Line[], role: FileRole, graph: CodeGraph): string[] {
  return lines.slice(0, MOST_LINES_READ).flatMap(({ text }) => {
    if (role === 'locale') return phrasesOf(text.replace(/^\s*"[^"]+"\s*:/, 'key:'));
    if (IMPORT.test(text)) return [];
    const keys = role === 'code' || role === 'template' ? [...text.slice(0, 600).matchAll(KEY)] : [];
    return [...phrasesOf(text), ...keys.flatMap((match) => graph.textOfKey(match[1] ?? match[2] ?? match[3] ?? ''))];
  });
}

/** The names that now come from a module of another name. */
function swappedImports({ removed, added }: Sides): string[] {
  const bindingsIn = (lines: readonly Line[]) =>
    lines.flatMap(({ text }) => {
      const [, names = '', source = ''] = IMPORT.exec(text) ?? [];
      return (names.match(/\w+/g) ?? []).map((name) => [name, stemOf(source)] as const);
    });
  const sources = new Map(bindingsIn(added));
  return bindingsIn(removed).flatMap(([name, source]) => ((sources.get(name) ?? source) === source ? [] : [name]));
}

const readersOf = (names: readonly string[], units: readonly Unit[]) =>
  units.filter(({ references }) =>
    references.some(({ name, object = '' }) => names.includes(name) || names.includes(object)),
  );

function usersOf({ hunk, units, added, packages }: Omit<Edit, 'users'>, swapped: readonly string[], graph: CodeGraph) {
  if (swapped.length > 0) return readersOf(swapped, graph.unitsOf(hunk.file));
  if (packages.length > 0) {
    const imports = LOCK_FILE.test(hunk.file) ? [] : packages.flatMap((name) => graph.occurrencesOf(name));
    return imports.flatMap(({ file }) => (graph.roleOf(file) === 'code' ? graph.unitsOf(file) : []));
  }
  // Everything uses a settings object, but only a few units read the fields that a hunk changes in it.
  const [unit, ...others] = units;
  const fields = added.map(({ text }) => /^\s+(\w{3,}): /.exec(text)?.[1] ?? '');
  const isSettings = unit?.kind === 'value' && others.length === 0 && fields.every(Boolean);
  const readers = isSettings ? readersOf(fields, graph.usersOf(unit)) : [];
  return readers.length > 0 ? readers : units;
}

function toEdit(hunk: Hunk, sides: Sides, difference: Difference, graph: CodeGraph): Edit {
  const role = roleAt(hunk, graph);
  const units = unitsUnder(hunk, sides, graph);
  const isManifest = LOCK_FILE.test(hunk.file) || hunk.file.endsWith('package.json');
  const packages = (isManifest ? sides.removed : []).flatMap(
    ({ text }) => PACKAGE.exec(text)?.slice(1).find(Boolean) ?? [],
  );
  const { removed, added } = LOCK_FILE.test(hunk.file) ? { removed: [], added: [] } : sides;
  const [had, has] = [textIn(removed, role, graph), textIn(added, role, graph)];
  const textOf = (lines: readonly Line[]) =>
    lines
      .slice(0, MOST_LINES_READ)
      .map(({ text }) => text.slice(0, 600))
      .join('\n');
  const names = units.map(({ name, route }) => `${name ?? ''} ${route?.path ?? ''}`);
  const swapped = swappedImports(sides);
  // A file that moves or goes, or that is not text, changes something that no line shows.
  const isOpaque = hunk.added.length + hunk.removed.length === 0;
  const edit = {
    ...difference,
    ...(isOpaque ? ({ kind: hunk.status === 'added' ? 'adds' : 'alters' } as const) : {}),
    logic: difference.logic || swapped.length > 0,
    ...{ hunk, role, units, removed, added, packages },
    lost: [...new Set(surplus(had, has))],
    gained: [...new Set(surplus(has, had))],
    before: normalise(textOf(removed)),
    after: normalise(textOf(added)),
    words: wordsOf(
      [
        textOf(removed),
        textOf(added),
        ...names,
        hunk.file
          .split('/')
          .slice(-2)
          .join(' ')
          .replace(/\.\w+$/, ''),
      ].join(' '),
    ),
  };
  const users = memoize(() => usersOf(edit, swapped, graph));
  return { ...edit, users: () => users(undefined) };
}

export function editsOf(all: readonly Hunk[], graph: CodeGraph): Edit[] {
  const isBump = ({ file, removed }: Hunk) =>
    LOCK_FILE.test(file) && removed.some((line) => PACKAGE.test(line.slice(0, 600)));
  const hunks = all.filter((hunk) => graph.roleOf(hunk.file) !== 'inert' || isBump(hunk));
  const sided = [...groupBy(hunks, ({ file }) => file)].flatMap(([file, own]) => [
    ...sidesOf(
      own.flatMap((hunk) => piecesOf(hunk, graph)),
      file,
      graph.linesOf(file),
    ),
  ]);
  const compare = comparer(sided.map(([, sides]) => sides));
  const wordsAtHead = memoize((file: string) => new Set(graph.linesOf(file).join('\n').match(/\w+/g)));
  return sided.map(([hunk, sides]) =>
    toEdit(
      hunk,
      sides,
      compare(sides, (name) => !wordsAtHead(hunk.file).has(name)),
      graph,
    ),
  );
}

export const isApp = ({ role }: Edit): boolean => role !== 'test' && role !== 'style';

export const holdsLine = ({ hunk }: Edit, { file, line }: Place): boolean =>
  hunk.file === file && line >= hunk.start && line < hunk.start + hunk.added.length;

const NEARBY_LINES = 2;

export const liesAt = ({ hunk }: Edit, places: readonly Place[]): boolean =>
  places.some(
    ({ file, line }) =>
      file === hunk.file && line >= hunk.start - 1 && line < hunk.start + hunk.added.length + NEARBY_LINES,
  );

/** Head's number for the first added line that has a text or fits a pattern. A line that is really new comes first. */
export function lineWith({ newLines, added }: Edit, part: string | RegExp): number | undefined {
  const holds = ({ text }: Line) =>
    typeof part === 'string' ? containsWords(normalise(text), normalise(part)) : part.test(normalise(text));
  return (newLines.find(holds) ?? added.find(holds))?.number;
}
