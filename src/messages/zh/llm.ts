import type * as en from '../en/llm.ts';

export const llm: typeof en.llm = {};
