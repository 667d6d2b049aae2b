import { type Hunk, startOfLine } from '../domain/change.ts';
import type { CodeGraph, Unit } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import { memoize } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';
import { normalise, wordsOf } from '../text/words.ts';
import { type BrokenName, brokenNameIn } from './broken-names.ts';
import { usersOfSwappedImport } from './imports.ts';
import { partnerFinder } from './partners.ts';
import { editRisk, RISK } from './risk.ts';
import { isInert, surplus } from './tokens.ts';

const LONGEST_WHOLE_HUNK = 12;
const MOST_LINES_READ = 400;
const KEY = /["'`]([a-z]\w*(?:\.\w+)+)["'`]|\bt\(["'](\w+)["']|\b([A-Z][A-Z_]+(?:\.\w+)*|[a-z]\w+(?:\.\w+)+)\b(?!\()/g;

/** A hunk, and what can be said of it whatever failed. */
export type Edit = Readonly<{
  /** Each line is cut to its start. */
  hunk: Hunk;
  /** As the diff has it, for a revert and for redaction. */
  wholeHunk: Hunk;
  role: FileRole;
  /** The units that its lines belong to. */
  units: readonly Unit[];
  /** Fixed text that only one side has, keys and constants looked up. */
  lost: readonly string[];
  gained: readonly string[];
  /** Both sides, normalised for searching. */
  before: string;
  after: string;
  words: ReadonlySet<string>;
  /** The units through which it takes effect. This and the rest search the repository, so they wait to be asked. */
  users(): readonly Unit[];
  risk(): number;
  brokenName(): BrokenName | undefined;
}>;

/** A long addition is cut where one function ends and the next begins, so that each is judged alone. */
function splitByUnit(hunk: Hunk, graph: CodeGraph): Hunk[] {
  const tests = graph
    .unitsOf(hunk.file)
    .filter(({ kind, start }) => kind === 'test' && start >= hunk.start && start < hunk.start + hunk.added.length);
  if (hunk.added.length <= LONGEST_WHOLE_HUNK && tests.length < 2) return [hunk];
  const outermost = graph.unitsOf(hunk.file).filter(({ kind, scope }) => !scope || kind !== 'value');
  const cuts = [...new Set([hunk.start, ...outermost.map(({ start }) => start)])]
    .filter((line) => line >= hunk.start && line < hunk.start + hunk.added.length)
    .sort((a, b) => a - b);
  return cuts.map((start, index) => ({
    ...hunk,
    id: `${hunk.file}:${start}`,
    start,
    added: hunk.added.slice(start - hunk.start, (cuts[index + 1] ?? Infinity) - hunk.start),
    removed: index === 0 ? hunk.removed : [],
  }));
}

/** Neighbouring lines of markup are separate edits, often by separate commits, when each is a small change to one line. */
function splitByLine(hunk: Hunk): Hunk[] {
  const { added, removed } = hunk;
  const tagOf = (line = '') => /^\s*<\w+/.exec(line)?.[0].trim();
  const pairsUp =
    added.length === removed.length &&
    added.every((line, index) => tagOf(line) && tagOf(line) === tagOf(removed[index]) && !removed.includes(line));
  if (!pairsUp || added.length < 2 || added.length > LONGEST_WHOLE_HUNK) return [hunk];
  return added.map((line, index) => ({
    ...hunk,
    id: `${hunk.file}:${hunk.start + index}`,
    start: hunk.start + index,
    added: [line],
    removed: removed.slice(index, index + 1),
  }));
}

function unitsUnder({ file, start, added }: Hunk, graph: CodeGraph): Unit[] {
  const at = (line: number) => graph.unitAt({ file, line });
  // A deletion belongs to a unit only when it leaves a gap inside it.
  const lines =
    added.length > 0 ? added.flatMap((text, offset) => (/\w/.test(text) ? [start + offset] : [])) : [start - 1, start];
  const units = [...new Set(lines.map(at))].filter((unit) => unit !== undefined);
  return added.length > 0
    ? units
    : units.filter((unit) => unit.start < start && unit.end >= start - (unit.file.endsWith('.py') ? 1 : 0));
}

/** Everything uses a settings object, but only a few units read the fields that a hunk changes in it. */
function readersOfFields(hunk: Hunk, [unit, ...others]: readonly Unit[], graph: CodeGraph): Unit[] | undefined {
  if (
    unit?.kind !== 'value' ||
    others.length > 0 ||
    graph.roleOf(unit.file) !== 'code' ||
    hunk.added.length > LONGEST_WHOLE_HUNK
  )
    return undefined;
  const fields = hunk.added.map((line) => /^\s+(\w{3,}): /.exec(line)?.[1]);
  if (!fields.every((field) => field !== undefined)) return undefined;
  // Settings are often passed in rather than imported, and then only a distinctive name finds their readers.
  const candidates = fields.every((field) => /[a-z][A-Z_]/.test(field))
    ? graph.units.filter((other) => other !== unit)
    : graph.usersOf(unit);
  const readers = candidates.filter(({ references }) => references.some(({ name }) => fields.includes(name)));
  return readers.length > 0 ? readers : undefined;
}

function textIn(lines: readonly string[], role: FileRole, graph: CodeGraph): string[] {
  return lines.slice(0, MOST_LINES_READ).flatMap((line) => {
    if (isInert(line) && role !== 'style') return [];
    if (role === 'locale') return phrasesOf(line.replace(/^\s*"[^"]+"\s*:/, 'key:'));
    const keys = role === 'code' || role === 'template' ? [...line.slice(0, 600).matchAll(KEY)] : [];
    return [...phrasesOf(line), ...keys.flatMap((match) => graph.textOfKey(match[1] ?? match[2] ?? match[3] ?? ''))];
  });
}

function toEdit(hunk: Hunk, wholeHunk: Hunk, graph: CodeGraph, partnersOf: (hunk: Hunk) => Hunk[]): Edit {
  const role = graph.roleOf(hunk.file);
  const units = unitsUnder(hunk, graph);
  const swapUsers = usersOfSwappedImport(hunk, graph);
  const users = memoize(() => swapUsers ?? readersOfFields(hunk, units, graph) ?? units);
  const [had, has] = [textIn(hunk.removed, role, graph), textIn(hunk.added, role, graph)];
  const lost = [...new Set(surplus(had, has))];
  const [before, after] = [hunk.removed, hunk.added].map((lines) =>
    lines
      .slice(0, MOST_LINES_READ)
      .filter((line) => !isInert(line))
      .map((line) => line.slice(0, 600))
      .join('\n'),
  ) as [string, string];
  // Lost wording matters only to a test that asks for it, which another signal sees. A lost name or address can break code.
  const losesName = lost.some(
    (phrase) => /^[a-z/#][^ ]*$/.test(phrase) && !partnersOf(hunk).some(({ added }) => added.join().includes(phrase)),
  );
  const risk = memoize(() =>
    swapUsers ? RISK.loses : editRisk({ hunk, unit: units[0], partners: partnersOf(hunk), graph, losesName }),
  );
  const brokenName = memoize(() => (role === 'code' || role === 'template' ? brokenNameIn(hunk, graph) : undefined));
  return {
    hunk,
    wholeHunk,
    role,
    units,
    lost,
    gained: [...new Set(surplus(has, had))],
    before: normalise(before),
    after: normalise(after),
    words: wordsOf(
      `${before} ${after} ${units.map(({ name, route }) => `${name ?? ''} ${route?.path ?? ''}`).join(' ')}`,
    ),
    users: () => users(undefined),
    risk: () => risk(undefined),
    brokenName: () => brokenName(undefined),
  };
}

export function editsOf(all: readonly Hunk[], graph: CodeGraph): Edit[] {
  const hunks = all
    .filter(({ file }) => graph.roleOf(file) !== 'inert')
    .flatMap((hunk) => splitByUnit(hunk, graph))
    .flatMap(splitByLine);
  const wholeHunks = new Map(
    hunks.map((hunk) => [
      { ...hunk, added: hunk.added.map(startOfLine), removed: hunk.removed.map(startOfLine) },
      hunk,
    ]),
  );
  const partnersOf = partnerFinder([...wholeHunks.keys()]);
  return [...wholeHunks].map(([hunk, whole]) => toEdit(hunk, whole, graph, partnersOf));
}

/** Head's number for the first added line that passes a test. */
export function lineWhere({ hunk }: Edit, holds: (text: string) => boolean): number | undefined {
  const offset = hunk.added.findIndex((text) => holds(normalise(text)));
  return offset < 0 ? undefined : hunk.start + offset;
}
