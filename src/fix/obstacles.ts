import type { Obstacle } from '../experiments/test-runner.ts';
import { redact } from '../redaction/redact.ts';
import { quote, stripAnsi } from '../text/text.ts';

/** Node ends a crash with its stack and its version, so the last line seldom says what went wrong. */
export function complaintIn(output: string, secrets: readonly string[]): string {
  const lines = redact(stripAnsi(output), secrets).trim().split('\n');
  return quote(lines.findLast((line) => /^\s*\w*Error\b.*: /.test(line)) ?? lines.at(-1) ?? '', 200);
}

/** Why a run gave no results, for the terminal and for the next worker. */
export function problemOf(obstacle: Obstacle, secrets: readonly string[]): string {
  switch (obstacle.kind) {
    case 'no-commit':
    case 'no-folder':
      return 'the working directory holds no file that git sees';
    case 'unusable-report':
      return 'the report cannot be read';
    case 'too-slow':
      return `the run was not done after ${obstacle.minutes} min (--test-timeout)`;
    case 'set-up-failed':
      return `the set-up failed: ${complaintIn(obstacle.output, secrets)}`;
    case 'no-report':
      return `the test command wrote no report: ${complaintIn(obstacle.output, secrets)}`;
  }
}
