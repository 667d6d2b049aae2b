import type { Experiment, ExperimentResult } from './experiment.ts';

/** A plan yields the experiments that it wants and is sent their results. Undefined means that no more can be run. */
export type Plan<T> = Generator<Experiment, T, ExperimentResult | undefined>;

export const isGone = (result: ExperimentResult | undefined): boolean =>
  result?.outcome === 'passed' || result?.outcome === 'absent';
