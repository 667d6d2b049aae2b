// The lines with which an error begins, and those which show that the process then ended.

import type { LoggedKind } from '../domain/server-output.ts';

/** Nearly every line of a log fails this, and so is spared the rest. */
const MAY_BE_HEAD = /error|exception|traceback|panic|fail|not found|\.rb:|\.go:/i;

const COMPILERS = [
  /(?:^|\s)error (?:TS|CS)\d+: /,
  /\[ERROR\] (?=\S+\.(?:java|kt):)|[✘X] \[ERROR\] |:\d+:\d+: ERROR: |(?:Transform|Build) failed (?:with|in) /, // Maven, esbuild
  /^error during build:|(?:Internal server|Pre-transform) error: (?!\w*Error\b|Cannot read)|\[vite[\w:-]*\]:? Rollup failed/,
  /^ERROR in \S*[./]\w|^\s*Module (?:not found|build failed|parse failed)\b/, // webpack
  /^Failed to compile|^Type error: |Turbopack build failed|^\s*Parsing \w+ source code failed|^\s*(?:Error: +)?[x×] \S/, // Next.js
  /^\S{1,300}\.(?:java:\d+: error:|go:\d+:\d+:) |^error\[E\d+\]: /, // javac, Go, Rust
];
const FATAL =
  /^(?:panic: |fatal error: |FATAL ERROR: |Unhandled exception\. |Exception in thread "main" |thread 'main' panicked )/;
/** Python names the exception below its stack, and at a syntax error leaves out the first line. */
export const TRACEBACK = /Traceback \(most recent call last\):$|^ {2}File "[^"]+", line \d+$/;
/** `TypeError: …`, `java.lang.IllegalStateException`, `Error [ERR_X]: …`, and Ruby's `… (NoMethodError)`. */
const EXCEPTION =
  /(?<![\w.:$\\])(?:[\w.:$\\]{0,100}(?:Error|Exception)(?: \[\w{1,60}\])?(?:: | \(|:?$))|(?<=\.rb:\d{1,6}:in .{1,100}: )\S.*Error\)$|\bpanic(?:ked at| serving) /;
const WARNING = /\bwarn(?:ing)?s?\b|\wWarning\b|⚠|▲|\bdeprecat/i;
const HARMLESS_LEVEL = /\b(?:INFO|DEBUG|TRACE|NOTICE)\b|^\W{0,2}(?:info|debug)\b/;
const ERROR_LEVEL = /\b(?:ERROR|FATAL|CRITICAL)\b|^\W{0,2}(?:error|fail)\b|⨯/;

/** `at` is where the error's own words begin. */
export type Head = Readonly<{ kind: LoggedKind; at: number }>;

export function headIn(text: string): Head | undefined {
  if (!MAY_BE_HEAD.test(text)) return undefined;
  if (COMPILERS.some((pattern) => pattern.test(text))) return { kind: 'build', at: 0 };
  if (FATAL.test(text)) return { kind: 'crash', at: 0 };
  const at = text.search(EXCEPTION);
  return at < 0 ? undefined : { kind: 'exception', at };
}

/** By the words that a logger put before the error. */
export const isBelowError = (label: string): boolean =>
  (WARNING.test(label) || HARMLESS_LEVEL.test(label)) && !ERROR_LEVEL.test(label);

/** A line that announces the stack or the error below it as a warning. */
export const announcesWarning = (text: string): boolean =>
  /^\W{0,3}(?:warn(?:ing)?\b|Compiled with warnings)|\bWARN(?:ING)?\b|⚠/i.test(text.slice(0, 60)) &&
  !ERROR_LEVEL.test(text);

/** A compiler's line that says only that something failed. */
export const isBanner = (text: string): boolean =>
  /^\W*(?:Failed to compile|error during build|Build error occurred|ERROR in \S+(?: [\d:-]+)?$|Module build failed \(|Error:$)|[Bb]uild failed (?:with|in) |Transform failed with /.test(
    text,
  );

/** Node's last line after an uncaught error, or that of whatever started the process. */
export const saysExited = (text: string): boolean =>
  /^Node\.js v\d|app crashed|^Failed running |exit(?:ed)?(?: with)? (?:code|status):? [1-9]|^npm (?:error|ERR!) |ELIFECYCLE|Application startup failed/.test(
    text,
  );
