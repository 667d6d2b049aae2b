import type * as en from '../en/github.ts';

export const github: typeof en.github = {};
