import type { TriageDocument } from '../document/schema.ts';
import type { TestResult } from '../domain/result.ts';
import type { Screenshots } from '../evidence/screenshot.ts';

export const FORMATS = ['text', 'markdown', 'json', 'html', 'junit'] as const;
// Small enough to paste into a GitHub comment.
const MARKDOWN_BYTES = 65_000;
const WIDEST_TEXT = 110;

type Extras = Readonly<{ toTerminal: boolean; screenshots: Screenshots; results?: readonly TestResult[] }>;

export async function render(
  document: TriageDocument,
  format: (typeof FORMATS)[number],
  { toTerminal, screenshots, results = [] }: Extras,
): Promise<string> {
  if (format === 'json') return JSON.stringify(document, null, 2);
  if (format === 'junit') return (await import('../outputs/junit.ts')).renderJunit(document, results);
  if (format === 'markdown') {
    const { renderMarkdown } = await import('../outputs/markdown.ts');
    return renderMarkdown(document, { headSha: document.change?.head }, { maxBytes: MARKDOWN_BYTES });
  }
  if (format === 'html') {
    const [{ renderHtml }, page] = await Promise.all([import('../outputs/html.ts'), import('explorer:report')]);
    return renderHtml(page, document, screenshots, { headSha: document.change?.head });
  }
  const { renderText } = await import('../outputs/text.ts');
  const color = process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : toTerminal && process.stdout.hasColors();
  return renderText(document, {
    color,
    width: Math.min(WIDEST_TEXT, (toTerminal && process.stdout.columns) || WIDEST_TEXT),
  });
}
