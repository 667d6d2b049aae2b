import { describe, expect, test } from 'vitest';
import { filesOf, filesWith, graphOf } from './support.ts';

const SCRIPT = 'export default function Page() {}';
const HANDLERS = 'export function GET() {}\nexport const POST = () => {};';
const MARKUP = '<p>Text</p>';
const using = (dependency) => ({ 'package.json': { dependencies: { [dependency]: '1' } } });

const APPS = {
  "Next.js's app router": [
    {
      ...using('next'),
      ...filesWith(
        SCRIPT,
        'middleware.ts',
        'app/layout.tsx',
        'app/page.tsx',
        'app/(shop)/layout.tsx',
        'app/(admin)/layout.tsx',
      ),
      ...filesWith(
        SCRIPT,
        'app/(shop)/items/[id]/page.tsx',
        'app/(shop)/items/new/page.tsx',
        'app/(shop)/items/Card.tsx',
      ),
      ...filesWith(SCRIPT, 'app/docs/[[...path]]/page.tsx', 'app/_old/page.tsx', 'app/[locale]/help/page.tsx'),
      ...filesWith(SCRIPT, 'app/feed/@modal/(..)photo/[id]/page.tsx'),
      'app/api/items/route.ts': HANDLERS,
    },
    {
      '/': 'app/page.tsx middleware.ts app/layout.tsx',
      '/items/7?tab=2': 'app/(shop)/items/[id]/page.tsx middleware.ts app/layout.tsx app/(shop)/layout.tsx',
      '/items/new': 'app/(shop)/items/new/page.tsx middleware.ts app/layout.tsx app/(shop)/layout.tsx',
      '/docs': 'app/docs/[[...path]]/page.tsx middleware.ts app/layout.tsx',
      '/docs/a/b': 'app/docs/[[...path]]/page.tsx middleware.ts app/layout.tsx',
      '/help': 'app/[locale]/help/page.tsx middleware.ts app/layout.tsx',
      '/de/help': 'app/[locale]/help/page.tsx middleware.ts app/layout.tsx',
      '/photo/1': 'app/feed/@modal/(..)photo/[id]/page.tsx middleware.ts app/layout.tsx',
      '/api/items': 'app/api/items/route.ts middleware.ts',
      '/items/Card/more': '',
      '/_old': '',
    },
  ],
  "Next.js's pages router": [
    {
      ...using('next'),
      ...filesWith(
        SCRIPT,
        'src/pages/_app.js',
        'src/pages/index.js',
        'src/pages/blog/[...slug].js',
        'src/pages/api/items/[id].ts',
      ),
    },
    {
      '/': 'src/pages/index.js src/pages/_app.js',
      '/blog/a/b': 'src/pages/blog/[...slug].js src/pages/_app.js',
      '/fr/blog/a': 'src/pages/blog/[...slug].js src/pages/_app.js',
      '/_next/data/build/blog/a.json': 'src/pages/blog/[...slug].js src/pages/_app.js',
      '/api/items/3': 'src/pages/api/items/[id].ts',
      '/blog': '',
    },
  ],
  SvelteKit: [
    {
      ...using('@sveltejs/kit'),
      ...filesWith(
        MARKUP,
        'src/routes/+layout.svelte',
        'src/routes/(app)/[[kind]]/items/[id=int]/+page.svelte',
        'src/routes/other/+layout.svelte',
      ),
      ...filesWith('export const load = () => {};', 'src/routes/(app)/[[kind]]/items/[id=int]/+page.server.ts'),
      'src/hooks.server.ts': 'export const handle = () => {};',
      'src/routes/files/[...path]/+server.ts': HANDLERS,
    },
    {
      '/items/3/__data.json':
        'src/routes/(app)/[[kind]]/items/[id=int]/+page.svelte src/routes/(app)/[[kind]]/items/[id=int]/+page.server.ts src/routes/+layout.svelte src/hooks.server.ts',
      '/files': 'src/routes/files/[...path]/+server.ts src/hooks.server.ts',
      '/other': '',
    },
  ],
  Nuxt: [
    {
      'nuxt.config.ts': '',
      ...filesWith(
        MARKUP,
        'app/app.vue',
        'app/layouts/default.vue',
        'app/layouts/wide.vue',
        'app/pages/items.vue',
        'app/pages/items/[id].vue',
      ),
      'app/pages/admin.vue': "<script setup>\ndefinePageMeta({ layout: 'wide', middleware: ['auth'] });\n</script>",
      ...filesWith(
        SCRIPT,
        'app/middleware/auth.ts',
        'server/api/items.get.ts',
        'server/api/items.post.ts',
        'server/routes/feed.ts',
      ),
    },
    {
      '/items/3': 'app/pages/items/[id].vue app/app.vue app/layouts/default.vue app/pages/items.vue',
      '/admin': 'app/pages/admin.vue app/app.vue app/layouts/wide.vue app/middleware/auth.ts',
      '/api/items': 'server/api/items.get.ts',
      '/feed': 'server/routes/feed.ts',
    },
  ],
  Remix: [
    {
      ...using('@remix-run/dev'),
      ...filesWith(
        SCRIPT,
        'app/root.tsx',
        'app/routes/_index.tsx',
        'app/routes/notes.tsx',
        'app/routes/notes.$id/route.tsx',
      ),
      ...filesWith(
        SCRIPT,
        'app/routes/notes_.print.tsx',
        'app/routes/_auth.tsx',
        'app/routes/_auth.login.tsx',
        'app/routes/users+/$name.tsx',
      ),
      'app/routes/robots[.]txt.ts': 'export const loader = () => {};',
    },
    {
      '/': 'app/routes/_index.tsx app/root.tsx',
      '/notes/3.data': 'app/routes/notes.$id/route.tsx app/root.tsx app/routes/notes.tsx',
      '/notes/print': 'app/routes/notes_.print.tsx app/root.tsx',
      '/login': 'app/routes/_auth.login.tsx app/root.tsx app/routes/_auth.tsx',
      '/users/ann': 'app/routes/users+/$name.tsx app/root.tsx',
      '/robots.txt': 'app/routes/robots[.]txt.ts',
    },
  ],
  Astro: [
    {
      ...using('astro'),
      ...filesWith(MARKUP, 'src/pages/blog/[...slug].astro', 'src/pages/_part.astro'),
      'src/pages/feed.xml.ts': HANDLERS,
    },
    { '/blog': 'src/pages/blog/[...slug].astro', '/feed.xml': 'src/pages/feed.xml.ts', '/_part': '' },
  ],
};

describe.each(Object.entries(APPS))('%s', (_, [files, served]) => {
  const graph = graphOf(files);
  test.each(Object.entries(served))('%s', (path, expected) => {
    expect(filesOf(graph.serving('GET', path)).join(' ')).toBe(expected);
  });
});

const namesOf = (units) => units.map(({ name }) => name);

test('a method runs its own handler, and only a form runs an action', () => {
  const next = graphOf({
    ...using('next'),
    'app/api/a/route.ts': "export { save as POST } from '../../../save';\nexport function GET() {}",
    'save.ts': 'export function save() {}',
  });
  expect(namesOf(next.serving('POST', '/api/a', 'data'))).toEqual(['save']);
  const remix = graphOf({ ...using('@remix-run/dev'), 'app/routes/a.tsx': `export function action() {}\n${SCRIPT}` });
  expect(namesOf(remix.serving('GET', '/a', 'page'))).toEqual(['Page']);
  expect(namesOf(remix.serving('POST', '/a', 'data'))).toEqual(['action', 'Page']);
});

test("a page for every address takes no server's route, and no other site's", () => {
  const graph = graphOf({
    'web/next.config.js': '',
    'web/app/[...all]/page.tsx': SCRIPT,
    'api/app.js': "app.get('/orders/:id', () => {});",
  });
  expect(filesOf(graph.serving('GET', '/orders/3'))).toEqual(['api/app.js']);
  expect(graph.serving('POST', '/collect', 'data')).toEqual([]);
  expect(graph.ownerOf('/v1/charges')).not.toBe('app');
  expect(graph.ownerOf('/charges')).not.toBe('app');
});

test('of two apps with one address, that of the failed spec answers', () => {
  const files = filesWith(SCRIPT, ...['a', 'b'].flatMap((app) => [`${app}/next.config.js`, `${app}/app/page.tsx`]));
  const servedFor = (spec) => filesOf(graphOf(files, { changed: [], specs: [spec] }).serving('GET', '/'));
  expect(servedFor('b/e2e/home.spec.ts')).toEqual(['b/app/page.tsx']);
  expect(servedFor('e2e/home.spec.ts')).toEqual(['a/app/page.tsx', 'b/app/page.tsx']);
});

test('Nuxt needs no import for components and composables', () => {
  const graph = graphOf({
    'nuxt.config.ts': '',
    'pages/index.vue': '<script setup>\nconst cart = useCart();\n</script>\n<template><cart-total /></template>',
    'components/cart/Total.vue': MARKUP,
    'components/Total.vue': MARKUP,
    'composables/cart.ts': 'export function useCart() {}',
  });
  const used = graph
    .unitsOf('pages/index.vue')
    .flatMap(graph.edgesFrom)
    .map(({ to }) => to);
  expect(filesOf(used).sort()).toEqual(['components/cart/Total.vue', 'composables/cart.ts', 'pages/index.vue']);
  for (const file of ['components/cart/Total.vue', 'composables/cart.ts'])
    expect(filesOf(graph.unitsOf(file).flatMap(graph.usersOf))).toEqual(['pages/index.vue']);
});
