import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { GitHubError } from './github-error.ts';

const RETRIES = 3;
/** For all rate limits of one run together. The hourly limit can be an hour from its reset, and runners cost money. */
const MAX_RATE_LIMIT_WAIT_SECONDS = 180;
const DEFAULT_RATE_LIMIT_WAIT_SECONDS = 60;

type RequestFailure = Error & {
  response?: { status: number; headers: Record<string, string | number | undefined>; data?: { message?: string } };
};

/** Runs work that talks to GitHub, again if need be. Throws `GitHubError`. */
export type WithRetries = <T>(work: (isRetry: boolean) => Promise<T>) => Promise<T>;

export function createRetries(log: (line: string) => void, mostSeconds = MAX_RATE_LIMIT_WAIT_SECONDS): WithRetries {
  let secondsLeft = mostSeconds;
  let waitingUntil = 0;

  async function shouldRetry({ error }: { error: RequestFailure }): Promise<boolean> {
    // From a request inside the work, which has had its own retries.
    if (error instanceof GitHubError) return false;
    const wait = rateLimitWait(error);
    if (wait === undefined) return (error.response?.status ?? 500) >= 500;
    // Calls that wait side by side spend the time once.
    const spent = Math.max(0, wait - Math.max(0, waitingUntil - Date.now()) / 1000);
    if (spent > secondsLeft) return false;
    secondsLeft -= spent;
    waitingUntil = Math.max(waitingUntil, Date.now() + wait * 1000);
    log(`GitHub's rate limit was reached. Waiting ${wait} s.`);
    await sleep(wait * 1000);
    return true;
  }

  return (work) =>
    pRetry((attempt) => work(attempt > 1), { retries: RETRIES, shouldRetry }).catch((error: RequestFailure) => {
      if (error instanceof GitHubError) throw error;
      throw new GitHubError(error.response?.data?.message ?? error.message, {
        status: error.response?.status,
        rateLimited: rateLimitWait(error) !== undefined,
      });
    });
}

/** Seconds to wait, or undefined for any other failure. GitHub uses 403 for rate limits and permissions alike. */
function rateLimitWait({ response, message }: RequestFailure): number | undefined {
  if (response?.status !== 403 && response?.status !== 429) return undefined;
  const retryAfter = Number(response.headers['retry-after']);
  if (retryAfter >= 0) return retryAfter;
  const reset = Number(response.headers['x-ratelimit-reset']);
  if (response.headers['x-ratelimit-remaining'] === '0' && reset > 0) {
    return Math.max(0, Math.ceil(reset - Date.now() / 1000));
  }
  return response.status === 429 || /rate limit/i.test(message) ? DEFAULT_RATE_LIMIT_WAIT_SECONDS : undefined;
}
