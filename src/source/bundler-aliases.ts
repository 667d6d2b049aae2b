import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { groupBy, memoize } from '../text/collections.ts';
import { foldersAbove } from './packages.ts';
import { childrenOf, nameOf, parseScript, stringOf } from './syntax.ts';

type Alias = readonly [prefix: string, path: string];

const CONFIG = /(^|\/)(vite|vitest|webpack|rspack|rsbuild|svelte|nuxt|astro|vue|craco)\.config[\w.-]*\.[cm]?[jt]s$/;

/** `path.resolve(__dirname, 'src', 'ui')` and `new URL('./src/ui', import.meta.url)` both give `src/ui`. */
const pathIn = (node: Node): string =>
  stringOf(node)?.replace(/^\*|\/\*$/g, '') ?? childrenOf(node).map(pathIn).filter(Boolean).join('/');

const fieldsOf = (node: Node) =>
  new Map(
    childrenOf(node).flatMap((field) => (field.type === 'ObjectProperty' ? [[nameOf(field.key), field.value]] : [])),
  );

function aliasesIn(node: Node): Alias[] {
  if (node.type !== 'ObjectProperty' || nameOf(node.key) !== 'alias') return childrenOf(node).flatMap(aliasesIn);
  const pairs =
    node.value.type === 'ArrayExpression'
      ? childrenOf(node.value)
          .map(fieldsOf)
          .map((fields) => [stringOf(fields.get('find')), fields.get('replacement')] as const)
      : [...fieldsOf(node.value)];
  return pairs.flatMap(([prefix, to]) => (prefix && to ? [[prefix.replace(/\/\*?$|\$$/, ''), pathIn(to)]] : []));
}

/** Where the `alias` option of the nearest bundler's config sends a specifier. The config is read, never run. */
export function bundlerAliases(sources: ReadonlyMap<string, string>): (from: string, specifier: string) => string[] {
  const configs = groupBy(
    [...sources.keys()].filter((file) => CONFIG.test(file)),
    posix.dirname,
  );
  const declaredIn = memoize((file: string) => {
    try {
      return aliasesIn(parseScript(file, sources.get(file) ?? ''));
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof RangeError) return [];
      throw error;
    }
  });
  return (from, specifier) => {
    const folder = foldersAbove(from).find((above) => configs.has(above)) ?? '.';
    return (configs.get(folder) ?? [])
      .flatMap(declaredIn)
      .filter(([prefix]) => `${specifier}/`.startsWith(`${prefix}/`))
      .map(([prefix, path]) => posix.join(folder, path, specifier.slice(prefix.length)));
  };
}
