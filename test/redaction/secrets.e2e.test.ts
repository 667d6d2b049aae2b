// The built action among servers on loopback: what leaves it, and by which route. Every secret here is made up.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { recordedPull } from '../action/scenes.ts';
import { reply } from '../llm/scene.ts';
import { jsonReport } from '../reports/support.ts';
import { startWebhook } from '../slack/webhook.ts';
import { scratch } from '../support/cli.ts';
import { MODEL, startModel } from '../support/model-server.ts';
import { runAction } from '../support/runner.ts';

const PASSWORD = 'correct-horse-battery';
/** A name for this machine that, unlike `localhost`, is not exempt from the proxy. */
const HOST = 'service.localhost';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

function splice(socket, port) {
  const onward = connect(port, '127.0.0.1');
  socket.on('error', () => onward.destroy());
  onward.on('error', () => socket.destroy());
  socket.pipe(onward).pipe(socket);
}

/** Whatever host is asked for, it goes on to that port on loopback. */
async function startProxy(login) {
  const seen = [];
  const admits = ({ method, url, headers }) => {
    seen.push(`${method} ${url}`);
    return headers['proxy-authorization'] === `Basic ${btoa(login)}`;
  };
  const server = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const { port, pathname: path } = new URL(request.url);
    const { method, headers } = request;
    request.pipe(
      forward({ host: '127.0.0.1', port, path, method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).on('connect', (request, socket) => {
    if (!admits(request)) return socket.on('error', () => {}).end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, Number(request.url.split(':')[1]));
  });
  return { seen, address: `127.0.0.1:${await listen(server)}` };
}

/** Puts TLS in front of a server. */
async function secured(url) {
  const [key, cert] = [join(scratch(), 'key.pem'), join(scratch(), 'cert.pem')];
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${HOST}`;
  execFileSync('openssl', [...options.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const { port, pathname } = new URL(url);
  const server = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
    splice(socket, Number(port)),
  );
  return { cert, url: `https://${HOST}:${await listen(server)}${pathname}` };
}

/** A failed sign-in, with a model behind https and a webhook behind http. */
async function runBehindProxy(login) {
  const { github, event } = await recordedPull();
  const message = `Error: Could not sign in as qa with ${PASSWORD}`;
  github.upload('playwright-report', {
    'report.json': jsonReport([{ title: 'signs in', outcome: 'failed', message }]),
  });
  const [model, webhook, proxy] = await Promise.all([startModel(() => reply()), startWebhook(), startProxy('ci:p@ss')]);
  const { url, cert } = await secured(model.url);
  const result = await runAction(github, event, {
    inputs: {
      'html-report': 'true',
      'llm-base-url': url,
      'llm-model': MODEL,
      'slack-webhook-url': webhook.url.replace('127.0.0.1', HOST),
    },
    env: {
      E2E_PASSWORD: PASSWORD,
      NO_PROXY: '127.0.0.1',
      NODE_EXTRA_CA_CERTS: cert,
      HTTPS_PROXY: `http://${login}@${proxy.address}`,
      http_proxy: `http://${login}@${proxy.address}`,
    },
  });
  return { github, model, webhook, proxy, result };
}

function textOf(bytes) {
  const start = Buffer.from(bytes).toString('hex', 0, 2);
  if (start === '504b') return Object.values(unzipSync(bytes)).map(textOf).join();
  return start === '1f8b' ? textOf(gunzipSync(bytes)) : Buffer.from(bytes).toString();
}

test("the model and Slack are reached through the proxy, and a job's secret reaches no output", async () => {
  const { github, model, webhook, proxy, result } = await runBehindProxy('ci:p%40ss');

  expect(proxy.seen).toEqual([
    expect.stringMatching(/^CONNECT service/),
    expect.stringMatching(/^POST http:\/\/service/),
  ]);
  expect(result.document.clusters[0].diagnosis.analysisMode).not.toBe('fallback');
  expect(result.log).toContain('Posted to Slack.');

  const uploads = github.artifacts.filter(({ name }) => name !== 'playwright-report');
  expect(uploads).toHaveLength(2);
  const outputs = {
    comment: github.comments,
    check: github.checkRuns,
    summary: result.summary,
    document: result.document,
    slack: webhook.messages,
    prompt: model.requests,
    ...Object.fromEntries(uploads.map((artifact) => [artifact.name, textOf(artifact.bytes)])),
  };
  for (const [name, output] of Object.entries(outputs)) {
    expect(JSON.stringify(output), name).toContain('Could not sign in');
    expect(JSON.stringify(output), name).not.toContain(PASSWORD);
  }
  expect(result.log).not.toContain(PASSWORD);
});

test('a proxy that refuses is named, is not gone around, and does not cost the comment', async () => {
  const { github, model, webhook, result } = await runBehindProxy('ci:wrong-login');

  expect([result.status, model.requests, webhook.messages]).toEqual([0, [], []]);
  expect(github.comments[0].body).toMatch(/the proxy answered 407.*Check the proxy in `HTTPS_PROXY`/);
  expect(result.log).toMatch(/Nothing was posted to Slack.*the proxy answered 407.*Check the proxy/);
  expect(result.log + github.comments[0].body).not.toContain('wrong-login');
});
