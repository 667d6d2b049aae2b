import { UserError } from '../../domain/user-error.ts';
import { type Message, say } from '../../messages/message.ts';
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

  /** What could not be done, why, and the remedy. Plain English will do for the log. */
  explain(setback: Message | string, permission: string): Message {
    return this.toUserError(setback, permission).messages.both;
  }

  /** For a failure that the triage cannot do without. */
  toUserError(setback: Message | string, permission: string): UserError {
    const [cause, remedy] = this.#causeAndRemedy(permission);
    return new UserError(say.github.refused(setback, cause), remedy);
  }

  #causeAndRemedy(permission: string): [Message, Message] {
    const { github } = say;
    if (this.rateLimited) return [github.rateLimited, github.runAfterReset];
    if (this.status === 401) return [github.tokenRejected, github.checkToken];
    if (this.status === 403 && /not accessible/i.test(this.message))
      return [github.tokenLacks(permission), github.addPermission];
    const said = quote(this.message, 200);
    if (this.status === undefined) return [github.requestFailed(said), github.runAgain];
    return [github.answered(this.status, said), this.status >= 500 ? github.runAgain : github.checkAccess];
  }
}

/** For `.catch()`: handles GitHub's failures and lets our own bugs through. */
export const onGitHubError =
  <T>(handle: (error: GitHubError) => T) =>
  (error: unknown): T => {
    if (error instanceof GitHubError) return handle(error);
    throw error;
  };
