import type { Change } from '../domain/change.ts';
import type { CodeGraph } from '../domain/code.ts';
import type { Repository } from '../domain/repository.ts';
import { type FileRole, roleOf } from '../domain/roles.ts';
import type { Run, Test } from '../domain/run.ts';
import { memoize } from '../text/collections.ts';
import { fileFinder } from '../text/paths.ts';
import { compareText } from '../text/text.ts';
import { featureBehind } from './gherkin.ts';
import { buildGraph } from './graph.ts';
import { readWithinLimit } from './text-limits.ts';

const MOST_SOURCE_FILES = 30_000;

/** The repository at head, tied to the run's paths. */
export type Source = Readonly<{
  graph: CodeGraph;
  fileFor(path: string): string | undefined;
  fileOf(test: Test): string | undefined;
  /** Source files that there was no room for, so far. */
  skipped(): number;
}>;

const foldersOf = (file: string) =>
  file
    .split('/')
    .slice(0, -1)
    .map((_, depth, parts) => parts.slice(0, depth + 1).join('/'));

/** The order of reading, in case not all can be read: the given files, then those that share the deepest folder with one. */
function nearest(files: readonly string[], centres: ReadonlySet<string>): string[] {
  const near = new Set([...centres].flatMap(foldersOf));
  return files
    .map((file) => ({
      file,
      nearness: centres.has(file)
        ? Number.MAX_SAFE_INTEGER
        : foldersOf(file).filter((folder) => near.has(folder)).length,
    }))
    .sort((a, b) => b.nearness - a.nearness || compareText(a.file, b.file))
    .slice(0, MOST_SOURCE_FILES)
    .map(({ file }) => file);
}

/** Reads the text of every source file. The graph parses those that the change and the failures lead to. */
export async function loadSource(
  repository: Repository,
  run: Run,
  change: Change | undefined,
  examined: readonly Test[],
): Promise<Source> {
  const files = await repository.listFiles();
  const fileFor = fileFinder(files);
  const specFor = memoize(
    (file: string) =>
      run.rootDirs.map((root) => fileFor(`${root}/${file}`)).find(Boolean) ?? fileFor(featureBehind(file)),
  );
  const specOf = ({ file }: Test) => specFor(file) ?? '';
  const specs = new Set(run.tests.map(specOf));
  const roleIn = memoize((file: string): FileRole => (specs.has(file) ? 'test' : roleOf(file)));

  const focus = {
    changed: change?.files.flatMap(({ path, previousPath = [] }) => [path, previousPath].flat()) ?? [],
    specs: [...new Set(examined.map(specOf))],
  };
  const readable = files.filter((file) => roleIn(file) !== 'inert');
  const chosen = nearest(readable, new Set([...focus.changed, ...focus.specs]));
  const { texts, unread } = await readWithinLimit(repository, chosen);
  const graph = buildGraph(new Map([...texts].sort(([a], [b]) => compareText(a, b))), roleIn, focus);
  return {
    graph,
    fileFor,
    fileOf: ({ file }) => specFor(file),
    skipped: () => readable.length - chosen.length + unread.size + graph.unparsed.size,
  };
}
