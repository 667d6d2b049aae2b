import type * as en from '../en/experiments.ts';

export const experiments: typeof en.experiments = {};
