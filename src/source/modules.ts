import { posix } from 'node:path';
import { memoize } from '../text/collections.ts';
import { sharedFolders } from '../text/paths.ts';

const withoutExtension = (path: string) => path.replace(/\.([cm]?[jt]sx?|vue|svelte|astro|json)$/, '');

/** Resolves an import to a file of the repository: relative, through an alias such as `@/`, or a workspace package. */
export function moduleResolver(
  sources: ReadonlyMap<string, string>,
): (from: string, source: string) => string | undefined {
  const byModule = new Map<string, string>();
  const packages = new Map<string, string>();
  for (const [file, text] of sources) {
    byModule.set(withoutExtension(file), file);
    const name = file.endsWith('/package.json') && /"name": *"([^"]+)"/.exec(text)?.[1];
    if (name) packages.set(name, posix.dirname(file));
  }
  const at = (path: string) =>
    sources.has(path) ? path : (byModule.get(withoutExtension(path)) ?? byModule.get(`${path}/index`));

  const endingIn = memoize((tail: string) => {
    const endings = [`/${tail}`, `/${tail}/index`];
    return [...byModule].flatMap(([module, file]) => (endings.some((end) => `/${module}`.endsWith(end)) ? file : []));
  });

  function aliased(from: string, source: string): string | undefined {
    const [, scope = '', rest = ''] = /^(@[\w.-]+\/[\w.-]+|[\w.-]+)(.*)/.exec(source) ?? [];
    const home = packages.get(scope);
    if (home) return at(`${home}/src${rest}`) ?? at(`${home}${rest}`);
    if (!source.includes('/')) return undefined;
    const matches = endingIn(withoutExtension(source.replace(/^[@~#$]?\/?/, '')));
    return matches.toSorted((a, b) => sharedFolders(b, from) - sharedFolders(a, from))[0];
  }

  const relativeTo = memoize((from: string) =>
    memoize((source: string) => at(posix.join(posix.dirname(from), source).replace(/\/$/, ''))),
  );
  const known = new Map<string, string | undefined>();
  return (from, source) => {
    if (source.startsWith('.')) return relativeTo(from)(source);
    const key = `${from.split('/', 2).join('/')}\0${source}`;
    if (!known.has(key)) known.set(key, aliased(from, source));
    return known.get(key);
  };
}
