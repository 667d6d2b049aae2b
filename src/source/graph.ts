import type { CodeGraph } from '../domain/code.ts';
import type { FileRole } from '../domain/roles.ts';
import { memoize, once } from '../text/collections.ts';
import { fileFinder } from '../text/paths.ts';
import { edgesIn } from './edges.ts';
import { type Focus, openFiles } from './files.ts';
import { flawsIn } from './flaws.ts';
import { keyIndex } from './keys.ts';
import { services } from './services.ts';
import { textIndex } from './text-index.ts';

/** Nothing is parsed until it is asked about, so the cost follows the questions. With no focus, all files count as changed. */
export function buildGraph(
  sources: ReadonlyMap<string, string>,
  roleOf: (file: string) => FileRole,
  focus: Focus = { changed: [...sources.keys()], specs: [] },
): CodeGraph & Readonly<{ unparsed: ReadonlySet<string> }> {
  const files = openFiles(sources, roleOf, focus);
  const { linesOf, importersOf } = files;
  const centre = new Set([...focus.changed, ...focus.specs]);
  const { unitsOf, unitAt, entriesOf, routes, edgesFrom, usersOf, requestersOf } = edgesIn(files, centre);
  const fileFor = fileFinder([...sources.keys()]);
  const inApp = (words: string) => files.holding(words).filter((file) => roleOf(file) !== 'test');
  const index = textIndex(inApp, linesOf);

  const serving: CodeGraph['serving'] = (method, path, as) => {
    const file = /\.\w{2,6}$/.test(path) ? fileFor(path) : undefined;
    return file ? entriesOf(file) : routes().find(method, path, as).all();
  };

  return {
    files: [...sources.keys()],
    filesHolding: files.holding,
    resolve: files.resolve,
    importersOf,
    unparsed: files.unparsed,
    roleOf,
    linesOf,
    unitsOf,
    unitAt,
    edgesFrom,
    usersOf,
    requestersOf,
    ...services({ edgesFrom, usersOf, linesOf, requestersOf, serving }, routes),
    serving,
    fileFor,
    ...keyIndex(inApp, linesOf, roleOf),
    flaws: once(() => flawsIn(files, focus.changed)),
    placesOf: memoize(index.placesOf),
    occurrencesOf: memoize(index.occurrencesOf),
  };
}
