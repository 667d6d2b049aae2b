import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { GitHub } from '@actions/github/lib/utils';
import { onGitHubError } from './github-error.ts';
import { createRetries, type WithRetries } from './retries.ts';

const REQUEST_TIMEOUT_MS = 60_000;
const DOWNLOAD_TIMEOUT_MS = 15 * 60_000;

/** One repository on GitHub. Requests are retried, and fail with `GitHubError`. */
export type Client = Readonly<{
  octokit: InstanceType<typeof GitHub>;
  repo: Readonly<{ owner: string; repo: string }>;
  withRetries: WithRetries;
  /** Undefined when the query fails in any way. */
  graphql<T>(query: string, variables?: Record<string, string>): Promise<T | undefined>;
}>;

/**
 * Request options for a call that is not safe to repeat blindly, since a 502 can come after GitHub has stored what was
 * sent. Make it inside `withRetries`, and on a retry look first.
 */
export const SEND_ONCE = { retries: 0 };

type Options = Readonly<{
  apiUrl: string;
  graphqlUrl: string;
  token: string;
  repository: string;
  log: (line: string) => void;
}>;

export function createClient(options: Options): Client {
  const [owner = '', repo = ''] = options.repository.split('/');
  // A fork's run sees every secret as empty, and a public repository can still be read without one.
  const octokit = new GitHub({ baseUrl: options.apiUrl, auth: options.token || undefined, userAgent: 'faultline' });
  const withRetries = createRetries(options.log);

  octokit.hook.wrap('request', (request, endpoint) => {
    const streamed = endpoint.request.parseSuccessResponseBody === false;
    const send = async () => {
      const signal = AbortSignal.timeout(streamed ? DOWNLOAD_TIMEOUT_MS : REQUEST_TIMEOUT_MS);
      endpoint.request = { ...endpoint.request, signal };
      const response = await request(endpoint);
      // Octokit hands back a cut-off body, or a proxy's page, as a string.
      if (!streamed && typeof response.data === 'string') throw new Error('the answer is not JSON');
      return response;
    };
    return endpoint.request.retries === 0 ? send() : withRetries(send);
  });

  const graphql: Client['graphql'] = (query, variables) =>
    octokit.request(`POST ${options.graphqlUrl}`, { query, variables }).then(
      ({ data }) => (data.errors ? undefined : data.data),
      onGitHubError(() => undefined),
    );

  return { octokit, repo: { owner, repo }, withRetries, graphql };
}

/** Streams a route's answer into `consume`, which starts over when the connection breaks. */
export function download<T>(
  client: Client,
  route: string,
  parameters: Record<string, string | number>,
  consume: (body: Readable) => Promise<T>,
): Promise<T> {
  return client.withRetries(async () => {
    const { data } = await client.octokit.request(route, {
      ...client.repo,
      ...parameters,
      request: { ...SEND_ONCE, parseSuccessResponseBody: false },
    });
    return consume(Readable.fromWeb(data as ReadableStream)).catch((error: Error) => {
      // A broken connection arrives as a TypeError, which p-retry takes for a bug.
      throw error instanceof TypeError ? new Error(error.message, { cause: error }) : error;
    });
  });
}
