// Shows a comment much as GitHub would: node scripts/preview-comment.mjs comment.md comment.png [--width 390] [--open]
// Uses the browser at CHROMIUM_PATH or in /usr/bin, or else Playwright's own. Nothing is fetched.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { width: { type: 'string', default: '860' }, open: { type: 'boolean', default: false } },
});
const [input, output] = positionals;
if (!input || !output || !(Number(options.width) > 0)) {
  console.error('Usage: node scripts/preview-comment.mjs COMMENT.md OUT.png [--width PIXELS] [--open]');
  process.exit(2);
}

const colourDiff = (lines) =>
  lines.replace(/^[-+].*$/gm, (line) => `<span class="${line[0] === '+' ? 'pl-mi1' : 'pl-md'}">${line}</span>`);

const alertBox = (_, kind, content) =>
  `<div class="markdown-alert markdown-alert-${kind.toLowerCase()}">` +
  `<p class="markdown-alert-title">${kind[0]}${kind.slice(1).toLowerCase()}</p><p>${content}</div>`;

// GitHub adds diff colours and alert boxes after parsing, and so does this.
const comment = micromark(readFileSync(input, 'utf8'), {
  allowDangerousHtml: true,
  extensions: [gfm()],
  htmlExtensions: [gfmHtml()],
})
  .replace(/(?<=<code class="language-diff">)[^<]*/g, colourDiff)
  .replace(/<blockquote>\s*<p>\[!(NOTE|WARNING|IMPORTANT)\](?:<\/p>)?([\s\S]*?)<\/blockquote>/g, alertBox)
  .replaceAll('<details>', options.open ? '<details open>' : '<details>');

const styles = readFileSync(createRequire(import.meta.url).resolve('github-markdown-css/github-markdown-light.css'));
const html = `<!doctype html><meta charset="utf-8"><style>${styles}
  body { margin: 8px; font: 14px "Noto Sans", Helvetica, Arial, sans-serif; }
  main { border: 1px solid #d1d9e0; border-radius: 6px; overflow: hidden; }
  header { padding: 10px 16px; background: #f6f8fa; border-bottom: 1px solid #d1d9e0; color: #59636e; }
  header b { color: #1f2328; }
  .markdown-body { padding: 16px; font-size: 14px; }
  .markdown-body details { margin-bottom: 16px; }
</style><main><header><b>github-actions</b> commented</header><div class="markdown-body">${comment}</div></main>`;

const executablePath = process.env.CHROMIUM_PATH || ['/usr/bin/chromium', '/usr/bin/google-chrome'].find(existsSync);
const browser = await chromium.launch({ executablePath });
try {
  const viewport = { width: Number(options.width), height: 100 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, offline: true, javaScriptEnabled: false });
  await page.setContent(html);
  await page.screenshot({ path: output, fullPage: true });
} finally {
  await browser.close();
}
