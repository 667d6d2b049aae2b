import type { CodeGraph, Unit } from '../domain/code.ts';
import type { Failure } from '../domain/failure.ts';
import { roleOf } from '../domain/roles.ts';
import type { Place } from '../domain/run.ts';
import type { Source } from '../source/load.ts';
import { memoize } from '../text/collections.ts';
import { phrasesOf } from '../text/phrases.ts';
import { containsWords, normalise } from '../text/words.ts';
import { BLANKS } from './blanks.ts';
import type { Scene, Words } from './edits.ts';
import type { Literal } from './literals/literal.ts';
import { literalFinder } from './literals/literals.ts';
import { hasInOrder } from './page.ts';

const EDITABLE = /\.([cm]?[jt]sx?|json)$/;

/** The files that a patch may touch, with `\n` for their line ends. */
export type TestCode = Readonly<{
  texts: ReadonlyMap<string, string>;
  literalsOf(file: string): readonly Literal[];
  /** For each file, the lines that have the words of one of these phrases, in their order. */
  linesSaying(phrases: readonly Words[]): (file: string) => readonly number[];
}>;

export function testCode(texts: ReadonlyMap<string, string>): TestCode {
  const linesOf = memoize((file: string) => texts.get(file)?.toLowerCase().split('\n') ?? []);
  // The tests of a cause mostly ask the same of the same files.
  const linesSaying = memoize((phrases: string) => {
    const wanted = (JSON.parse(phrases) as Words[]).map((words) => words.map((word) => word.toLowerCase()));
    // An escape may spell any word.
    const has = (text: string) => wanted.some((words) => hasInOrder(text, words) || text.includes('\\u'));
    return memoize((file: string) =>
      has(texts.get(file)?.toLowerCase() ?? '') ? linesOf(file).flatMap((text, at) => (has(text) ? at + 1 : [])) : [],
    );
  });
  return { texts, literalsOf: literalFinder(texts), linesSaying: (phrases) => linesSaying(JSON.stringify(phrases)) };
}

/** Test code, and data that lies among it. A file that the app uses is the app's, wherever it lies. */
export function testFilesOf(graph: CodeGraph): Map<string, string> {
  const isAmongTests = memoize(
    (file: string) => graph.roleOf(file) === 'test' || roleOf(file.replace(/[^/]*$/, 'index.ts')) === 'test',
  );
  const isUsedByApp = (file: string) => !graph.importersOf(file).every(isAmongTests);
  return new Map(
    graph.files
      .filter((file) => EDITABLE.test(file) && isAmongTests(file) && !isUsedByApp(file))
      .map((file) => [file, graph.linesOf(file).join('\n')]),
  );
}

export const framesOf = ({ symptom }: Failure, { fileFor }: Source): Place[] =>
  symptom.frames.flatMap(({ file, line }) => {
    const known = fileFor(file);
    return known ? [{ file: known, line }] : [];
  });

const covers = (unit: Pick<Unit, 'file' | 'start' | 'end'>, { file, line }: Place) =>
  unit.file === file && unit.start <= line && line <= unit.end;

/** The test, its hooks, and all the test code that they name. */
function unitsRunBy({ test }: Failure, frames: readonly Place[], source: Source, code: TestCode): Set<Unit> {
  const { graph } = source;
  const spec = (test && source.fileOf(test)) ?? '';
  const line = test?.line ?? frames.findLast(({ file }) => file === spec)?.line ?? 0;
  const hooks = graph
    .unitsOf(spec)
    .filter(({ kind, scope }) => kind === 'hook' && (!scope || (scope[0] <= line && line <= scope[1])));
  const units = new Set([...[{ file: spec, line }, ...frames].flatMap((place) => graph.unitAt(place) ?? []), ...hooks]);
  for (const unit of units) for (const { to } of graph.edgesFrom(unit)) if (code.texts.has(to.file)) units.add(to);
  return units;
}

function placesInApp({ graph }: Source, code: TestCode): Scene['placesInApp'] {
  const inApp = ({ file }: Place) => !code.texts.has(file);
  return (text, kind) => {
    const [fixed = ''] = text
      .split(BLANKS)
      .map((part) => part.trim())
      .sort((a, b) => b.length - a.length);
    const lineAt = ({ file, line }: Place) => graph.linesOf(file)[line - 1] ?? '';
    const isThere = (phrase: string) => {
      if (kind === 'text') return containsWords(normalise(phrase), normalise(fixed)) && phrase.includes(fixed);
      return kind === 'path' ? phrase.replace(/[:<?].*/, '') === fixed : phrase.split(' ').includes(fixed);
    };
    return graph.occurrencesOf(fixed).filter((place) => inApp(place) && phrasesOf(lineAt(place)).some(isThere)).length;
  };
}

export function sceneOf(failure: Failure, source: Source, code: TestCode): Scene {
  const { graph } = source;
  const frames = framesOf(failure, source);
  const units = unitsRunBy(failure, frames, source, code);
  const named = frames.flatMap((frame) => {
    const unit = graph.unitAt(frame);
    return unit ? graph.edgesFrom(unit).filter(({ line }) => line === frame.line) : [];
  });
  const files = new Set([...[...units].map(({ file }) => file), ...frames.map(({ file }) => file)]);
  const runs = (place: Place) => {
    const unit = graph.unitAt(place);
    // Outside every function, a line runs when its file is loaded. Of a spec that the graph lacks, only the stack is known.
    if (unit) return units.has(unit) || (unit.kind === 'statement' && files.has(place.file));
    return (
      graph.linesOf(place.file).length > 0 ||
      frames.some(({ file, line }) => file === place.file && line === place.line)
    );
  };
  const filesSaying = (phrases: readonly Words[]) => {
    const linesIn = code.linesSaying(phrases);
    return [...files].filter((file) => linesIn(file).some((line) => runs({ file, line })));
  };
  return {
    says: (phrases) => filesSaying(phrases).length > 0,
    literalsAbout: (phrases) => filesSaying(phrases).flatMap(code.literalsOf).filter(runs),
    textOf: (file) => code.texts.get(file) ?? '',
    runs,
    nearness: ({ file, line, end }) =>
      frames.some((frame) => covers({ file, start: line, end }, frame))
        ? 2
        : Number(named.some(({ to }) => covers(to, { file, line }))),
    placesInApp: placesInApp(source, code),
  };
}
