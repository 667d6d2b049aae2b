import type { FileRole } from '../domain/roles.ts';
import { groupBy, memoize, once } from '../text/collections.ts';
import { type App, appsIn } from './frameworks.ts';
import { moduleResolver, type ResolveModule } from './modules.ts';
import { emptyOutline, type Outline } from './outline.ts';
import { isScript, outlineFile } from './outline-file.ts';
import { packagesIn } from './packages.ts';
import { parsingRoom } from './text-limits.ts';
import { wordIndex } from './word-index.ts';

const SPECIFIER = /\b(?:from|import ?\(|require ?\()\s*["'`]([^"'`\n]{1,300})["'`]/g;

/** Where a triage starts from. */
export type Focus = Readonly<{ changed: readonly string[]; specs: readonly string[] }>;

/**
 * The repository's texts. A file is parsed only once its outline is asked for. `holding` and `importersOf` need no
 * parser, and say which files are worth asking about.
 */
export type Files = Readonly<{
  sources: ReadonlyMap<string, string>;
  apps: readonly App[];
  roleOf(file: string): FileRole;
  linesOf(file: string): readonly string[];
  outlineOf(file: string): Outline;
  resolve: ResolveModule;
  holding(words: string): readonly string[];
  /** With `undefined`, the files that import something which is not in the repository by a relative path. */
  importersOf(file: string | undefined): readonly string[];
  /** Whether a spec that failed lies in this folder. */
  isTested(folder: string): boolean;
  /** Files that were asked for and not parsed, for lack of room. */
  unparsed: ReadonlySet<string>;
}>;

export function openFiles(sources: ReadonlyMap<string, string>, roleOf: Files['roleOf'], { specs }: Focus): Files {
  const packages = packagesIn(sources);
  const resolve = moduleResolver(sources, packages);
  const linesOf = memoize((file: string) => sources.get(file)?.split(/\r?\n/) ?? []);
  const [fits, unparsed] = [parsingRoom(), new Set<string>()];
  const words = once(() => wordIndex(sources));

  function importsOf([file, text]: [string, string]) {
    const targets = new Set<string | undefined>();
    for (const [, specifier = ''] of isScript(file) ? text.matchAll(SPECIFIER) : []) {
      const target = resolve(file, specifier);
      if (target || specifier.startsWith('.')) targets.add(target);
    }
    return [...targets].map((target) => ({ file, target }));
  }
  const imports = once(() => groupBy([...sources].flatMap(importsOf), ({ target }) => target));

  return {
    sources,
    apps: appsIn([...sources.keys()], packages),
    roleOf,
    linesOf,
    resolve,
    unparsed,
    outlineOf: memoize((file) => {
      const text = sources.get(file);
      if (text !== undefined && fits(text)) return outlineFile(file, roleOf(file), text, linesOf(file));
      if (text !== undefined) unparsed.add(file);
      return emptyOutline(false);
    }),
    holding: (text) => words()(text),
    importersOf: memoize((target) => (imports().get(target) ?? []).map(({ file }) => file)),
    isTested: (folder) => specs.some((spec) => spec.startsWith(`${folder}/`)),
  };
}
