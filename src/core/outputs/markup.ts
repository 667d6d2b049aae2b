// The only ways in which text enters Markdown. Each returns something that stays text, whatever it is given.
import { firstLines, oneLine } from './printable.ts';

/** GitHub links these after it has parsed the Markdown, so a backslash does not stop it. Only code is exempt. */
const LINKABLE = /[@#$]|:\/\/|www\.|gh-\d|:[\w+-]+:|\b[\da-f]{7,40}\b/i;

function span(text: string): string {
  const content = text.replace(/`{2,}/g, (run) => "'".repeat(run.length));
  return content.includes('`') ? `\`\` ${content} \`\`` : `\`${content}\``;
}

export const code = (text: string, limit = 200): string => span(oneLine(text, limit) || '(empty)');

const escapeText = (text: string): string => text.replace(/[\\`*_[\]<>&|~]/g, '\\$&');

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

/** A prose field of the document on one line: what stands between backticks is code, and the rest is plain. */
export function prose(text: string, limit = 800): string {
  const pieces = oneLine(text, limit)
    .split(/`([^`]+)`/)
    .flatMap((part, index) => (index % 2 ? [{ text: part, isCode: true }] : part.split(/( )/).flatMap(piecesOfWord)));

  // Two code spans that touch would read as one longer delimiter.
  const merged: Piece[] = [];
  for (const piece of pieces.filter(({ text }) => text !== '')) {
    const last = merged.at(-1);
    if (last?.isCode === piece.isCode) last.text += piece.text;
    else merged.push(piece);
  }
  return merged
    .map(({ text, isCode }) => (isCode ? span(text) : escapeText(text)))
    .join('')
    .replace(/^(\d+(?=[.)](?: |$))|(?=[-+=:]))/, '$1\\');
}

export function fence(language: string, lines: readonly string[]): string {
  // GitHub's parser stops counting a fence at 255 backticks.
  const body = lines.join('\n').replace(/`{20,}/g, (run) => "'".repeat(run.length));
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const mark = '`'.repeat(longest + 1);
  return `${mark}${language}\n${body}\n${mark}`;
}

export const excerpt = (language: string, text: string, most: number): string =>
  fence(language, firstLines(text, most));

const percentEncode = (character: string): string =>
  Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');

export const urlPath = (path: string): string => path.replace(/[^\w./-]/gu, percentEncode);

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
