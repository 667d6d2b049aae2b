import { expect, test } from 'vitest';
import { notToBe } from '../support/memory-reports.ts';
import { memoryRepository } from '../support/memory-repository.ts';
import { triageTests } from '../support/triage.ts';
import { graphOf } from './support.ts';

const APP = {
  'price.js':
    'export function total() {}\nexport default function round() {}\nexport class Cart {\n  refill(rows) {}\n}',
  'renamed.js': "export { total as sum, default as rounded } from './price.js';",
  'barrel.js': "export * from './renamed.js';\nexport * as prices from './price.js';",
  'a.js': "import { sum as add, rounded } from './barrel.js';\nconst a = () => add() + rounded();",
  'b.js': "import * as all from './price.js';\nconst b = () => run(all);",
  'c.js': "const c = () => import('./price.js');",
  'd.js': "import near from './price.js';\nconst d = (cart) => near(cart.refill());",
  'e.js': "import { prices } from './barrel.js';\nconst e = () => prices;",
  'f.js': "const { total } = require('./price.js');\nconst f = () => total() + fetch('/api/notes/1');",
  'server.js': "app.get('/api/notes/:id', () => render('note'));",
  'views/note.ejs': '<p>Note</p>',
  'rules.py': 'def limit():\n    pass',
  'api.py': 'def check():\n    return limit()',
};

test('users, which are found backwards, are those whose edges lead to a unit', () => {
  const whole = graphOf(APP);
  const idOf = ({ file, start, name }) => `${file}:${start} ${name}`;
  const edges = whole.files
    .flatMap(whole.unitsOf)
    .flatMap((from) => whole.edgesFrom(from).map(({ to }) => `${idOf(from)} > ${idOf(to)}`));
  const backwards = whole.files.flatMap((file) => {
    const fresh = graphOf(APP);
    return fresh
      .unitsOf(file)
      .flatMap((to) => [...fresh.usersOf(to), ...fresh.requestersOf(to)].map((from) => `${idOf(from)} > ${idOf(to)}`));
  });
  expect(new Set(backwards)).toEqual(new Set(edges));
  expect(new Set(edges.map((edge) => edge.split(':')[0]))).toEqual(
    new Set(['a.js', 'b.js', 'c.js', 'd.js', 'e.js', 'f.js', 'server.js', 'api.py']),
  );
});

test('a triage spends no room on files that the change and the failure do not lead to', async () => {
  // Either kind alone would overflow the room for outlines, and the document would say so.
  const bulk = '// a b c d e f g h\n'.repeat(12_000);
  const others = Array.from({ length: 20 }, (_, n) => [
    [`src/part${n}.js`, `export const part${n} = (rows) => rows.map((row) => row.total);\n${bulk}`],
    [
      `tests/part${n}.spec.js`,
      `import { part${n} } from '../src/part${n}.js';\ntest('part', () => part${n}([]));\n${bulk}`,
    ],
  ]);
  const repository = memoryRepository({
    ...Object.fromEntries(others.flat()),
    'src/price.js': 'export const price = () => 12;\n',
    'tests/price.spec.js':
      "import { price } from '../src/price.js';\ntest('price', () => {\n  expect(price()).toBe(12);\n});",
  });
  repository.commit('Tidy up', { 'src/price.js': ['12', '13'] });

  const failing = { file: 'tests/price.spec.js', title: 'price', error: notToBe(12, 13), at: 'tests/price.spec.js:3' };
  const { clusters, notes } = await triageTests([failing], { repository });
  const [cluster] = clusters;

  expect([...cluster.suspects, ...(cluster.leads ?? [])]).toMatchObject([{ file: 'src/price.js' }]);
  expect(notes).toEqual([]);
});
