import type { OptionValue } from '../options/read.ts';
import { renderHtml } from '../outputs/html.ts';
import { renderJunit } from '../outputs/junit.ts';
import { renderMarkdown } from '../outputs/markdown.ts';
import { renderText } from '../outputs/text.ts';
import type { Triage } from '../triage/triage.ts';

// Small enough to paste into a GitHub comment.
const MARKDOWN_BYTES = 65_000;
const WIDEST_TEXT = 110;

type Extras = Readonly<{ toTerminal: boolean; reportUrl?: string; hostedReportUrl?: string }>;

export async function render(
  { document, details, results }: Triage,
  format: OptionValue<'format'>,
  { toTerminal, ...links }: Extras,
): Promise<string> {
  if (format === 'json') return JSON.stringify(document, null, 2);
  if (format === 'junit') return renderJunit(document, results());
  const context = { headSha: document.change?.head, ...links };
  if (format === 'markdown') return renderMarkdown(document, context, { maxBytes: MARKDOWN_BYTES });
  if (format === 'html') return renderHtml(await import('explorer:report'), document, await details(), context);
  const color = process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : toTerminal && process.stdout.hasColors();
  return renderText(document, {
    color,
    width: Math.min(WIDEST_TEXT, (toTerminal && process.stdout.columns) || WIDEST_TEXT),
  });
}
