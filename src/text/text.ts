// ECMA-48: a string such as a link or a window title, a colour or cursor command, and the short escapes.
const ESCAPE_SEQUENCES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is matched
  /(?:\u001b[\]PX^_]|\u009d)[^\p{Cc}]{0,4096}(?:\u0007|\u001b\\|\u009c)|(?:\u001b\[|\u009b)[0-?]{0,64}[ -/]{0,4}[@-~]|\u001b(?:[()][\dA-Z]|[78=>\\cM])/gu;

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is matched
const START_OF_ESCAPE = /[\u001b\u009b\u009d]/;

export const stripAnsi = (text: string, inTheirPlace = ''): string =>
  START_OF_ESCAPE.test(text) ? text.replace(ESCAPE_SEQUENCES, inTheirPlace) : text;

export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Marks text from a report or a diff inside our own prose. Outputs show what is between backticks as code. */
export const quote = (text: string, limit = 80): string =>
  `\`${
    clip(
      stripAnsi(text.slice(0, limit * 8))
        .replace(/\s+/g, ' ')
        .replaceAll('`', "'")
        .trim(),
      limit,
    ) || '(empty)'
  }\``;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Orders by code unit, so that results do not depend on the machine's locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
