import { posix } from 'node:path';
import { dependenciesOf, type Packages } from './packages.ts';

export type Framework = 'next' | 'sveltekit' | 'nuxt' | 'remix' | 'astro';

/** An app whose framework finds its files by their paths. `files` are from `folder`. */
export type App = Readonly<{ framework: Framework; folder: string; files: readonly string[] }>;

const SIGNS: readonly (readonly [Framework, dependency: RegExp, config: RegExp])[] = [
  ['next', /^(next|blitz)$/, /^next\.config\./],
  ['sveltekit', /^@sveltejs\/kit$/, /^src\/routes\/\+(page|layout)\.svelte$/],
  ['nuxt', /^nuxt3?$/, /^nuxt\.config\./],
  ['remix', /^@(remix-run|react-router)\/dev$/, /^(remix|react-router)\.config\./],
  ['astro', /^astro$/, /^astro\.config\./],
];
const CONFIG = /(^|\/)(package\.json|(next|nuxt|remix|react-router|astro|svelte)\.config\.\w+)$/;

/** An app has a folder with a `package.json` or its framework's config, and the files in it that no inner one claims. */
export function appsIn(files: readonly string[], packages: Packages): App[] {
  const folders = new Map(
    files.filter((file) => CONFIG.test(file)).map((file) => [posix.dirname(file), [] as string[]]),
  );
  for (const file of files) {
    let folder = posix.dirname(file);
    while (folder !== '.' && !folders.has(folder)) folder = posix.dirname(folder);
    folders.get(folder)?.push(folder === '.' ? file : file.slice(folder.length + 1));
  }
  return [...folders].flatMap(([folder, own]) => {
    const [nearest] = packages.around(posix.join(folder, 'package.json'));
    const dependencies = nearest ? Object.keys(dependenciesOf(nearest)) : [];
    const [framework] =
      SIGNS.find(([, , config]) => own.some((file) => config.test(file))) ??
      SIGNS.find(([, dependency]) => dependencies.some((name) => dependency.test(name))) ??
      [];
    return framework ? [{ framework, folder, files: own }] : [];
  });
}
