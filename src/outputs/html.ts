import type { TriageDocument } from '../document/schema.ts';
import type { RunDetails } from '../domain/run-details.ts';
import { printable } from '../text/printable.ts';
import type { RunContext } from './context.ts';
import { htmlPage, type Page } from './html-page.ts';

/** What the report's script finds in its page. */
export type ReportData = Readonly<{
  document: TriageDocument;
  details: RunDetails;
  context: Omit<RunContext, 'fixUrls' | 'mergedPulls'>;
  /** By cluster id. */
  fixUrls: Readonly<Record<string, string>>;
}>;

/** A patch has to keep its tabs and line ends to apply, so the page cleans it only for display. */
const cleaned = (key: string, value: unknown) =>
  typeof value === 'string' && key !== 'diff' ? printable(value) : value;

export function renderHtml(
  page: Page,
  document: TriageDocument,
  details: RunDetails,
  { fixUrls = new Map(), mergedPulls: _, ...context }: RunContext,
): string {
  const data: ReportData = { document, details, context, fixUrls: Object.fromEntries(fixUrls) };
  return htmlPage(page, document.language ?? 'en', JSON.stringify(data, cleaned));
}
