// Serves every app in the working directory. A request's `x-app` header says which one it is for.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const apps = new Map();
for (const id of readdirSync('.').filter((name) => existsSync(`${name}/src/main.jsx`))) {
  const options = { bundle: true, write: false, minify: true, jsx: 'automatic', jsxImportSource: 'preact' };
  const { outputFiles } = await build({ entryPoints: [`${id}/src/main.jsx`], ...options });
  const [api, style] = [`${id}/server/api.js`, `${id}/src/style.css`];
  apps.set(id, {
    script: outputFiles[0].text,
    style: existsSync(style) ? readFileSync(style, 'utf8') : '',
    api: existsSync(api) ? await import(pathToFileURL(api)) : undefined,
  });
}

createServer(({ url, headers }, response) => {
  const { script, style, api } = apps.get(headers['x-app']) ?? {};
  const send = (status, type, body) =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
  const answer = api?.handle(url);
  if (answer) send(answer[0], 'application/json', JSON.stringify(answer[1]));
  else if (url === '/main.js') send(200, 'text/javascript', script);
  else send(200, 'text/html', `<!doctype html><style>${style}</style><body><script src="/main.js"></script>`);
}).listen(process.env.PORT, '127.0.0.1');
