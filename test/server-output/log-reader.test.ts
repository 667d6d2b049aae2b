import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LogReader, readLog } from '../../src/server-output/log-reader.ts';

const recorded = (name) => readFileSync(new URL(`../fixtures/server-output/${name}.txt`, import.meta.url), 'utf8');
const errorsIn = (text) => readLog('log', text).errors;
const gistOf = ({ kind, message, frames }) => [kind, message, frames[0] && `${frames[0].file}:${frames[0].line}`];
const STACK = 'TypeError: no total\n    at sum (/app/src/cart.js:7:3)\n    at run (/app/node_modules/x/y.js:1:1)\n';

describe('what the tools really printed', () => {
  test.each([
    ['node-crash', 'crash', "(reading 'b')", '/ci/app/src/crash.mjs:2'],
    ['node-imp', 'crash', 'Cannot find module', '/ci/app/src/imp.mjs:0'],
    ['node-named', 'crash', "export named 'nope'", '/ci/app/src/named.mjs:1'],
    ['node-rej', 'crash', 'Error: first', '/ci/app/src/rej.mjs:1'],
    ['node-req', 'crash', "Cannot find module './gone'", '/ci/app/src/req.cjs:1'],
    ['node-syn', 'crash', 'SyntaxError: Unexpected token', '/ci/app/src/syn.mjs:1'],
    ['py', 'exception', 'ValueError: no a', '/ci/app/src/a.py:5'],
    ['py-syn', 'exception', 'SyntaxError: invalid syntax', '/ci/app/src/b.py:1'],
    ['tsc', 'build', 'TS2322', 'src/t.ts:1'],
    ['tsc-pretty', 'build', 'TS2322', 'src/t.ts:1'],
    ['esbuild', 'build', 'Expected identifier', 'src/syn.mjs:1'],
    ['esbuild-imp', 'build', 'Could not resolve', 'src/imp.mjs:1'],
    ['vite-imp', 'build', 'Could not resolve', 'src/imp.mjs:1'],
    ['vite-named', 'build', 'is not exported', 'src/named.mjs:1'],
    ['vite-syn', 'build', 'Unexpected token', 'src/syn.mjs:1'],
  ])('%s', (name, kind, words, place) => {
    expect(errorsIn(recorded(name)).map(gistOf)).toEqual([[kind, expect.stringContaining(words), place]]);
  });

  test('the file that could not be imported is named too', () => {
    expect(errorsIn(recorded('node-imp'))[0].frames.at(-1)).toEqual({ file: '/ci/app/src/gone.js', line: 0 });
  });

  test('neither prefixes nor the size of the pieces change what is found', () => {
    const prefixes = [
      '[WebServer] ',
      '\u001b[2m[api] \u001b[22m',
      'api-1  | ',
      'web:build: ',
      '2025-01-01T10:00:00.1234567Z ',
    ];
    const names = fc.constantFrom('node-crash', 'py', 'tsc-pretty', 'vite-named');
    fc.assert(
      fc.property(names, fc.subarray(prefixes), fc.integer({ min: 1, max: 99 }), (name, some, size) => {
        const text = recorded(name).replace(/^(?=.|\n)/gm, some.join(''));
        const reader = new LogReader();
        for (let at = 0; at < text.length; at += size) reader.write(text.slice(at, at + size));
        expect(reader.end('log').errors.map(gistOf)).toEqual(errorsIn(recorded(name)).map(gistOf));
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

test.each([
  [
    'Failed to compile.\n\n./app/(shop)/[id]/page.tsx:12:5\nType error: Property x does not exist.\n\n> 12 |  a.x\n',
    ['build', 'Type error: Property x does not exist.', './app/(shop)/[id]/page.tsx:12'],
  ],
  [
    " ⨯ ./src/a.tsx:2:1\nModule not found: Can't resolve './b'\n\nImport trace for requested module:\n./src/page.tsx\n",
    ['build', "Module not found: Can't resolve './b'", './src/a.tsx:2'],
  ],
  [
    "ERROR in ./src/a.js 3:0-20\nModule not found: Error: Can't resolve './b' in '/app/src'\n",
    ['build', "Module not found: Error: Can't resolve './b' in '/app/src'", './src/a.js:3'],
  ],
  [
    '9:01:02 AM [vite] Internal server error: Transform failed with 1 error:\n/app/src/a.ts:4:2: ERROR: Expected ";"\n  Plugin: vite:esbuild\n',
    ['build', '/app/src/a.ts:4:2: ERROR: Expected ";"', '/app/src/a.ts:4'],
  ],
  [
    ' ⨯ TypeError: x is not a function\n    at Page (webpack-internal:///(rsc)/./app/page.tsx:9:5)\n GET / 500 in 9ms\n',
    ['exception', 'TypeError: x is not a function', './app/page.tsx:9'],
  ],
  [' ⨯ Error: no\n    at Page (app/(shop)/page.tsx:9:5)\n', ['exception', 'Error: no', 'app/(shop)/page.tsx:9']],
  [
    'ValidationError: \nInvalid call\nUnknown argument `x`.\n    at save (/app/db.js:3:1)\n',
    ['exception', 'ValidationError: Unknown argument `x`.', '/app/db.js:3'],
  ],
  [
    `${JSON.stringify({ level: 50, time: 5, err: { stack: STACK } })}\n`,
    ['exception', 'TypeError: no total', '/app/src/cart.js:7'],
  ],
  [
    'ERROR in app: Exception on /a [GET]\nTraceback (most recent call last):\n  File "/x/site-packages/f.py", line 1, in w\n    go()\n  File "/app/v.py", line 8, in a\n    get()\nshop.Item.DoesNotExist: none\n',
    ['exception', 'shop.Item.DoesNotExist: none', '/app/v.py:8'],
  ],
  [
    'java.lang.IllegalStateException: no\n\tat a.Cart.sum(Cart.java:12) ~[main/:na]\n',
    ['exception', 'java.lang.IllegalStateException: no', 'Cart.java:12'],
  ],
  [
    '      System.NullReferenceException: no\n         at A.Cart.Sum(Int32 n) in /src/Cart.cs:line 5\n',
    ['exception', 'System.NullReferenceException: no', '/src/Cart.cs:5'],
  ],
  [
    'panic: nil map\n\ngoroutine 1 [running]:\nmain.sum(0x1)\n\t/app/cart.go:9 +0x1d\nexit status 2\n',
    ['crash', 'panic: nil map', '/app/cart.go:9'],
  ],
  [
    "NoMethodError (undefined method `x' for nil):\n\napp/models/cart.rb:4:in `sum'\n",
    ['exception', "NoMethodError (undefined method `x' for nil):", 'app/models/cart.rb:4'],
  ],
  [
    'PHP Fatal error:  Uncaught TypeError: no in /app/Cart.php:6\nStack trace:\n#0 /app/index.php(2): sum()\n',
    ['exception', 'TypeError: no in /app/Cart.php:6', '/app/Cart.php:6'],
  ],
])('%j', (text, gist) => expect(errorsIn(text).map(gistOf)).toEqual([gist]));

test.each([
  `(node:7) [DEP0005] DeprecationWarning: Buffer() is old\n${STACK.replace(/.*\n/, '')}`,
  `Warning: each child needs a key\n${STACK.replace(/.*\n/, '')}`,
  `WARN could not warm the cache ${STACK}`,
  `[warn] ${STACK}`,
  `[WebServer] [WARNING] ${STACK}`,
  `${JSON.stringify({ level: 'warn', stack: STACK })}\n`,
  'WARNING:root:retrying\nTraceback (most recent call last):\n  File "/app/a.py", line 1, in f\n    g()\nOSError: no\n',
  "WARNING in ./src/a.js 1:0-9\nModule not found: Error: Can't resolve 'optional'\n",
  " ⚠ ./src/a.ts\nModule not found: Can't resolve 'optional'\n",
  '▲ [WARNING] Duplicate key\n\n    src/a.ts:1:2:\n',
  'GET /a 500 Internal Server Error\n',
  `  1) [chromium] › a.spec.ts:3:1 › pays\n\n${STACK.replace(/^/gm, '    ')}`,
  '  1 failed\n  × pays 12ms\n',
])('no error: %j', (text) => expect(errorsIn(text)).toEqual([]));

test('a flood keeps its first and its last errors, each of bounded size', () => {
  const flood = Array.from({ length: 1_000 }, (_, line) => `Error: no\n    at f (/app/a.js:${line + 1}:1)\n`);
  const errors = errorsIn(`${flood.join('')}Error: ${'x'.repeat(1e6)}\n${'    at g (/app/b.js:1:1)\n'.repeat(5_000)}`);
  expect(errors).toHaveLength(200);
  expect([errors[0].frames[0].line, errors.at(-1).frames[0].file]).toEqual([1, '/app/b.js']);
  expect(JSON.stringify(errors.at(-1)).length).toBeLessThan(6_000);
});
