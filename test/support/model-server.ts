// An OpenAI-compatible server on loopback. Run the CLI against it with `faultlineAsync`: a synchronous child would block it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inject, onTestFinished } from 'vitest';

export const MODEL = 'test-model';
export const USAGE = { prompt_tokens: 100, completion_tokens: 20 };

const sendJson = (response, status, body, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

/** An answer that is an HTTP error, in OpenAI's form. */
export const refusal =
  (status, message, { headers, ...fields } = {}) =>
  (response) =>
    sendJson(response, status, { error: { message, ...fields } }, headers);

/** An answer that calls tools, each given as `[name, input]`. */
export const toolCalls = (...calls) => ({
  content: null,
  finish_reason: 'tool_calls',
  tool_calls: calls.map(([name, input], index) => ({
    id: `call_${index}`,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  })),
});

const piecesOf = (whole) => whole?.match(/.{1,12}/gsu) ?? [];

function stream(response, { content, tool_calls = [], finish_reason, ...rest }, body) {
  const deltas = [
    { role: 'assistant', ...rest },
    ...piecesOf(content).map((piece) => ({ content: piece })),
    ...tool_calls.flatMap(({ id, type, function: { name, arguments: input }, ...more }, index) => [
      { tool_calls: [{ index, id, type, ...more, function: { name, arguments: '' } }] },
      ...piecesOf(input).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  const events = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(body.stream_options?.include_usage ? [{ choices: [], usage: USAGE }] : []),
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.end('data: [DONE]\n\n');
}

const textOf = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : content);

/**
 * `answer(request, index)` gives the reply's text, a message's fields, or a function that writes the response itself.
 * A request has `body`, `headers`, and `prompt`: the text of all its messages. `models` may be such a function too.
 */
export async function startModel(answer, { root = '/v1', models = [MODEL] } = {}) {
  const requests = [];
  const paths = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => '');
    const [path] = request.url.split('?');
    paths.push(request.url);
    if (path === `${root}/models`)
      return Array.isArray(models) ? sendJson(response, 200, { data: models.map((id) => ({ id })) }) : models(response);
    if (path !== `${root}/chat/completions` || !raw) return response.writeHead(404).end('404 page not found');
    const body = JSON.parse(raw);
    const seen = { body, headers: request.headers, prompt: body.messages.map(textOf).join('\n') };
    const given = await answer(seen, requests.push(seen) - 1);
    if (typeof given === 'function') return given(response);
    const reply = { finish_reason: 'stop', ...(typeof given === 'string' ? { content: given } : given) };
    if (body.stream) return stream(response, reply, body);
    const { finish_reason, usage = USAGE, ...message } = reply;
    const choices = [{ index: 0, message: { role: 'assistant', ...message }, finish_reason }];
    sendJson(response, 200, { object: 'chat.completion', choices, usage });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(stop);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = origin + root;
  return { origin, url, requests, paths, stop, flags: ['--llm-base-url', url, '--llm-model', MODEL] };
}

/** Runs the built CLI as a process, while this one goes on serving. */
export async function faultlineAsync(args, { cwd = tmpdir(), env = {} } = {}) {
  const child = spawn(process.execPath, [join(inject('bundle'), 'cli.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => void child.kill());
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}
