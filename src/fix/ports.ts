import type { Repository } from '../domain/repository.ts';
import type { Redacted } from '../redaction/redacted.ts';

/** Names the content of all of the project's files. Equal content has an equal name. */
export type Snapshot = string;

/** A text is undefined where the file does not exist. */
export type FileChange = Readonly<{
  path: string;
  before?: string;
  after?: string;
  /** In the user's last commit. */
  committed?: string;
  isLink: boolean;
}>;

/** The user's files, and states of them that exist only for us. Only `deliver` writes to the checkout. */
export interface Workspace {
  /** The checkout as it is now, uncommitted work included. */
  snapshot(): Promise<Snapshot>;
  repositoryAt(snapshot: Snapshot): Promise<Repository>;
  /** A commit with exactly these files, which the test runner can check out. */
  commitOf(snapshot: Snapshot): Promise<string>;
  /** A file that is missing, or is not UTF-8 text, is left out. */
  read(snapshot: Snapshot, paths: readonly string[]): Promise<ReadonlyMap<string, string>>;
  /** Undefined when a path leads out of the project, or to a file that `read` leaves out. */
  write(snapshot: Snapshot, texts: ReadonlyMap<string, string>): Promise<Snapshot | undefined>;
  changes(from: Snapshot, to: Snapshot): Promise<readonly FileChange[]>;
  diff(from: Snapshot, to: Snapshot): Promise<string>;
  /** `onto` with the edits between `from` and `to`. Undefined when they collide with its own. */
  merge(from: Snapshot, to: Snapshot, onto: Snapshot): Promise<Snapshot | undefined>;
  /** Makes the edits in the checkout, or none of them if one of their files is no longer as in `from`. */
  deliver(from: Snapshot, to: Snapshot): Promise<boolean>;
}

export type Assignment = Readonly<{
  snapshot: Snapshot;
  prompt: Redacted;
  attempt: number;
  causeId: string;
  /** The likeliest first. */
  files: readonly string[];
  /** For whatever the worker adds to the prompt. */
  redacted<T>(value: T): Redacted<T>;
}>;

export type Work = Readonly<{
  /** The files as the worker left them. */
  snapshot: Snapshot;
  /** All that it was sent, and all that it printed. */
  prompt: Redacted;
  output: string;
  /** The part of the output that holds its answer. */
  reply: string;
  timedOut?: boolean;
  /** What went wrong, as words that follow "The worker". */
  problem?: string;
}>;

export interface Worker {
  readonly kind: 'agent' | 'model';
  work(assignment: Assignment): Promise<Work>;
}

/** What outlasts the process. */
export interface Records {
  saveSession(text: string): void;
  saveLog(file: string, text: Redacted): void;
  /** Returns the path. */
  savePatch(file: string, diff: string): string;
}
