import { say } from '../messages/message.ts';
import { UserError } from './user-error.ts';

/** A file's path with its artifact named alike in every attempt, and the attempt that uploaded it where that is known. */
export type JobName = Readonly<{ path: string; attempt?: number }>;

/** A file, on disk or in a zip, that may be a report. Nothing is read until it is asked for. */
export type ReportFile = Readonly<{
  /** For messages. An entry of a zip is `archive.zip/entry`. */
  name: string;
  /** The path that led to it: the file itself, or a folder, glob or zip. */
  source: string;
  /** Set in a workflow. Elsewhere `name` is all that tells one job from another. */
  job?: JobName;
  /**
   * `named`: the user pointed at it, so it has to be a report. `found`: it lay in a folder or zip and may be anything.
   * `nothing`: it stands for a folder or zip with no file worth a look, and reading it says so.
   */
  origin: 'named' | 'found' | 'nothing';
  /** The first bytes, or all of a shorter file. Rejects as `bytes` does. */
  head(length: number): Promise<Uint8Array>;
  /** Rejects with a UserError when the file is missing, damaged or past a limit. */
  bytes(): Promise<Uint8Array>;
  /** Call it before putting about so many bytes on the heap. Throws a UserError when they would not fit. */
  checkRoom?(bytes: number): void;
  /**
   * The file at this relative path, seen from the report's folder or from one above it, but never outside the
   * folder or zip that the user gave. Undefined when there is none, or it cannot be read.
   */
  beside(path: string): Promise<Uint8Array | undefined>;
}>;

const MB = 1024 * 1024;

/** docs/reports.md states these. */
export const LIMITS = {
  /** Just under the longest string that Node can hold. */
  reportBytes: 500 * MB,
  /** The results of one test file, inside an HTML report. */
  embeddedFileBytes: 256 * MB,
  attachmentBytes: 256 * MB,
  /** Of one folder or zip. */
  entries: 200_000,
  zipDepth: 3,
  folderDepth: 64,
  /** Of suites, steps and XML elements. */
  nesting: 200,
} as const;

/** How much a zip may unpack to. Deflate reaches 1,000 to 1 only on filler, and traces hardly shrink. */
export const unpackedLimit = (packedBytes: number): number =>
  Math.min(32 * 1024 * MB, Math.max(256 * MB, 200 * packedBytes));

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MB)} MB`;

export const tooLarge = (name: string, bytes: number): UserError =>
  new UserError(
    say.reports.tooLarge(name, megabytes(bytes), megabytes(LIMITS.reportBytes)),
    say.reports.splitOrAttachByPath,
  );

export const unpacksTooFar = (name: string, limit: number): UserError =>
  new UserError(say.reports.unpacksTooFar(name, megabytes(limit)), say.reports.checkOrSplit);

/** A folder, glob or zip holds nothing that is a report, not even a broken one. */
export class NoReportError extends UserError {
  constructor(source: string) {
    super(say.reports.holdsNoReport(source), say.reports.passKnownFormat);
  }
}
