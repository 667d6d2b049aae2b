import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyDiff, diffBetween, filesInDiff } from '../../src/llm/apply-diff.ts';

const texts = new Map([['a.js', 'one\ntwo\nsame\nthree\nsame\n']]);
const applied = (diff, file?) => applyDiff(diff, texts, file).edits?.get('a.js');

test('a hunk is placed by its text, whatever its header counts', () => {
  const expected = 'one\n2\nsame\nthree\nsame\n';
  expect(applied('--- a/a.js\n+++ b/a.js\n@@ -40,9 +40,1 @@\n one\n-two\n+2\n')).toBe(expected);
  expect(applied('```diff\n@@\n-two\n+2\n```\nThat fixes it.', 'a.js')).toBe(expected);
  for (const bare of [' one\n-two\n+2', '--- a.js\n+++ a.js\n-two\n+2', '```diff\n-two\n+2\n```'])
    expect(applied(bare, 'a.js')).toBe(expected);
});

test('text that stands twice needs the right line number', () => {
  expect(applied('@@ -5 +5 @@\n-same\n+last', 'a.js')).toBe('one\ntwo\nsame\nthree\nlast\n');
  expect(applied('@@ -4 +4 @@\n-same\n+last', 'a.js')).toBeUndefined();
});

test.each([
  ['@@\n-absent\n+2', 'does not match'],
  ['@@ -2,0 +2 @@\n+anywhere', 'does not match'],
  ['Replace two with 2.', 'no unified diff'],
  ['--- a/a.js\n+++ /dev/null\n@@\n-one', 'deletes a file'],
])('%j does not apply', (diff, problem) => {
  expect(applyDiff(diff, texts, 'a.js').problem).toContain(problem);
});

test('a new file is created, and CRLF is kept', () => {
  const diff = '--- /dev/null\n+++ b/new.js\n@@ -0,0 +1 @@\n+x\n--- a/w.js\n+++ b/w.js\n@@\n-a\n+b\n';
  expect(filesInDiff(diff)).toEqual(['new.js', 'w.js']);
  expect([...applyDiff(diff, new Map([['w.js', 'a\r\nc\r\n']])).edits.values()]).toEqual(['x\n', 'b\r\nc\r\n']);
});

test('the diff between two texts turns the first into the second', () => {
  const file = fc
    .array(fc.constantFrom('a', 'b', '  c', '}', 'd();'), { minLength: 1, maxLength: 30 })
    .map((lines) => `${lines.join('\n')}\n`);
  fc.assert(
    fc.property(file, file, (before, after) => {
      fc.pre(before !== after);
      expect(applyDiff(diffBetween('f', before, after), new Map([['f', before]])).edits?.get('f')).toBe(after);
    }),
    { seed: 7, numRuns: 300 },
  );
});
