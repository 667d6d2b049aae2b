import { type Client, SEND_ONCE } from './client.ts';

/** A review or a pull request. */
export type Post = Readonly<{ author?: string; body: string; url: string }>;

/** On a line of head. */
export type ReviewComment = Readonly<{ path: string; line: number; body: string }>;

export async function listReviews({ octokit, repo }: Client, pullNumber: number): Promise<Post[]> {
  const reviews = await octokit.paginate(octokit.rest.pulls.listReviews, {
    ...repo,
    pull_number: pullNumber,
    per_page: 100,
  });
  return reviews.map(({ user, body, html_url }) => ({ author: user?.login, body, url: html_url }));
}

/** By file, the diff that the pull request shows. A comment on any other line spoils the whole review. */
export async function listPatches({ octokit, repo }: Client, pullNumber: number): Promise<Map<string, string>> {
  const files = await octokit.paginate(octokit.rest.pulls.listFiles, {
    ...repo,
    pull_number: pullNumber,
    per_page: 100,
  });
  return new Map(files.map(({ filename, patch }) => [filename, patch ?? '']));
}

/** Returns the review's address. */
export function createReview(
  client: Client,
  pullNumber: number,
  review: Readonly<{ commit: string; body: string; comments: readonly ReviewComment[] }>,
): Promise<string> {
  const { octokit, repo, withRetries } = client;
  return withRetries(async (isRetry) => {
    const stored = isRetry && (await listReviews(client, pullNumber)).find(({ body }) => body === review.body);
    if (stored) return stored.url;
    const { data } = await octokit.rest.pulls.createReview({
      ...repo,
      pull_number: pullNumber,
      commit_id: review.commit,
      event: 'COMMENT',
      body: review.body,
      comments: review.comments.map((comment) => ({ ...comment, side: 'RIGHT' })),
      request: SEND_ONCE,
    });
    return data.html_url;
  });
}
