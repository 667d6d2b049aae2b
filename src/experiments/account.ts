import { linesOf } from '../domain/change.ts';
import { plural, quote } from '../text/text.ts';
import type { Experiment, Trial } from './experiment.ts';

const BESIDE = { test: '', file: ' with its file', suite: ' with the whole suite' };
const OUTCOMES = { passed: 'passes', same: 'fails', absent: 'no such test', unresolved: 'unresolved' };

function stateOf({ on, commit, reverted = [], withNewTests }: Experiment): string {
  const [hunk] = reverted;
  if (on === 'revert')
    return `without ${hunk && reverted.length === 1 ? quote(`${hunk.file}:${linesOf(hunk)[0]}`) : plural(reverted.length, 'hunk')}`;
  return commit ? quote(commit.sha.slice(0, 7)) : withNewTests ? 'base with the new tests' : on;
}

function describe({ experiment, result, otherTest }: Trial, isFirstOfScope: boolean): string {
  const { times, scope } = experiment;
  const counted = times > 1 && (result.outcome === 'same' || result.outcome === 'passed');
  const outcome = counted ? `${result.failures} of ${times} fail` : OUTCOMES[result.outcome];
  return `${otherTest ? `${quote(otherTest, 40)} ` : ''}${stateOf(experiment)}${isFirstOfScope ? BESIDE[scope] : ''}: ${outcome}${result.detail ? ` (${result.detail})` : ''}`;
}

/** The runs in one line. */
export const accountOf = (trials: readonly Trial[]): string =>
  `${plural(trials.length, 'run')}. ${trials.map((trial, index) => describe(trial, trials[index - 1]?.experiment.scope !== trial.experiment.scope)).join('; ')}.`.replace(
    /(?<=\. )\w/,
    (letter) => letter.toUpperCase(),
  );
