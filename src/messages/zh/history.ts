import type * as en from '../en/history.ts';

export const history: typeof en.history = {};
