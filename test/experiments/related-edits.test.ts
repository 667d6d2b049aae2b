import { expect, test } from 'vitest';
import { completer } from '../../src/experiments/related-edits.ts';
import { testablesOf } from '../../src/experiments/testables.ts';
import { memoryRepository } from '../support/memory-repository.ts';

const lines = (...all) => `${all.join('\n\n')}\n`;

/** The ids of the hunks that are undone with the one that has this id. */
async function undoneWith(id, before, after) {
  const repository = memoryRepository(before);
  repository.commit('Edit', after);
  const all = await testablesOf(repository, await repository.change(), () => 'source');
  const complete = completer(all, new Map(Object.entries(repository.filesAt())));
  return complete(all.filter(({ hunk }) => hunk.id === id)).map(({ hunk }) => hunk.id);
}

test('a call goes with its import, and not with an edit beside it', async () => {
  const before = {
    'a.js': lines("import { floor } from './m.js';", 'export const x = floor(1);', 'export const y = 1;'),
  };
  const after = { 'a.js': lines("import { ceil } from './m.js';", 'export const x = ceil(1);', 'export const y = 2;') };
  expect(await undoneWith('a.js:3', before, after)).toEqual(['a.js:3', 'a.js:1']);
  expect(await undoneWith('a.js:5', before, after)).toEqual(['a.js:5']);
});

test("a Python module's new value goes with its use", async () => {
  const before = { 'a.py': lines('import db', 'def cut(text):', '    return text') };
  const after = { 'a.py': lines('import db\nMOST = 5', 'def cut(text):', '    return text[:MOST]') };
  expect(await undoneWith('a.py:2', before, after)).toEqual(['a.py:2', 'a.py:6']);
});

test.each([
  ['app/orders/done/page.jsx', "go('/orders/done?new=1');", true],
  ['app/banner.vue', "load('./banner.vue');", true],
  ['app/orders/sent/page.jsx', "go('/orders/done');", false],
  ['app/title.js', "show('<title>Orders</title>');", false],
])('the deleted file %s, and the line %s', async (file, line, comesBack) => {
  const before = { 'a.js': lines('// Orders.', line), [file]: lines('export default 1;') };
  const after = { 'a.js': lines('// Orders.', "go('/orders');"), [file]: undefined };
  expect(await undoneWith('a.js:3', before, after)).toEqual(['a.js:3', ...(comesBack ? [`${file}:1`] : [])]);
});

test('an import that another new line needs stays', async () => {
  const before = { 'a.js': lines('// Sums.', 'export const x = 1;', 'export const y = 1;') };
  const after = {
    'a.js': lines("import { ceil } from './m.js';", 'export const x = ceil(1);', 'export const y = ceil(2);'),
  };
  expect(await undoneWith('a.js:3', before, after)).toEqual(['a.js:3']);
});

test('a rename goes with its uses in other files', async () => {
  const named = (name) => ({
    'm.js': lines(`export function ${name}() {}`),
    'a.js': lines(`import { ${name} } from './m.js';`, `${name}();`),
  });
  expect((await undoneWith('m.js:1', named('total'), named('sum'))).sort()).toEqual(['a.js:1', 'a.js:3', 'm.js:1']);
});

test.each([
  ['a block', 'if (ready) {', '}'],
  ['an element', '<Panel title="Sums">', '</Panel>'],
  ['a fragment', '<>', '</>'],
])('the two ends of %s go together, without the edit between them', async (_, open, close) => {
  const before = { 'a.jsx': lines('first();', 'second(1);', 'third();', 'last(1);') };
  const after = { 'a.jsx': `${open}\n${lines('first();', 'second(2);', `third();\n${close}`, 'last(2);')}` };
  expect(await undoneWith('a.jsx:1', before, after)).toEqual(['a.jsx:1', 'a.jsx:7']);
  expect(await undoneWith('a.jsx:7', before, after)).toEqual(['a.jsx:7', 'a.jsx:1']);
  expect(await undoneWith('a.jsx:4', before, after)).toEqual(['a.jsx:4']);
});

test('two blocks stay apart, and a type is no element', async () => {
  const before = { 'a.ts': lines('one();', 'two();', 'let a: Set<Item>;', 'let b;') };
  const after = {
    'a.ts': lines('try {\none();\n} finally {}', 'try {\ntwo();\n} finally {}', 'let a;', 'let b: Set<Item>;'),
  };
  expect(await undoneWith('a.ts:1', before, after)).toEqual(['a.ts:1', 'a.ts:3']);
  expect(await undoneWith('a.ts:9', before, after)).toEqual(['a.ts:9']);
});

test('a version goes with its lock file', async () => {
  const at = (version) => ({
    'package.json': `{\n  "dependencies": {\n    "left": "^${version}"\n  }\n}\n`,
    'package-lock.json': `{ "left": "${version}" }\n`,
  });
  expect(await undoneWith('package.json:3', at('1.0.0'), at('2.0.0'))).toEqual([
    'package.json:3',
    'package-lock.json:1',
  ]);
});
