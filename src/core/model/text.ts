// biome-ignore lint/suspicious/noControlCharactersInRegex: ANSI sequences start with the escape character
const ANSI = /\u001b\[[0-9;]{0,40}[A-Za-z]/g;

export const stripAnsi = (text: string): string => text.replace(ANSI, '');

export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Marks text from a report or a diff inside our own prose. Outputs show what is between backticks as code. */
export const quote = (text: string, limit = 80): string =>
  `\`${
    clip(
      text
        .slice(0, limit * 8)
        .replace(/\s+/g, ' ')
        .replaceAll('`', "'")
        .trim(),
      limit,
    ) || '(empty)'
  }\``;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Orders by code unit, so that results do not depend on the machine's locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
