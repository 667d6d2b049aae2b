// The only ways in which text enters Markdown. Each returns something that stays text, whatever it is given.

import { firstLines, oneLine } from '../text/printable.ts';
import { percentEncode } from './github-urls.ts';

/** GitHub links these after it has parsed the Markdown, so a backslash does not stop it. Only code is exempt. */
const LINKABLE = /[@#$]|:\/\/|www\.|gh-\d|:[\w+-]+:|\b[\da-f]{7,40}\b/i;

function span(text: string): string {
  const content = text.replace(/`{2,}/g, (run) => "'".repeat(run.length));
  return content.includes('`') ? `\`\` ${content} \`\`` : `\`${content}\``;
}

export const code = (text: string, limit = 200): string => span(oneLine(text, limit) || '(empty)');

const escapeText = (text: string): string => text.replace(/[\\`*_[\]<>&|~]/g, '\\$&');

/** Chinese has no spaces, so its characters end a word too. */
const BETWEEN_WORDS = /( |[\p{Script=Han}\u3001-\u3011\uff01-\uff1f]+)/u;

type Piece = { text: string; isCode: boolean };

function piecesOfWord(word: string): Piece[] {
  if (!LINKABLE.test(word)) return [{ text: word, isCode: false }];
  const [, before = '', core = '', after = ''] = /^([("“]*)(.*?)([)"”.,;]{0,3})$/.exec(word) ?? [];
  return [
    { text: before, isCode: false },
    { text: core, isCode: true },
    { text: after, isCode: false },
  ];
}

/** What stands between backticks, or would become a link or a mention, is code. The rest is plain. */
export function piecesOf(text: string, limit: number): Piece[] {
  const pieces = oneLine(text, limit)
    .split(/`([^`]+)`/)
    .flatMap((part, index) => {
      const isCode = index % 2 === 1;
      return isCode || !LINKABLE.test(part)
        ? [{ text: part, isCode }]
        : part.split(BETWEEN_WORDS).flatMap(piecesOfWord);
    });

  // Two code spans that touch would read as one longer delimiter.
  const merged: Piece[] = [];
  for (const piece of pieces.filter(({ text }) => text !== '')) {
    const last = merged.at(-1);
    if (last?.isCode === piece.isCode) last.text += piece.text;
    else merged.push(piece);
  }
  return merged;
}

/** A prose field of the document, on one line. */
export const prose = (text: string, limit = 800): string =>
  piecesOf(text, limit)
    .map(({ text, isCode }) => (isCode ? span(text) : escapeText(text)))
    .join('')
    .replace(/^(\d+(?=[.)](?: |$))|(?=[-+=:]))/, '$1\\');

/** GitHub's parser stops counting a fence at 255 backticks. */
const LONG_RUN = /`{20,}/g;

/** Whether a fence would hold the text unchanged. */
export const fitsInFence = (text: string): boolean => text.search(LONG_RUN) < 0;

export function fence(language: string, lines: readonly string[]): string {
  const body = lines.join('\n').replace(LONG_RUN, (run) => "'".repeat(run.length));
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const mark = '`'.repeat(longest + 1);
  return `${mark}${language}\n${body}\n${mark}`;
}

export const excerpt = (language: string, text: string, most: number): string =>
  fence(language, firstLines(text, most));

/** `label` is Markdown already. Without a web address it stands alone. */
export function link(label: string, url: string | undefined): string {
  if (!url || url.length > 2000 || !/^https?:\/\/./.test(url)) return label;
  return `[${label}](${url.replace(/[^\w:/?#@!$&+,;=%.~-]/gu, percentEncode)})`;
}

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

type Block = string | false | undefined;

export const blocks = (...parts: readonly Block[]): string => parts.filter(Boolean).join('\n\n');

/** `summary` is HTML, where Markdown's escapes do nothing: it takes our own words only. */
export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
