import { redact } from '../redaction/redact.ts';
import { stoppers } from '../server-output/facts.ts';
import { readLog } from '../server-output/log-reader.ts';
import { stripAnsi } from '../text/text.ts';

/** What a package manager, or Node, adds after any failure. */
const SIGN_OFF =
  /^(?:npm (?:error|ERR!|notice|warn) ?(?:$|code |path |errno |command |workspace |location |Lifecycle |A complete log|.*_logs\/|New |Changelog|To update)|ELIFECYCLE|ERR_PNPM_RECURSIVE|Exit status |error Command failed|info Visit |Node\.js v|at )/;

const OF_SERVER = /^\[WebServer\] ?(.*)$/gm;

/** The line of a failed command's output that says what went wrong, redacted. It is seldom the last. */
export function errorLineIn(output: string, secrets: readonly string[]): string {
  const text = redact(stripAnsi(output), secrets);
  const [error] = stoppers(readLog('', text).errors);
  if (error) return error.message;
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !SIGN_OFF.test(line));
  return (
    lines.find((line) => /^npm (error|ERR!)/.test(line)) ??
    lines.findLast((line) => /^\w*Error\b.*: /.test(line)) ??
    lines.findLast((line) => /error|fail|not found/i.test(line)) ??
    lines.at(-1) ??
    ''
  );
}

/** The same among the lines that Playwright passed on from a `webServer`. Empty when there are none. */
export const serverErrorIn = (output: string, secrets: readonly string[]): string =>
  errorLineIn([...stripAnsi(output).matchAll(OF_SERVER)].map(([, line]) => line).join('\n'), secrets);
