const LONGEST_LINE = 600;
const INTERPOLATION = /\$\{[^{}]*\}|\{\{[^{}]*\}\}|\{%[^{}]*%\}|<%[^%]*%>|\{[^{}]*\}|%[sd]/g;
const QUOTED = /"((?:[^"\\]|\\.)*)"|(?<![\p{L}]{2})'((?:[^'\\]|\\.)*)'|`([^`<]*)`/gu;
const BETWEEN_TAGS = /(?:^|(?<![=-])>)([^<>]+)(?=<[/a-z])|(?<=[\w"'}/])>([^<>]+)$/gi;
const BARE_TEXT = /^\s*[\p{Lu}\0][\p{L}\p{N}\s\0,.!?'’…:-]*$/u;
const YAML_VALUE = /^\s*[\w.-]+(?:: |=)(\p{Lu}[\p{L}\p{N}\s\0,.!?'’…-]*(?<!,))$/u;
const CODE = /[;=]|\(\)|&&|\|\||`/;

/** `matchAll` copies its pattern at every call, which costs more than searching a line. No match may be empty. */
function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

const decode = (text: string) =>
  !/[\\&]/.test(text)
    ? text
    : text
        .replace(/\\(['"])/g, '$1')
        .replace(/&amp;/g, '&')
        .replace(/&(apos|#39);/g, "'")
        .replace(/&nbsp;/g, ' ');

/** The fixed text in a line of any language: strings and markup text, cut where values are filled in. */
export function phrasesOf(source: string): string[] {
  const line = source.slice(0, LONGEST_LINE);
  const found: string[] = [];
  for (const match of matchesOf(QUOTED, line)) {
    const text = match[1] ?? match[2] ?? match[3] ?? '';
    found.push(text.replace(INTERPOLATION, '\0'));
    // An attribute or template may hold an expression with strings of its own.
    if (/[({?]/.test(text))
      for (const inner of matchesOf(QUOTED, text)) found.push(inner[1] ?? inner[2] ?? inner[3] ?? '');
  }
  const markup = decode(line).replace(INTERPOLATION, (code) => (code.includes('<') ? code : '\0'));
  for (const match of matchesOf(BETWEEN_TAGS, markup)) {
    const text = match[1] ?? match[2] ?? '';
    if (!CODE.test(text)) found.push(text);
  }
  if (BARE_TEXT.test(markup)) found.push(markup);
  else found.push(YAML_VALUE.exec(markup)?.[1] ?? '');
  return found
    .flatMap((text) => decode(text).split('\0'))
    .map((text) => text.replace(/\s+/g, ' ').trim())
    .filter((text) => text.length > 1 && /[\p{L}\p{N}]/u.test(text));
}

/** The quoted strings of a line, with `*` where a value is filled in. */
export function stringsOf(source: string): string[] {
  if (!/['"`]/.test(source)) return [];
  const line = source.slice(0, LONGEST_LINE).replace(/\$\{[^{}'"`]*\}/g, '*');
  return matchesOf(QUOTED, line).map((match) =>
    decode(match[1] ?? match[2] ?? match[3] ?? '').replace(INTERPOLATION, '*'),
  );
}
