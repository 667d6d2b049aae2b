import type { TriageDocument } from '../document/schema.ts';
import { dataUrlOf, type Image } from '../domain/image.ts';
import { printable } from '../text/printable.ts';
import type { RunContext } from './context.ts';
import { htmlPage, type Page } from './html-page.ts';

// docs/html-report.md states these.
const MOST_SCREENSHOTS = 100;
const SCREENSHOT_BYTES = 8 * 1024 * 1024;

/** What the report's script finds in its page. The records are by cluster id. */
export type ReportData = Readonly<{
  document: TriageDocument;
  context: Omit<RunContext, 'fixUrls'>;
  fixUrls: Readonly<Record<string, string>>;
  screenshots: Readonly<Record<string, string>>;
  /** The later causes' screenshots did not fit. */
  screenshotsCut: boolean;
}>;

type Readers = ReadonlyMap<string, () => Promise<Image | undefined>>;

async function readScreenshots({ clusters }: TriageDocument, readers: Readers) {
  const screenshots: Record<string, string> = {};
  let [count, bytes] = [0, 0];
  for (const { id } of clusters) {
    const image = await readers.get(id)?.();
    if (!image) continue;
    bytes += image.bytes.length;
    if (++count > MOST_SCREENSHOTS || bytes > SCREENSHOT_BYTES) return { screenshots, screenshotsCut: true };
    screenshots[id] = dataUrlOf(image);
  }
  return { screenshots, screenshotsCut: false };
}

/** A patch has to keep its tabs and line ends to apply, so the page cleans it only for display. */
const cleaned = (key: string, value: unknown) =>
  typeof value === 'string' && key !== 'diff' ? printable(value) : value;

export async function renderHtml(
  page: Page,
  document: TriageDocument,
  readers: Readers,
  { fixUrls = new Map(), ...context }: RunContext,
): Promise<string> {
  const data: ReportData = {
    document,
    context,
    fixUrls: Object.fromEntries(fixUrls),
    ...(await readScreenshots(document, readers)),
  };
  return htmlPage(page, document.language ?? 'en', JSON.stringify(data, cleaned));
}
