import type * as en from '../en/suspects.ts';

export const suspects: typeof en.suspects = {};
