import { errorLineIn } from '../experiments/error-line.ts';
import type { Obstacle } from '../experiments/test-runner.ts';
import { quote } from '../text/text.ts';

export const complaintIn = (output: string, secrets: readonly string[]): string =>
  quote(errorLineIn(output, secrets), 200);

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
