import type { ReportFile } from '../domain/report-file.ts';
import type { Runner, Test, TestError } from '../domain/run.ts';
import type { ServerError, Span } from '../domain/server-output.ts';
import type { Message } from '../messages/message.ts';
import type { RunnerResult } from './runner-result.ts';

export type Shard = Readonly<{ current: number; total: number }>;

/** What one file says. */
export type Report = RunnerResult &
  Readonly<{
    runner: Runner;
    tests: readonly Test[];
    /** When each of `tests` first started, as ISO text. Equal in two reports only if it is the same execution. */
    testStarts?: readonly (string | undefined)[];
    errors: readonly TestError[];
    /** Absent where the format holds no output of the servers. */
    serverErrors?: readonly ServerError[];
    /** When tests were passing. Passes that follow each other are one span. */
    passes?: readonly Span[];
    rootDir?: string;
    /** Playwright's config file on the runner, and the web servers that the format records. No digest keeps it. */
    config?: Readonly<{ file: string; servers: readonly Readonly<{ command: string; cwd: string }>[] }>;
    shard?: Shard;
    /** In milliseconds since the epoch. */
    time?: Readonly<{ start: number; end: number }>;
    /** How many of the skipped tests were meant to run, but were interrupted or never started. */
    unfinished?: number;
    /** How often `--repeat-each` ran each test, where the format says. */
    repeatEach?: number;
    /** The format can show a flaky test, or one that is still to be written, as passed. */
    roughOutcomes?: boolean;
    /** What the file itself counts, under its own names. Nothing is decided by them. */
    counters?: Readonly<Record<string, number>>;
    /** In a digest, that of the format which the report had. */
    richness?: number;
    /** In a digest, the path that the report had. */
    path?: string;
    gaps?: readonly Message[];
    warnings?: readonly Message[];
  }>;

export type Input = Readonly<{
  file: ReportFile;
  text: string;
  /** Where the format's marker stands in `text`. */
  markerAt: number;
  /** Records something that was skipped or mended. */
  warn(warning: Message): void;
}>;

/** Returns undefined when the file only looked like the format. Throws a UserError when it is one, but damaged. */
export type Reader = (input: Input) => Report | Report[] | undefined;

/** Reads a file that is just as its tool wrote it in little memory. Undefined leaves the file to the `Reader`. */
export type BytesReader = (file: ReportFile, bytes: Uint8Array) => Report | undefined;

export type Format = Readonly<{
  /** Occurs near the start of every such file, so that a cut-off one is still recognised. */
  marker: RegExp;
  /** Of two reports of the same execution, the higher one is kept. No two formats have the same. */
  richness: number;
  read: Reader;
  readBytes?: BytesReader;
}>;

/** A report with what merging needs to know about its file. */
export type LoadedReport = Report & Readonly<{ name: string; source: string; job: JobId; richness: number }>;

/** What a report's path says about its job. */
export type JobId = Readonly<{
  /** The words of the path, without its extensions and without what changes when the job runs again. */
  name: string;
  attempt: number;
  /** How often the path says "retry" or "rerun": a second run within one attempt. */
  retry: number;
  /** The workflow named the job, so the path is more than a name that someone gave a file. */
  inWorkflow: boolean;
}>;
