import type * as en from '../en/titles.ts';

export const titles: typeof en.titles = {};
