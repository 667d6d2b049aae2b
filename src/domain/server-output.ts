import type { Message } from '../messages/message.ts';

/** In milliseconds since the epoch or, for the output inside a blob report, as places in its order of events. */
export type Span = Readonly<{ start: number; end: number }>;

/** `crash`: the process ended with it. `build`: a compiler or a bundler refused the code. */
export type LoggedKind = 'exception' | 'crash' | 'build';

/** An error in the output of a server or a build. It stands for all of its repeats. */
export type LoggedError = Readonly<{
  id: string;
  kind: LoggedKind;
  message: string;
  /** Innermost first. The line is 0 where the error names only a file. */
  frames: readonly Readonly<{ file: string; line: number; column?: number }>[];
  /** The error as it was printed, cut short. */
  text: string;
  /** The path of the request that it, or a line next to it, names. */
  path?: string;
  /** It was logged once, and nothing came after it. A process that catches an error and exits looks like this. */
  isLast: boolean;
}>;

/**
 * `routine`: also logged while no test was failing. `placed`: the attempts that it may concern have a sighting of it.
 * `unplaced`: nothing tells when it was logged.
 */
export type Timing = 'routine' | 'placed' | 'unplaced';

export type ServerError = LoggedError & Readonly<{ timing: Timing }>;

/**
 * When an error was logged, seen from a failed attempt. `alone`: while only it, or others that failed just like it,
 * ran. `shared`: while other tests ran too. `before`: earlier, and it may have left the server down or unbuilt.
 */
export type Sighting = Readonly<{ id: string; when: 'alone' | 'shared' | 'before' }>;

/** What was kept of one log. */
export type ServerLog = Readonly<{
  name: string;
  /** The one that was logged last comes last. `times` is empty when the log does not say. */
  errors: readonly (LoggedError & Readonly<{ times: readonly Span[] }>)[];
  /** From its first to its last time. */
  span?: Span;
  /** Its last lines. */
  tail: string;
  /** It is the output of a command or a step that is known to have failed. */
  hasFailed?: boolean;
}>;

/** The logs that come with a run's reports, and why any other could not be read. */
export type ServerOutput = Readonly<{ logs: readonly ServerLog[]; warnings: readonly Message[] }>;

/** A test command that Faultline ran itself. */
export type EndedCommand = Readonly<{
  /** As a shell would give it. */
  code: number;
  log: ServerLog;
  /** It has more to run after the tests that failed, such as a second suite. */
  goesOn?: boolean;
}>;
