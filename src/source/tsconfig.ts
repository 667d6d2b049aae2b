import { posix } from 'node:path';
import { createPathsMatcher } from 'get-tsconfig';
import { groupBy, memoize } from '../text/collections.ts';
import { baseName } from '../text/paths.ts';
import { foldersAbove, objectIn, type Packages, readJson, stringsIn } from './packages.ts';

/** `baseUrl` is from the repository's root, and `pathsIn` is the file that holds `paths`. */
type Options = Readonly<{ baseUrl?: string; paths?: unknown; pathsIn?: string }>;

const CONFIG = /(^|\/)[jt]sconfig[\w.-]*\.json$/;
const OWN_FOLDER = /^\$\{configDir\}/;

const isMain = (file: string) => Number(/^[jt]sconfig\.json$/.test(baseName(file)));

/** Where `paths` and `baseUrl` send a specifier in a folder. The library follows `extends` only on disk, so that is done here. */
export function tsconfigPaths(
  sources: ReadonlyMap<string, string>,
  packages: Packages,
): (from: string, specifier: string) => string[] {
  const configs = groupBy(
    [...sources.keys()].filter((file) => CONFIG.test(file)),
    posix.dirname,
  );

  function extendedBy(file: string, specifier: string): string | undefined {
    const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const home = packages.named(name, file);
    const path = home ? posix.join(home.folder, rest) : posix.join(posix.dirname(file), specifier);
    return [path, `${path}.json`, `${path}/tsconfig.json`].find((candidate) => sources.has(candidate));
  }

  function optionsOf(file: string, folder: string, seen: Set<string>): Options {
    if (seen.has(file)) return {};
    seen.add(file);
    const config = readJson(sources.get(file));
    const { baseUrl, paths } = objectIn(config.compilerOptions);
    const parents = stringsIn(config.extends).flatMap((specifier) => extendedBy(file, specifier) ?? []);
    return Object.assign(
      {},
      ...parents.map((parent) => optionsOf(parent, folder, seen)),
      typeof baseUrl === 'string' && {
        baseUrl: posix.join(OWN_FOLDER.test(baseUrl) ? folder : posix.dirname(file), baseUrl.replace(OWN_FOLDER, '')),
      },
      paths && { paths, pathsIn: file },
    );
  }

  function matcherOf(file: string) {
    const folder = posix.dirname(file);
    const { baseUrl, paths, pathsIn = file } = optionsOf(file, folder, new Set());
    const targets = Object.entries(objectIn(paths)).map(([pattern, to]) => [
      pattern,
      stringsIn(to).map((target) => target.replace(OWN_FOLDER, `/${folder}`)),
    ]);
    const compilerOptions = {
      baseUrl: baseUrl && `/${baseUrl}`,
      paths: paths ? Object.fromEntries(targets) : undefined,
    };
    try {
      return createPathsMatcher({ path: `/${pathsIn}`, config: { compilerOptions } }) ?? [];
    } catch {
      // TypeScript refuses these paths too.
      return [];
    }
  }

  // A `tsconfig.json` often only lists its siblings, such as `tsconfig.app.json`.
  const matchersIn = memoize((folder: string) =>
    (configs.get(folder) ?? []).toSorted((a, b) => isMain(b) - isMain(a)).flatMap(matcherOf),
  );
  return (from, specifier) =>
    (
      foldersAbove(from)
        .map(matchersIn)
        .find((matchers) => matchers.length > 0) ?? []
    )
      .flatMap((match) => match(specifier))
      .map((path) => path.replace(/^(\w:)?\//, ''));
}
