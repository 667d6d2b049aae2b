import OpenAI from 'openai';
import { fetchWithProxy } from '../proxy.ts';
import type { ServerSettings } from './settings.ts';

const LARGEST_ANSWER_BYTES = 16 * 1024 * 1024;
const HEADERS_KEPT = ['accept', 'content-type', 'user-agent'];

/** The addresses that the API may be at, the likelier first. The client adds no `/v1` itself. */
export function rootsOf({ origin, hostname, pathname }: URL): [string, ...string[]] {
  const path = pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
  if (/\/v\d+$/.test(path)) return [origin + path];
  if (!path && hostname.endsWith('.azure.com')) return [`${origin}/openai/v1`];
  return [`${origin}${path}/v1`, origin + path];
}

function bounded(response: Response): Response {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_ANSWER_BYTES) stream.error(new Error('the answer has no end'));
      else stream.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(meter), response) : response;
}

/**
 * The client fills every unset option, and extra headers, from the OPENAI_* variables, which are meant for another
 * server. So the headers are chosen here, and a redirect is not followed to an address that nobody configured.
 */
export function clientFor(root: string, { baseUrl, apiKey, seconds }: ServerSettings): OpenAI {
  return new OpenAI({
    baseURL: root,
    apiKey: 'set below',
    defaultQuery: Object.fromEntries(baseUrl.searchParams),
    maxRetries: 0,
    // Later than the caller's own deadline, which also covers a body that stalls.
    timeout: Math.ceil(seconds + 1) * 1000,
    logLevel: 'off',
    async fetch(url, init) {
      const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => HEADERS_KEPT.includes(name)));
      if (apiKey) headers.set('authorization', `Bearer ${apiKey}`);
      return bounded(await fetchWithProxy(String(url), { ...init, headers, redirect: 'manual' }));
    },
  });
}
