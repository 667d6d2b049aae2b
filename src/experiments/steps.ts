import type { Experiment, Result } from './experiment.ts';

/** A plan yields the experiments that it wants and is sent their results. Undefined means that no more can be run. */
export type Plan<T> = Generator<Experiment, T, Result | undefined>;

export const isGone = (result: Result | undefined): boolean =>
  result?.outcome === 'passed' || result?.outcome === 'absent';
