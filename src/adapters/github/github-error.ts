import { UserError } from '../../domain/user-error.ts';
import { quote } from '../../text/text.ts';

/** A request that GitHub refused, or that still failed after its retries. */
export class GitHubError extends Error {
  /** Undefined when no complete answer came. */
  readonly status: number | undefined;
  readonly rateLimited: boolean;

  constructor(message: string, { status, rateLimited = false }: { status?: number; rateLimited?: boolean } = {}) {
    super(message);
    this.name = 'GitHubError';
    this.status = status;
    this.rateLimited = rateLimited;
  }

  /** The token may not do this, so asking again is pointless. */
  get denied(): boolean {
    return !this.rateLimited && (this.status === 401 || this.status === 403);
  }

  /** The cause and the remedy, as sentences that follow "... failed:". */
  explain(permission: string): string {
    return this.#causeAndRemedy(permission).join(' ');
  }

  /** For a failure that the triage cannot do without. */
  toUserError(whatFailed: string, permission: string): UserError {
    const [cause, remedy] = this.#causeAndRemedy(permission);
    return new UserError(`${whatFailed}: ${cause}`, remedy);
  }

  #causeAndRemedy(permission: string): [string, string] {
    if (this.rateLimited) return ["GitHub's rate limit is used up.", 'Run this job again when it has reset.'];
    if (this.status === 401) return ['GitHub did not accept the token.', 'Check the `github-token` input.'];
    if (this.status === 403 && /not accessible/i.test(this.message)) {
      return [`the token lacks \`${permission}\`.`, "Add it to the job's `permissions`."];
    }
    const said = quote(this.message, 200);
    if (this.status === undefined) return [`the request to GitHub failed with ${said}.`, 'Run this job again.'];
    const remedy = this.status >= 500 ? 'Run this job again.' : 'Check that it exists and that the token may reach it.';
    return [`GitHub answered ${this.status}, ${said}.`, remedy];
  }
}

/** For `.catch()`: handles GitHub's failures and lets our own bugs through. */
export const onGitHubError =
  <T>(handle: (error: GitHubError) => T) =>
  (error: unknown): T => {
    if (error instanceof GitHubError) return handle(error);
    throw error;
  };
