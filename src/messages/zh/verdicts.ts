import type * as en from '../en/verdicts.ts';

export const verdicts: typeof en.verdicts = {};
