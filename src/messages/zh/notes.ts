import type * as en from '../en/notes.ts';

export const notes: typeof en.notes = {};
