import type * as en from '../en/reports.ts';

export const reports: typeof en.reports = {};
