import { LIMITS } from '../domain/report-file.ts';
import { UserError } from '../domain/user-error.ts';

const WRITE_AGAIN = 'Run the tests again, and check that the job was not stopped and the disk was not full.';

export const empty = (name: string): UserError => new UserError(`"${name}" is empty.`, WRITE_AGAIN);

export const cutOff = (name: string): UserError =>
  new UserError(`"${name}" is cut off: it ends in the middle of the report.`, WRITE_AGAIN);

export const damaged = (name: string, cause: string): UserError =>
  new UserError(
    `"${name}" is damaged: ${cause}.`,
    'Have the reporter write straight to a file, and pass that file unedited.',
  );

export const notAReport = (name: string, what: string): UserError =>
  new UserError(
    `"${name}" is ${what}, but not a test report.`,
    "Pass the output of Playwright's html, json, blob or junit reporter, or of the json reporter of Vitest or Jest.",
  );

export function checkNesting(name: string, depth: number): void {
  if (depth <= LIMITS.nesting) return;
  throw new UserError(
    `"${name}" is nested deeper than the limit of ${LIMITS.nesting} levels.`,
    'Check that a test runner wrote it, and look for a describe block or step that calls itself.',
  );
}
