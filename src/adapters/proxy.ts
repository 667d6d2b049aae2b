// Node's own `fetch` ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
import { getProxyUrl } from '@actions/http-client/lib/proxy';

/** Shaped like an error of `fetch`. It never quotes the proxy's address, which may hold a password. */
const proxyError = (code: string) => new Error('fetch failed', { cause: { code } });

/** undici's code for a refusal is `UND_ERR_ABORTED`. The proxy's status is only in a message. */
function refusalIn(error: unknown): Error | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = /^Proxy .*\((\d{3})\)/.exec(error.message)?.[1];
  return code ? proxyError(`the proxy answered ${code}`) : refusalIn(error.cause);
}

/** Undefined for a direct request, which one to this machine always is. */
export function proxyFor(target: URL): string | undefined {
  let address: string | undefined;
  try {
    const proxy = getProxyUrl(target);
    if (!proxy) return undefined;
    // `proxy.example:3128` parses as a scheme and a path.
    address = proxy.host ? proxy.href : `http://${proxy.href}`;
  } catch {}
  if (address && /^https?:/.test(address) && URL.canParse(address)) return address;
  throw proxyError('the proxy is not an http or https address');
}

/** `fetch`, through the proxy that the environment names for `url`. */
export async function fetchWithProxy(url: string, init: RequestInit): Promise<Response> {
  const proxy = proxyFor(new URL(url));
  if (!proxy) return fetch(url, init);
  // The library's own `fetch`, since each release of Node expects another version of the agent.
  const undici = await import('undici');
  // Proxies commonly allow a tunnel only to port 443, so plain HTTP is forwarded instead.
  const dispatcher = new undici.ProxyAgent({ uri: proxy, proxyTunnel: false });
  const response = await undici
    .fetch(url, {
      ...(init as object),
      headers: [...new Headers(init.headers)],
      dispatcher,
    })
    .catch((error) => Promise.reject(refusalIn(error) ?? error));
  const { status, statusText, headers, body } = response;
  return new Response(body as ReadableStream | null, { status, statusText, headers: [...headers] });
}

/** Whether a proxy, or a setting of one that cannot be used, stands between us and `target`. */
export function isProxied(target: URL): boolean {
  try {
    return proxyFor(target) !== undefined;
  } catch {
    return true;
  }
}
