import type * as en from '../en/diagnoses.ts';

export const diagnoses: typeof en.diagnoses = {};
