import { codeOf, surplus } from './tokens.ts';

/**
 * The parts of code that carry its behaviour, each tagged with its kind: `field:`, `call:`, `key:`, `text:`, `number:`,
 * `test:` (a comparison, negation or sum), `flow:` and `name:` (a variable). A refactor rearranges them; a change of
 * behaviour loses or gains one.
 */
export type Token = string;

const LEXEME =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.\.\.|\??\.[A-Za-z_$][\w$]*\(?|<?[A-Za-z_$][\w$]*(?:\s?\(|:(?=\s))?|\d[\d_.]*|[=!]==?|[<>]=|=>|&&|\|\||\?\?|[-+*/%]=?|\s[<>]\s|[!?]/g;
const TEMPLATE = /`((?:[^`\\]|\\.)*)`|\bf"([^"]*)"/g;
const DESTRUCTURED = /(?:(?:const|let) |[(,] ?)\{([^{}]+)\}(?= =[^>]|\) ?(?:=>|\{)|: [A-Z])/g;
const TYPE_ANNOTATION =
  /(?<=[(,]\s?\w{1,40}\??|\)|\}): (?:string|number|boolean|void|keyof \w+|[A-Z]\w*)(?:<[^()]*>)?(?:\[\])?(?=[,)]| [={])|(?<=\w)<[A-Z\w[\]| ]+>(?=\()| as [A-Za-z]\w*/g;

// Rewording an error or a log line changes nothing about when it happens.
const MESSAGE_LINE = /\b(throw|raise|abort|console|logg?e?r?|logging|flash|print)\b|Error\(|\berror\b/;
const PROSE = /`[^`]* [^`]*`|\bf?"[^"]* [^"]*"|"[^"]* [^"]*"|'[^'(),]* [^']*'/g;

// Joining strings says the same as a template.
const CONCATENATION = /(?<=["']) \+ | \+ (?=["'])/g;

const SILENT = /^(const|let|var|export|default|function|async|def|lambda|new|this|self|=>|\.\.\.|\$)$/;
const FLOW =
  /^(if|else|elif|unless|return|for|while|of|try|catch|except|finally|throw|raise|break|continue|&&|\|\||\?\?|\?|and|or)$/;
const TEST = /^([=!]==?|[<>]=?|[-+*/%]=?|!|not|in|is|await|true|false|True|False)$/;
// `a >= b` and `b <= a` say the same.
const MIRRORED: Readonly<Record<string, string>> = { '>=': '<=', '>': '<' };

function classify(text: string): Token[] {
  const word = text.replace(/\s?[(:]$/, '').trim();
  if (/^["']/.test(text)) return text.slice(1, -1).trim() ? [`text:${text.slice(1, -1)}`] : [];
  if (SILENT.test(word)) return [];
  if (FLOW.test(word)) return [`flow:${word}`];
  if (/^!==?$/.test(word)) return ['test:!', `test:=${word.slice(1)}`];
  if (TEST.test(word)) return [`test:${MIRRORED[word] ?? word}`];
  if (/^\d/.test(word)) return [`number:${word.replaceAll('_', '')}`];
  if (/^\??\./.test(word)) return [`${text.endsWith('(') ? 'call' : 'field'}:${word.replace(/^\??\./, '')}`];
  if (text.endsWith('(') || word.startsWith('<')) return [`call:${word.replace('<', '')}`];
  return [`${text.endsWith(':') ? 'key' : 'name'}:${word}`];
}

function tokensOnLine(source: string): Token[] {
  const tokens: Token[] = [];
  const code = codeOf(MESSAGE_LINE.test(source) ? source.replace(PROSE, "''") : source)
    .replace(TYPE_ANNOTATION, '')
    .replace(CONCATENATION, ' , ')
    .replace(TEMPLATE, (_, backticked: string | undefined, formatted: string | undefined) => {
      const parts = (backticked ?? formatted ?? '').split(/\$?\{([^{}]*)\}/);
      tokens.push(...parts.filter((part, index) => index % 2 === 0 && part.trim()).map((part) => `text:${part}`));
      return parts.filter((_part, index) => index % 2 === 1).join(' , ');
    })
    .replace(DESTRUCTURED, (_, fields: string) => ` ${fields.replace(/(^|,)\s*(\w+)(:\s*\w+)?/g, ' .$2 ')} `);
  return [...tokens, ...(code.match(LEXEME) ?? []).flatMap(classify)];
}

export const tokensIn = (lines: readonly string[]): Token[] => lines.flatMap(tokensOnLine);

export const isKind = (token: Token, ...kinds: string[]): boolean => kinds.includes(token.slice(0, token.indexOf(':')));
export const nameIn = (token: Token): string => token.slice(token.indexOf(':') + 1);

/** Operators and numbers are counted. A name is missing only when the other side has no mention of it. */
export function missing(tokens: readonly Token[], others: readonly Token[]): Token[] {
  const mentioned = new Set(
    others.flatMap((token) =>
      isKind(token, 'name', 'key', 'call')
        ? [`name:${nameIn(token)}`, `key:${nameIn(token)}`, `call:${nameIn(token)}`]
        : isKind(token, 'field')
          ? [token, `name:${nameIn(token)}`]
          : [token],
    ),
  );
  const counted = (token: Token) => isKind(token, 'test', 'number', 'flow');
  return [
    ...surplus(tokens.filter(counted), others),
    ...new Set(tokens.filter((token) => !counted(token) && !mentioned.has(token))),
  ];
}
