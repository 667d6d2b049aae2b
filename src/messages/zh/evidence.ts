import type * as en from '../en/evidence.ts';

export const evidence: typeof en.evidence = {};
