import { posix } from 'node:path';
import { groupBy, memoize } from '../text/collections.ts';
import type { Files } from './files.ts';

const COMPONENT = /^(?:app\/|src\/)?components\/(.*?)(?:\/index)?(?:\.(?:client|server|global))?\.(?:vue|[jt]sx)$/;
const MODULE = /^(?:app\/|src\/|server\/|shared\/)?(?:composables|utils|stores)\/.*\.[jt]s$/;

/** `base/BaseButton` and `base/button` are both `BaseButton`. */
const componentName = (path: string) =>
  path
    .split('/')
    .map((part) => part.replace(/(?:^|[-_.])(\w)/g, (_, letter: string) => letter.toUpperCase()))
    .reduce((prefix, part) => (part.startsWith(prefix) ? part : prefix + part));

/** Nuxt gives an app's components, composables and utilities to all of its files, with no import. */
export function autoImports({ apps, holding }: Files) {
  const offers = apps
    .filter(({ framework }) => framework === 'nuxt')
    .flatMap(({ folder, files }) =>
      files.flatMap((file) => {
        const path = COMPONENT.exec(file)?.[1];
        if (!path && !MODULE.test(file)) return [];
        return {
          file: posix.join(folder, file),
          home: folder === '.' ? '' : `${folder}/`,
          tag: path && componentName(path),
        };
      }),
    );
  const [byFile, byTag] = [new Map(offers.map((offer) => [offer.file, offer])), groupBy(offers, ({ tag }) => tag)];
  const offersOf = memoize(
    (name: string) =>
      byTag.get(name.replace(/^Lazy(?=[A-Z])/, '')) ??
      holding(name)
        .flatMap((file) => byFile.get(file) ?? [])
        .filter(({ tag }) => !tag),
  );
  return {
    /** The files that may give a name, each with the name under which it would export it. */
    sourcesOf: (from: string, name: string) =>
      (offers.length > 0 ? offersOf(name) : [])
        .filter(({ home }) => from.startsWith(home))
        .map(({ file, tag }) => ({ file, imported: tag ? 'default' : name })),
    /** The names by which other files use an export. */
    namesFor(file: string, name: string): string[] {
      const offer = byFile.get(file);
      if (!offer?.tag) return offer ? [name] : [];
      return name === 'default' ? [offer.tag, `Lazy${offer.tag}`] : [];
    },
  };
}
