import { linesOf } from '../domain/change.ts';
import { type Message, say } from '../messages/message.ts';
import { quote } from '../text/text.ts';
import { errorLineIn } from './error-line.ts';
import { type Experiment, type FinishedExperiment, keyOf } from './experiment.ts';
import type { Obstacle } from './test-runner.ts';

const errorIn = (output: string, secrets: readonly string[]) => quote(errorLineIn(output, secrets), 160);

export function describeObstacle(obstacle: Obstacle, secrets: readonly string[]): Message {
  switch (obstacle.kind) {
    case 'no-commit':
      return say.experiments.commitNotFetched;
    case 'no-folder':
      return say.experiments.noWorkingDirectory;
    case 'unusable-report':
      return say.experiments.noUsableReport;
    case 'too-slow':
      return say.experiments.notDoneAfter(obstacle.minutes);
    case 'set-up-failed':
      return say.experiments.setUpFailed(errorIn(obstacle.output, secrets));
    case 'no-report':
      return say.experiments.noReportWritten(errorIn(obstacle.output, secrets));
  }
}

function versionOf({ on, commit, reverted = [], withNewTests }: Experiment): Message {
  const [hunk] = reverted;
  if (on === 'revert')
    return hunk && reverted.length === 1
      ? say.experiments.withoutHunk(quote(`${hunk.file}:${linesOf(hunk)[0]}`))
      : say.experiments.withoutHunks(reverted.length);
  if (commit) return say.common.verbatim(quote(commit.sha.slice(0, 7)));
  if (withNewTests) return say.experiments.baseWithNewTests;
  return on === 'base' ? say.experiments.base : say.experiments.head;
}

function outcomeOf({ experiment: { times }, result: { outcome, failures, detail } }: FinishedExperiment): Message {
  if (times > 1 && (outcome === 'same' || outcome === 'passed')) return say.experiments.failureCount(failures, times);
  return outcome === 'unresolved' && detail ? say.experiments.unresolvedBy(detail) : say.experiments.outcome(outcome);
}

/** Another test's result is no further run when the diagnosed test was in that run too. */
export function countRuns(all: readonly FinishedExperiment[]): number {
  const own = all.filter(({ otherTest }) => !otherTest).map(({ experiment }) => keyOf(experiment));
  return own.length + new Set(all.map(({ experiment }) => keyOf(experiment)).filter((key) => !own.includes(key))).size;
}

/** The runs in one line. A scope is named only where it changes. */
export const describeExperiments = (all: readonly FinishedExperiment[]): Message =>
  say.experiments.runs(
    countRuns(all),
    all.map((finished, index) => {
      const { experiment, otherTest } = finished;
      const scope = all[index - 1]?.experiment.scope === experiment.scope ? 'test' : experiment.scope;
      const run = say.experiments.run(versionOf(experiment), scope, outcomeOf(finished));
      return otherTest ? say.experiments.runOfOtherTest(quote(otherTest, 40), run) : run;
    }),
  );
