import { type Client, SEND_ONCE } from './client.ts';
import { onGitHubError } from './github-error.ts';
import { type IsOwn, ownLogin } from './own-login.ts';

/** GitHub refuses more than 65,536 characters. Bytes are the stricter count. */
export const MAX_COMMENT_BYTES = 65_000;

export type Comment = Readonly<{ id: number; body: string; url: string }>;

/** The comments that this token wrote on a pull request and that `isOurs` recognises by their text. */
export class OwnComment {
  readonly #client: Client;
  readonly #pullNumber: number;
  readonly #isOurs: (body: string) => boolean;

  constructor(client: Client, pullNumber: number, isOurs: (body: string) => boolean) {
    this.#client = client;
    this.#pullNumber = pullNumber;
    this.#isOurs = isOurs;
  }

  async find(): Promise<Comment | undefined> {
    const { octokit, repo } = this.#client;
    const pages = octokit.paginate.iterator(octokit.rest.issues.listComments, {
      ...repo,
      issue_number: this.#pullNumber,
      per_page: 100,
    });
    let isOwn: IsOwn | undefined;
    for await (const { data } of pages) {
      for (const { id, body = '', user, html_url } of data) {
        if (!this.#isOurs(body)) continue;
        // Anyone can paste the marker.
        isOwn ??= await ownLogin(this.#client);
        if (isOwn(user?.login)) return { id, body, url: html_url };
      }
    }
    return undefined;
  }

  /** Returns the comment's address. */
  create(body: string): Promise<string> {
    const { octokit, repo, withRetries } = this.#client;
    return withRetries(async (isRetry) => {
      const stored = isRetry ? await this.find() : undefined;
      if (stored?.body === body) return stored.url;
      const { data } = stored
        ? await octokit.rest.issues.updateComment({ ...repo, comment_id: stored.id, body })
        : await octokit.rest.issues.createComment({
            ...repo,
            issue_number: this.#pullNumber,
            body,
            request: SEND_ONCE,
          });
      return data.html_url;
    });
  }

  /** Returns the comment's address, or undefined if someone has deleted it since it was found. */
  async update(comment: Comment, body: string): Promise<string | undefined> {
    if (comment.body === body) return comment.url;
    const { octokit, repo } = this.#client;
    return octokit.rest.issues.updateComment({ ...repo, comment_id: comment.id, body }).then(
      ({ data }) => data.html_url,
      onGitHubError((error) => {
        if (error.status !== 404) throw error;
        return undefined;
      }),
    );
  }
}
