import { posix } from 'node:path';
import { exports as exportsOf, imports as importsOf } from 'resolve.exports';
import { memoize } from '../text/collections.ts';
import { bundlerAliases } from './bundler-aliases.ts';
import { type Package, type Packages, stringsIn } from './packages.ts';
import { tsconfigPaths } from './tsconfig.ts';

export type ResolveModule = (from: string, specifier: string) => string | undefined;

const EXTENSIONS = ['ts', 'tsx', 'js', 'jsx', 'mts', 'mjs', 'cts', 'cjs', 'vue', 'svelte', 'astro', 'json'];
const COMPILED = /(\.d)?\.[cm]?[jt]sx?$/;
/** Which bundler or runtime loads a file is not known, so each way is tried. */
const CONDITIONS = [
  { conditions: ['source', 'development'] },
  { browser: true },
  { require: true },
  { conditions: ['types'] },
];
/** SvelteKit and Nuxt write these into a tsconfig that is not committed. Vue's tools have `@` built in. */
const BUILT_IN_ALIASES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^\$lib(?=\/|$)/, ['src/lib']],
  [/^(~~|@@)(?=\/)/, ['.']],
  [/^[~@](?=\/)/, ['src', 'app', '.']],
  [/^#shared(?=\/|$)/, ['shared']],
];

/** The targets that a package's `exports` or `imports` have for an entry. */
const targetsOf = (lookUp: typeof exportsOf | typeof importsOf, { manifest }: Package, entry: string): string[] =>
  CONDITIONS.flatMap((options) => {
    try {
      return stringsIn(lookUp(manifest, entry, options));
    } catch {
      // The library's way to say that there is no such entry.
      return [];
    }
  });

/** A package points at its build, which is not committed: `dist/esm/a.js` was made from `src/a.ts`. */
function withSources({ folder }: Package, target: string): string[] {
  const parts = posix.normalize(target).split('/');
  const tails = parts.map((_, from) => parts.slice(from).join('/'));
  return [target, ...tails.map((tail) => `src/${tail}`), ...tails.slice(1, 2)].map((path) => posix.join(folder, path));
}

function entriesOf(home: Package, subpath: string): string[] {
  const { exports, source, module, main } = home.manifest;
  const declared = exports ? targetsOf(exportsOf, home, `.${subpath}`) : subpath ? [`.${subpath}`] : [];
  const mains = subpath ? [] : [...stringsIn([source, module, main]), 'index'];
  return [...declared, ...mains].flatMap((target) => withSources(home, target));
}

/** Resolves an import to a file of the repository, as TypeScript, Node and the common bundlers do. */
export function moduleResolver(sources: ReadonlyMap<string, string>, packages: Packages): ResolveModule {
  const [byTsconfig, byBundler] = [tsconfigPaths(sources, packages), bundlerAliases(sources)];

  const fileAt = memoize((written: string) => {
    const path = written.replace(/\/$/, '');
    if (sources.has(path)) return path;
    for (const stem of [path.replace(COMPILED, ''), posix.join(path, 'index')]) {
      const extension = EXTENSIONS.find((candidate) => sources.has(`${stem}.${candidate}`));
      if (extension) return `${stem}.${extension}`;
    }
    return undefined;
  });

  function inWorkspace(from: string, specifier: string): string[] {
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const home = packages.named(name, from);
    return home ? entriesOf(home, subpath) : [];
  }

  function* candidates(from: string, specifier: string): Generator<string> {
    yield* byTsconfig(from, specifier);
    yield* byBundler(from, specifier);
    const [own = { folder: '.', manifest: {} }] = packages.around(from);
    for (const target of specifier.startsWith('#') ? targetsOf(importsOf, own, specifier) : [])
      yield* target.startsWith('.') ? withSources(own, target) : inWorkspace(from, target);
    yield* inWorkspace(from, specifier);
    for (const [prefix, folders] of BUILT_IN_ALIASES) {
      if (prefix.test(specifier)) yield* folders.map((to) => posix.join(own.folder, to, specifier.replace(prefix, '')));
    }
  }

  function find(folder: string, specifier: string): string | undefined {
    if (/^\.\.?(\/|$)/.test(specifier)) return fileAt(posix.join(folder, specifier));
    for (const path of candidates(`${folder}/package.json`, specifier)) if (fileAt(path)) return fileAt(path);
    return undefined;
  }

  const inFolder = memoize((folder: string) =>
    memoize((specifier: string) => find(folder, specifier.replace(/\?.*/, ''))),
  );
  const inFile = memoize((from: string) => inFolder(posix.dirname(from)));
  return (from, specifier) => inFile(from)(specifier);
}
