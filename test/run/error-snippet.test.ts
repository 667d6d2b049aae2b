import { expect, test } from 'vitest';
import { withSnippet } from '../../src/adapters/playwright/error-snippet.ts';

const stack = `Error: no\n    at check (/app/node_modules/expect/index.js:9:1)\n    at ${import.meta.filename}:1:8`;

test("an error of an early Playwright gets the project's own failing line", () => {
  expect(withSnippet({ stack })).toMatchObject({
    location: { file: import.meta.filename, line: 1 },
    snippet: "> 1 | import { expect, test } from 'vitest';",
  });
});

test.each([{ stack, snippet: 'its own' }, { stack: 'Error\n    at /gone.js:1:1' }, { message: 'Timed out' }])(
  '%j stays as it is',
  (error) => expect(withSnippet(error)).toBe(error),
);
