import type * as en from '../en/patterns.ts';

export const patterns: typeof en.patterns = {};
