import { readCommentState, writeCommentState } from '../history/comment-state.ts';
import type { PastCause } from '../history/history.ts';
import { type PageOptions, readPage, writePage } from './page.ts';
import type { SharedOutput } from './share.ts';
import { join, type Standing, saySame } from './standing.ts';

/** GitHub refuses more than 65,536 characters. Bytes are the stricter count. */
const MAX_COMMENT_BYTES = 65_000;

export type Comment = Readonly<{ id: number; body: string; url: string }>;

/** The suite's own comments on one pull request. */
export interface Comments {
  /** Oldest first. Two runs that finish together can each have created one. */
  findAll(): Promise<Comment[]>;
  /** Returns the comment's address. */
  create(body: string): Promise<string>;
  /** Returns the comment's address, or undefined if someone has deleted it since it was found. */
  update(comment: Comment, body: string): Promise<string | undefined>;
  delete(comment: Comment): Promise<void>;
}

type Options = Omit<PageOptions, 'maxBytes'> &
  Readonly<{
    marker: string;
    causes: readonly PastCause[];
    /** Whether to add a comment where there is none to rewrite. */
    mayCreate: boolean;
    /** Whether writing would replace the result of a newer commit. */
    isSuperseded(existing: Comment | undefined): Promise<boolean>;
  }>;

/** The suite's one comment. Of several, every job keeps the oldest, so no two delete each other's. */
export class CommentOutput implements SharedOutput {
  readonly #comments: Comments;
  readonly #options: Options;
  #found: readonly Comment[] = [];
  #causes: readonly PastCause[] = [];
  #written?: Standing;
  url?: string;
  superseded = false;

  constructor(comments: Comments, options: Options) {
    this.#comments = comments;
    this.#options = options;
  }

  async read(): Promise<Standing> {
    this.#found = await this.#comments.findAll();
    const causes = [...this.#causes, ...this.#found.flatMap(({ body }) => readCommentState(body))];
    this.#causes = [...new Map(causes.map((cause) => [cause.id, cause])).values()];
    return join(...this.#found.map((comment) => this.#standingIn(comment)));
  }

  async update(standing: Standing): Promise<boolean> {
    const [kept, ...duplicates] = this.#found;
    if (this.superseded || (!kept && !this.#options.mayCreate)) return false;
    // A listing can lag behind a comment that was just created.
    const shown = kept ? this.#standingIn(kept) : this.#written;
    if (this.#written && shown && saySame(shown, standing) && duplicates.length === 0) {
      this.url = kept?.url ?? this.url;
      return false;
    }

    const body = this.#bodyOf(standing);
    // Last of all before the write.
    this.superseded = await this.#options.isSuperseded(kept);
    if (this.superseded) return false;
    this.url = kept ? await this.#comments.update(kept, body) : await this.#comments.create(body);
    // With no address, someone has deleted the comment, and the next round starts over.
    this.#written = this.url ? standing : undefined;
    if (this.url) for (const duplicate of duplicates) await this.#comments.delete(duplicate);
    return true;
  }

  #standingIn({ body }: Comment): Standing {
    return readPage(body.slice(body.indexOf('\n') + 1), this.#options.commit);
  }

  #bodyOf(standing: Standing): string {
    const header = `${this.#options.marker}\n`;
    const causes = writeCommentState(this.#options.causes, this.#causes);
    const maxBytes = MAX_COMMENT_BYTES - Buffer.byteLength(header + causes);
    return header + writePage(standing, { ...this.#options, maxBytes }) + causes;
  }
}
