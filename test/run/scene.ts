import { spec } from '../action/scenes.ts';

export const PLAYWRIGHT = 'node node_modules/@playwright/test/cli.js test';

/** An app that is built into `dist`, and whose server logs to standard output. Its tests need no browser. */
export const BUILT_APP = {
  '.gitignore': 'node_modules\ndist\ntest-results\nown.json\n',
  'package.json': JSON.stringify({
    scripts: { build: 'rm -rf dist && cp -r src dist', e2e: 'playwright test && touch "$DEPLOYED"' },
  }),
  'playwright.config.js': `const { PORT } = process.env;
module.exports = {
  workers: 1,
  reporter: [['list'], ['json', { outputFile: 'own.json' }]],
  use: { baseURL: 'http://127.0.0.1:' + PORT },
  webServer: [{ command: 'node dist/server.js', port: Number(PORT) }],
};
`,
  'src/server.js': `const { total } = require('./price.js');
require('node:http').createServer((request, response) => {
  try {
    response.end(String(total({ items: [{ cents: 100 }] })));
  } catch (error) {
    console.log(error.stack);
    response.writeHead(500).end();
  }
}).listen(process.env.PORT, '127.0.0.1');
`,
  'tests/total.spec.js': spec(`test('totals', async ({ request }) => {
  await expect(await request.get('/total')).toBeOK();
});`),
};

export const PASSING = spec("test('adds', () => expect(1 + 1).toBe(2));");
export const FAILING = spec("test('is old', () => expect('left').toBe('right'));");
