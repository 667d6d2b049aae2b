import { clip, stripAnsi } from './text.ts';

// Control characters, half surrogates, and the marks that reorder text on screen.
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cs}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** Text that only prints: no escape sequence, and no control character but the line feed. */
export function printable(text: string): string {
  if (!/[^\n -~]/.test(text)) return text;
  return stripAnsi(text)
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
    .replaceAll('\t', '  ')
    .replace(UNPRINTABLE, '');
}

const NEEDS_TIDYING = /[^ -~]|^ | $| {2}/;

export function oneLine(text: string, limit: number): string {
  const start = text.slice(0, limit * 8);
  return clip(NEEDS_TIDYING.test(start) ? printable(start).replace(/\s+/g, ' ').trim() : start, limit);
}

export const withoutBlankLines = (text: string): string => text.replace(/\n{2,}/g, '\n').trim();

const LONGEST_LINE = 240;

/** The first lines of a text, and a last one that counts the rest. */
export function firstLines(text: string, most: number): string[] {
  const lines = text.trimEnd().split('\n');
  const kept = lines.length > most ? [...lines.slice(0, most - 1), `… ${lines.length - most + 1} more lines`] : lines;
  return kept.map((line) =>
    clip(printable(line.slice(0, LONGEST_LINE * 8)).replaceAll('\n', ' '), LONGEST_LINE).trimEnd(),
  );
}

/** A CI runner obeys a line that starts with `::`, and `##[` anywhere in a line. */
export const withoutCommands = (line: string): string =>
  line.replace(/^(\s*):(?=:)/, '$1: ').replace(/##(?=(?:vso)?\[)/gi, '## ');
