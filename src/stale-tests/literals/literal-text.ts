import type { Node } from '@babel/types';
import { HOLE, type Literal } from './literal.ts';

type Text = Pick<Literal, 'delimiter' | 'text' | 'offsets'>;
type Token = readonly [value: string, offset: number];

const STRING_TOKEN = /\\(?:u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|[\s\S])|[\s\S]/gi;
const QUANTIFIER = String.raw`(?:[*+?]|\{\d+,?\d*\})\??`;
const ATOM = String.raw`\\[pPk][{<][^}>]*[}>]|\\u[\da-fA-F]{4}|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|:|<\w+>))?|.`;
const PATTERN_TOKEN = new RegExp(`(${ATOM})(${QUANTIFIER})?`, 'g');
const CONTROLS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '\n': '' };

function unescaped(token: string): string {
  if (token.length === 1) return token;
  const code = /^\\[ux]\{?([\da-f]+)/i.exec(token)?.[1];
  return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (CONTROLS[token.slice(1)] ?? token.slice(1));
}

const stringTokens = (raw: string, start: number): Token[] =>
  [...raw.matchAll(STRING_TOKEN)].map((match) => [unescaped(match[0]), start + match.index]);

function patternTokens(pattern: string, start: number): Token[] {
  const tokens: Token[] = [];
  for (const { 1: atom = '', 2: quantifier, index } of pattern.matchAll(PATTERN_TOKEN)) {
    const isFixed = !quantifier && /^([^.^$|()[\\]|\\\W|\\u\w{4})$/.test(atom);
    if (isFixed) tokens.push([unescaped(atom), start + index]);
    else if (tokens.at(-1)?.[0] !== HOLE) tokens.push([HOLE, start + index]);
  }
  return tokens;
}

function joined(delimiter: string, tokens: readonly Token[], end: number): Text {
  const offsets = tokens.flatMap(([value, offset]) => new Array<number>(value.length).fill(offset));
  return { delimiter, text: tokens.map(([value]) => value).join(''), offsets: [...offsets, end] };
}

/** The value of a string, number, template or regular expression, tied character by character to its source. */
export function textOfLiteral(node: Node, source: string): Text | undefined {
  const [start, end] = [(node.start ?? 0) + 1, (node.end ?? 0) - 1];
  const delimiter = source[start - 1] ?? '';
  switch (node.type) {
    case 'StringLiteral':
      return joined(delimiter, stringTokens(source.slice(start, end), start), end);
    case 'NumericLiteral':
      return joined('', stringTokens(source.slice(start - 1, end + 1), start - 1), end + 1);
    case 'RegExpLiteral':
      return joined(delimiter, patternTokens(node.pattern, start), start + node.pattern.length);
    case 'TemplateLiteral': {
      const tokens = node.quasis.flatMap((quasi): Token[] => [
        ...stringTokens(quasi.value.raw, quasi.start ?? 0),
        ...(quasi.tail ? [] : [[HOLE, quasi.end ?? 0] as const]),
      ]);
      return joined(delimiter, tokens, end);
    }
    default:
      return undefined;
  }
}
