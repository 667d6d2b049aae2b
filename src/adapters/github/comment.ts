import type { Comment, Comments } from '../../publish/comment-output.ts';
import { type Client, SEND_ONCE } from './client.ts';
import { onGitHubError } from './github-error.ts';
import { type IsOwn, ownLogin } from './own-login.ts';

/** The comments that this token wrote on a pull request and that `isOurs` recognises by their text. */
export class OwnComment implements Comments {
  readonly #client: Client;
  readonly #pullNumber: number;
  readonly #isOurs: (body: string) => boolean;
  readonly #gone = new Set<number>();
  #isOwn?: IsOwn;

  constructor(client: Client, pullNumber: number, isOurs: (body: string) => boolean) {
    this.#client = client;
    this.#pullNumber = pullNumber;
    this.#isOurs = isOurs;
  }

  async findAll(): Promise<Comment[]> {
    const { octokit, repo } = this.#client;
    const all = await octokit.paginate(octokit.rest.issues.listComments, {
      ...repo,
      issue_number: this.#pullNumber,
      per_page: 100,
    });
    const marked = all.filter(({ id, body = '' }) => this.#isOurs(body) && !this.#gone.has(id));
    if (marked.length === 0) return [];
    // Anyone can paste the marker.
    this.#isOwn ??= await ownLogin(this.#client);
    return marked
      .filter(({ user }) => this.#isOwn?.(user?.login))
      .map(({ id, body = '', html_url }) => ({ id, body, url: html_url }));
  }

  create(body: string): Promise<string> {
    const { octokit, repo, withRetries } = this.#client;
    return withRetries(async (isRetry) => {
      const stored = isRetry ? (await this.findAll()).find((comment) => comment.body === body) : undefined;
      if (stored) return stored.url;
      const { data } = await octokit.rest.issues.createComment({
        ...repo,
        issue_number: this.#pullNumber,
        body,
        request: SEND_ONCE,
      });
      return data.html_url;
    });
  }

  async update(comment: Comment, body: string): Promise<string | undefined> {
    if (comment.body === body) return comment.url;
    const { octokit, repo } = this.#client;
    return octokit.rest.issues
      .updateComment({ ...repo, comment_id: comment.id, body })
      .then(({ data }) => data.html_url, this.#unlessGone(comment));
  }

  async delete(comment: Comment): Promise<void> {
    const { octokit, repo } = this.#client;
    await octokit.rest.issues.deleteComment({ ...repo, comment_id: comment.id }).catch(this.#unlessGone(comment));
    this.#gone.add(comment.id);
  }

  #unlessGone({ id }: Comment) {
    return onGitHubError((error) => {
      if (error.status !== 404) throw error;
      return void this.#gone.add(id);
    });
  }
}
