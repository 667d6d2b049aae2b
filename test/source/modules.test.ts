import { expect, test } from 'vitest';
import { filesWith, graphOf } from './support.ts';

const paths = (map, more = {}) => ({ compilerOptions: { paths: map, ...more } });
const WORKSPACES = { 'package.json': { workspaces: ['apps/*', 'packages/*'] } };
const ui = (manifest) => ({ ...WORKSPACES, 'packages/ui/package.json': { name: '@shop/ui', ...manifest } });

/** Each file that an import could mean has a namesake that it must not. */
const DECOYS = filesWith('', 'apps/admin/src/button.ts', 'apps/admin/src/index.ts', 'button.ts');

test.each([
  ['a relative path with the compiled extension', './button.js', 'apps/web/src/button.ts', {}],
  ['a folder', '..', 'apps/web/index.ts', {}],
  ['a query', './icon.vue?component', 'apps/web/src/icon.vue', {}],
  ['paths', '@ui/button', 'apps/web/kit/button.tsx', { 'apps/web/tsconfig.json': paths({ '@ui/*': ['./kit/*'] }) }],
  [
    'a bare alias',
    'db',
    'apps/web/store/main.ts',
    { 'apps/web/jsconfig.json': paths({ db: ['./no', './store/main'] }) },
  ],
  [
    'baseUrl',
    'button',
    'apps/web/src/button.ts',
    { 'apps/web/tsconfig.json': { compilerOptions: { baseUrl: 'src' } } },
  ],
  [
    'inherited paths, from the file that has them',
    '@ui/button',
    'libs/ui/button.ts',
    {
      'apps/web/tsconfig.json': '\uFEFF{ // shared\n "extends": ["missing", "../../tsconfig.base"], }',
      'tsconfig.base.json': paths({ '@ui/*': ['./libs/ui/*'] }),
    },
  ],
  [
    'own paths from an inherited baseUrl',
    '@ui/button',
    'libs/ui/button.ts',
    {
      'apps/web/tsconfig.json': { extends: '../../base.json', ...paths({ '@ui/*': ['libs/ui/*'] }) },
      'base.json': paths({ '@ui/*': ['*'] }, { baseUrl: '.' }),
    },
  ],
  [
    "a workspace's config, with the folder of the one that extends it",
    '=/button',
    'apps/web/kit/button.ts',
    {
      ...ui({}),
      'packages/ui/app.json': paths({ '=/*': ['${configDir}/kit/*'] }),
      'apps/web/tsconfig.json': { extends: '@shop/ui/app.json' },
    },
  ],
  [
    'a config that only lists others',
    '@ui/button',
    'apps/web/kit/button.ts',
    {
      'apps/web/tsconfig.json': { references: [{ path: './tsconfig.app.json' }] },
      'apps/web/tsconfig.app.json': paths({ '@ui/*': ['./kit/*'] }),
    },
  ],
  [
    'exports',
    '@shop/ui/button',
    'packages/ui/parts/button.tsx',
    ui({ exports: { './*': { import: './parts/*.tsx' } } }),
  ],
  [
    'exports of a build',
    '@shop/ui/button',
    'packages/ui/src/kit/b.ts',
    ui({ exports: { './button': './dist/esm/kit/b.mjs' } }),
  ],
  ['exports for require alone', '@shop/ui', 'packages/ui/all.cjs', ui({ exports: { require: './all.cjs' } })],
  ['main', '@shop/ui', 'packages/ui/src/all.ts', ui({ main: 'lib/all.js' })],
  ['a package with no entry', '@shop/ui', 'packages/ui/index.js', ui({})],
  [
    "pnpm's workspaces",
    'ui/button',
    'kit/button.js',
    { 'pnpm-workspace.yaml': 'packages: [kit]', 'kit/package.json': { name: 'ui' } },
  ],
  [
    'a linked folder',
    'ui',
    'kit/index.js',
    { 'apps/web/package.json': { dependencies: { ui: 'file:../../kit' } }, 'kit/package.json': { name: 'ui' } },
  ],
  [
    'imports',
    '#kit/button',
    'apps/web/kit/button.ts',
    { 'apps/web/package.json': { imports: { '#kit/*': './kit/*.js' } } },
  ],
  [
    "Vite's aliases",
    'kit/button',
    'apps/web/src/ui/button.ts',
    {
      'apps/web/vite.config.ts':
        "export default { resolve: { alias: { kit: path.resolve(__dirname, 'src', 'ui') } } };",
    },
  ],
  [
    'a list of aliases',
    '@kit/button',
    'apps/web/ui/button.ts',
    {
      'apps/web/vite.config.js':
        "export default { resolve: { alias: [{ find: '@kit', replacement: fileURLToPath(new URL('./ui', import.meta.url)) }] } };",
    },
  ],
  ["SvelteKit's $lib", '$lib/button', 'apps/web/src/lib/button.ts', { 'apps/web/package.json': {} }],
  ["Nuxt's ~", '~/button', 'apps/web/app/button.ts', { 'apps/web/package.json': {} }],
])('an import is resolved through %s', (_, specifier, target, files) => {
  expect(graphOf({ ...DECOYS, ...files, [target]: '' }).resolve('apps/web/src/main.ts', specifier)).toBe(target);
});

test.each([
  ['a package whose path ends as a file does', 'next/link', { 'apps/web/src/next/link.ts': '' }],
  [
    'a fixture with the name of a package',
    'react',
    { ...WORKSPACES, 'samples/react/package.json': { name: 'react' }, 'samples/react/index.js': '' },
  ],
  ['what a package does not export', '@shop/ui/inner', { ...ui({ exports: './all.js' }), 'packages/ui/inner.js': '' }],
  [
    "another app's alias",
    '@/button',
    { 'apps/web/package.json': {}, 'apps/admin/tsconfig.json': paths({ '@/*': ['./src/*'] }) },
  ],
  [
    'configs that extend each other',
    'x',
    { 'tsconfig.json': { extends: './a.json' }, 'a.json': { extends: './tsconfig.json' } },
  ],
  ['broken configs', '#a', { 'tsconfig.json': '{', 'package.json': '[', 'vite.config.js': 'export {{' }],
  [
    'values of the wrong type',
    '#a',
    {
      'tsconfig.json': { extends: 3, ...paths({ '**': 4, a: [null] }, { baseUrl: [] }) },
      'package.json': { imports: 1, workspaces: [''] },
    },
  ],
])('an import leads nowhere for %s', (_, specifier, files) => {
  expect(graphOf({ ...DECOYS, ...files }).resolve('apps/web/src/main.ts', specifier)).toBeUndefined();
});
