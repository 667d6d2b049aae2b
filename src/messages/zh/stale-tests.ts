import type * as en from '../en/stale-tests.ts';

export const staleTests: typeof en.staleTests = {};
