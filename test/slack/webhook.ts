import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const SECRET = 'k7Qp2ZxWv9LmR4tYb8NcD3fH';

/** A webhook on loopback. It gives the answers in turn, as [status, body, headers], and then "ok". */
export async function startWebhook(...answers) {
  const messages = [];
  const server = createServer(async (request, response) => {
    messages.push(await json(request));
    const answer = answers.shift() ?? [200, 'ok'];
    if (answer === 'hang') return;
    if (answer === 'drop') return request.socket.destroy();
    response.writeHead(answer[0], answer[2]).end(answer[1]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${server.address().port}/services/${SECRET}`;
  return { messages, url, inputs: { 'slack-webhook-url': url, 'slack-mention': 'U012AB3CD' } };
}
