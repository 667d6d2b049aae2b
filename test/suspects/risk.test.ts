import { createTwoFilesPatch } from 'diff';
import { expect, test } from 'vitest';
import { hunksOf } from '../../src/change/hunks.ts';
import { roleOf } from '../../src/domain/roles.ts';
import { buildGraph } from '../../src/source/graph.ts';
import { editsOf } from '../../src/suspects/edits.ts';
import { RISK } from '../../src/suspects/risk.ts';

function riskOfEdit(path, before, after) {
  const patch = createTwoFilesPatch(path, path, `${before}\n`, `${after}\n`);
  const hunks = hunksOf({ path, status: 'modified', patch: patch.slice(patch.indexOf('@@')) });
  return Math.max(...editsOf(hunks, buildGraph(new Map([[path, after]]), roleOf)).map((edit) => edit.risk()));
}
const inFunction = (body) => `export function run(item, limit) {\n  ${body}\n}`;

test.each([
  ['a flipped comparison', 'return item.size < limit;', 'return item.size <= limit;'],
  ['a reversed comparison', 'return item.size > 0;', 'return item.size < 0;'],
  ['a reversed sort', 'rows.sort((a, b) => a.age - b.age);', 'rows.sort((a, b) => b.age - a.age);'],
  [
    'a reversed text sort',
    'rows.sort((a, b) => a.name.localeCompare(b.name));',
    'rows.sort((a, b) => b.name.localeCompare(a.name));',
  ],
  ['swapped branches', "return item.open ? 'open' : 'shut';", "return item.open ? 'shut' : 'open';"],
  ['a reordered list', "const ranks = ['low', 'mid', 'high'];", "const ranks = ['high', 'mid', 'low'];"],
  ['a negation that moved', 'return !item.a && item.b;', 'return item.a && !item.b;'],
  ['a template whose values trade places', 'return `${item} of ${limit}`;', 'return `${limit} of ${item}`;'],
  ['a new negation', 'if (item.open) stop();', 'if (!item.open) stop();'],
  ['another field', 'return item.name;', 'return item.title;'],
  ['another number', 'return limit ?? 20;', 'return limit ?? 2;'],
  ['a lost await', 'const rows = await load(item);', 'const rows = load(item);'],
  ['swapped arguments', 'save(item, limit);', 'save(limit, item);'],
  ['or for and', 'return item.a && item.b;', 'return item.a || item.b;'],
  ['a deleted call', 'save(item);\n  refresh();\n  done();', 'save(item);\n  done();'],
  ['a call that became a value', 'send({ total: total() });', 'send({ total });'],
])('%s changes behaviour', (_, before, after) => {
  expect(riskOfEdit('src/run.js', inFunction(before), inFunction(after))).toBeGreaterThanOrEqual(RISK.loses);
});

test.each([
  ['a renamed variable', 'return item.rows.map((row) => row.id);', 'return item.rows.map((entry) => entry.id);'],
  ['an extracted variable', 'return item.size * limit;', 'const { size } = item;\n  return size * limit;'],
  ['a mirrored comparison', 'return item.size >= limit;', 'return limit <= item.size;'],
  ['a re-wrapped call', 'save(item, limit);', 'save(\n    item,\n    limit,\n  );'],
  ['a template for a concatenation', "return limit + ' rows';", 'return `${limit} rows`;'],
  ['a comment', 'save(item);', '// Keep it.\n  save(item);'],
  ['a new field', 'return { id: item.id };', 'return { id: item.id, age: limit * 2 };'],
  [
    'a new attribute',
    'return <input name="q" value={item.text} />;',
    'return <input name="q" placeholder="Find" value={item.text} />;',
  ],
])('%s does not', (_, before, after) => {
  expect(riskOfEdit('src/run.jsx', inFunction(before), inFunction(after))).toBeLessThanOrEqual(RISK.addsField);
});

test('an extracted function is read together with its caller', () => {
  const check = "if (item.size > limit) throw new RangeError('too big');";
  const rest = 'save(item);\n  log(item);\n  done(item);';
  const extracted = (body) =>
    `${inFunction(`assertFits(item, limit);\n  ${rest}`)}\n\nfunction assertFits(item, limit) {\n  ${body}\n}`;
  const before = inFunction(`${check}\n  ${rest}`);
  expect(riskOfEdit('src/run.js', before, extracted(check))).toBeLessThanOrEqual(RISK.addsField);
  expect(riskOfEdit('src/run.js', before, extracted(check.replace('>', '>=')))).toBeGreaterThanOrEqual(RISK.loses);
});
