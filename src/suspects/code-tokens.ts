import { codeOf, surplus } from './tokens.ts';

/**
 * The parts of code that carry its behaviour, each tagged with its kind: `field:`, `call:`, `key:`, `text:`, `number:`,
 * `test:` (a comparison, negation or sum), `flow:` and `name:` (a variable). A refactor rearranges them; a change of
 * behaviour loses or gains one.
 */
export type Atom = string;

const TOKEN =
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

function atomOf(token: string): Atom[] {
  const word = token.replace(/\s?[(:]$/, '').trim();
  if (/^["']/.test(token)) return token.slice(1, -1).trim() ? [`text:${token.slice(1, -1)}`] : [];
  if (SILENT.test(word)) return [];
  if (FLOW.test(word)) return [`flow:${word}`];
  if (/^!==?$/.test(word)) return ['test:!', `test:=${word.slice(1)}`];
  if (TEST.test(word)) return [`test:${MIRRORED[word] ?? word}`];
  if (/^\d/.test(word)) return [`number:${word.replaceAll('_', '')}`];
  if (/^\??\./.test(word)) return [`${token.endsWith('(') ? 'call' : 'field'}:${word.replace(/^\??\./, '')}`];
  if (token.endsWith('(') || word.startsWith('<')) return [`call:${word.replace('<', '')}`];
  return [`${token.endsWith(':') ? 'key' : 'name'}:${word}`];
}

function atomsOnLine(source: string): Atom[] {
  const atoms: Atom[] = [];
  const code = codeOf(MESSAGE_LINE.test(source) ? source.replace(PROSE, "''") : source)
    .replace(TYPE_ANNOTATION, '')
    .replace(CONCATENATION, ' , ')
    .replace(TEMPLATE, (_, backticked: string | undefined, formatted: string | undefined) => {
      const parts = (backticked ?? formatted ?? '').split(/\$?\{([^{}]*)\}/);
      atoms.push(...parts.filter((part, index) => index % 2 === 0 && part.trim()).map((part) => `text:${part}`));
      return parts.filter((_part, index) => index % 2 === 1).join(' , ');
    })
    .replace(DESTRUCTURED, (_, fields: string) => ` ${fields.replace(/(^|,)\s*(\w+)(:\s*\w+)?/g, ' .$2 ')} `);
  return [...atoms, ...(code.match(TOKEN) ?? []).flatMap(atomOf)];
}

export const atomsOf = (lines: readonly string[]): Atom[] => lines.flatMap(atomsOnLine);

export const isKind = (atom: Atom, ...kinds: string[]): boolean => kinds.includes(atom.slice(0, atom.indexOf(':')));
export const nameIn = (atom: Atom): string => atom.slice(atom.indexOf(':') + 1);

/** Operators and numbers are counted. A name is missing only when the other side has no mention of it. */
export function missing(atoms: readonly Atom[], others: readonly Atom[]): Atom[] {
  const mentioned = new Set(
    others.flatMap((atom) =>
      isKind(atom, 'name', 'key', 'call')
        ? [`name:${nameIn(atom)}`, `key:${nameIn(atom)}`, `call:${nameIn(atom)}`]
        : isKind(atom, 'field')
          ? [atom, `name:${nameIn(atom)}`]
          : [atom],
    ),
  );
  const counted = (atom: Atom) => isKind(atom, 'test', 'number', 'flow');
  return [
    ...surplus(atoms.filter(counted), others),
    ...new Set(atoms.filter((atom) => !counted(atom) && !mentioned.has(atom))),
  ];
}
