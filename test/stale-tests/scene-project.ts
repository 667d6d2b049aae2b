// Builds one small web app, with a page, a spec and a commit for each scene.

/** In a scene's files, «old→new» marks what its commit changes in the app, and what the patch must change in the tests. */
const MARK = /«([^«→»]*)→([^«→»]*)»/g;
export const before = (text) => text.replace(MARK, '$1');
export const after = (text) => text.replace(MARK, '$2');

export const spec = (id, body, imports = '') => `import { expect, test } from '@playwright/test';
${imports}
test('${id}', async ({ page }) => {
  await page.goto('/${id}');
  ${body}
});
`;

const CONFIG = `const timeout = Number(process.env.PATIENCE);
export default {
  testDir: 'e2e',
  workers: 2,
  timeout: 90_000,
  expect: { timeout },
  use: {
    baseURL: 'http://127.0.0.1:' + process.env.PORT,
    actionTimeout: timeout,
    navigationTimeout: 4 * timeout,
    trace: process.env.TRACE && { mode: 'retain-on-failure', screenshots: false, sources: false },
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    },
  },
  webServer: { command: 'node src/server.js', port: Number(process.env.PORT) },
};
`;

const server = (scenes) => `import { createServer } from 'node:http';
${scenes.map(({ id }) => `import { ${id}Page } from './pages/${id}.js';`).join('\n')}

const routes = new Map();
const app = { get: (path, render) => routes.set(path, render) };

${scenes.map(({ id, path = `/${id}` }) => `app.get('${path}', ${id}Page);`).join('\n\n')}

createServer((request, response) => {
  const render = routes.get(request.url.split('?')[0]);
  response.writeHead(render ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' });
  response.end(render ? render() : '<h1>Not found</h1>');
}).listen(process.env.PORT, '127.0.0.1');
`;

const pagesOf = (scene) => [scene, ...(scene.pages ?? []).map((id) => ({ id }))];

const appOf = ({ id, html, code = '', app }) => ({
  [`src/pages/${id}.js`]: `${code}\nexport function ${id}Page() {\n  return \`\n    ${html}\n  \`;\n}\n`,
  ...app,
});

export const testsOf = ({ id, steps, imports, tests }) => ({
  ...(steps && { [`e2e/${id}.spec.ts`]: spec(id, steps, imports) }),
  ...tests,
});

const mapped = (files, side) => Object.fromEntries(Object.entries(files).map(([file, text]) => [file, side(text)]));

/** The app's first files, and a commit for each scene. */
export function historyOf(scenes) {
  const files = Object.assign({}, ...scenes.map(appOf), ...scenes.map(testsOf));
  return {
    files: {
      'package.json': '{ "type": "module" }\n',
      'playwright.config.js': CONFIG,
      ...mapped({ 'src/server.js': server(scenes.flatMap(pagesOf)), ...files }, before),
    },
    commits: scenes.map((scene) => {
      const route = scene.path && { 'src/server.js': [`'${before(scene.path)}'`, `'${after(scene.path)}'`] };
      return { message: scene.message, changes: { ...mapped(appOf(scene), after), ...route } };
    }),
  };
}
