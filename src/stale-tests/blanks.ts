// A blank stands for a value that the app fills in. It is a capital of the Glagolitic script, because a reader of
// source lines then takes it for a word of the text around it, and no app's text will hold one.
const FIRST = 0x2c00;
const COUNT = 47;

export const BLANKS = /[\u2c00-\u2c2e]/g;

export const isBlank = (text: string): boolean => /^[\u2c00-\u2c2e]$/.test(text);

export function blankFor(expression: string, known: Map<string, string>): string {
  const blank = known.get(expression) ?? String.fromCharCode(FIRST + (known.size % COUNT));
  known.set(expression, blank);
  return blank;
}

export const withoutBlanks = (text: string): string => text.replace(BLANKS, '').replace(/\s+/g, ' ').trim();
