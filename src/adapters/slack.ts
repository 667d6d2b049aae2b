import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../domain/user-error.ts';
import { say } from '../messages/message.ts';
import { fetchWithProxy, isProxied } from './proxy.ts';

const DEADLINE_SECONDS = 10;
const LONGEST_WAIT_SECONDS = 30;

async function send(url: string, body: string) {
  try {
    const response = await fetchWithProxy(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8' },
      body,
      // Slack redirects an address that is no webhook to a page of its own, which would pass for a success.
      redirect: 'manual',
      signal: AbortSignal.timeout(DEADLINE_SECONDS * 1000),
    });
    return { response, reply: response.ok ? '' : await response.text() };
  } catch (error) {
    // The error's message may hold the URL.
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = name === 'TimeoutError' ? `no answer within ${DEADLINE_SECONDS} s` : (cause?.code ?? 'a bad address');
    throw new UserError(
      `The webhook could not be reached: ${why}.`,
      isProxied(new URL(url)) ? String(say.llm.checkProxy) : 'Check the URL, and that the runner can reach it.',
    );
  }
}

/**
 * Throws a UserError that holds no part of the URL, which is the secret.
 * Only a rate limit is tried again: after any other failure the message may have arrived.
 */
export async function postToWebhook(url: string, message: object): Promise<void> {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new UserError('The webhook is not an http or https URL.', 'Copy it whole into the secret.');
  const body = JSON.stringify(message);
  let { response, reply } = await send(url, body);
  const wait = Number(response.headers.get('retry-after') ?? 1);
  if (response.status === 429 && wait <= LONGEST_WAIT_SECONDS) {
    await sleep(wait * 1000);
    ({ response, reply } = await send(url, body));
  }
  if (response.ok) return;
  // Slack answers with a word such as no_service. Another server's page may repeat the URL.
  const word = /^[a-z_]{1,40}$/.test(reply) && !url.includes(reply) ? ` (${reply})` : '';
  throw new UserError(
    `The webhook answered ${response.status}${word}.`,
    response.status === 429 || response.status >= 500
      ? 'It may work on the next run.'
      : 'Check that it is still active.',
  );
}
