// A file as the tokens on each line, without what cannot change behaviour: layout, comments and types.
import { type ParserPlugin, parse } from '@babel/parser';
import type { Node } from '@babel/types';
import { startOfLine } from '../domain/change.ts';

/** A string is one token, in double quotes however it was written. */
export type Token = string;

const SCRIPT = /\.[cm]?[jt]sx?$/;
const LEXEME =
  /"(?:[^"\\]|\\.)*"|(?<!\p{L}{2})'(?:[^'\\]|\\.)*'|[\p{L}\p{N}_$]+(?:\.\d+)?|[=!]==?|[<>=]=|=>|&&|\|\||\?[?.]|\S/gu;
const TYPE = /^TS(TypeAnnotation|InterfaceDeclaration|TypeAliasDeclaration|TypeParameter\w+|DeclareFunction)$/;
const CAST = /^TS(As|Satisfies|NonNull)Expression$/;
const HASH_COMMENTS = /\.(py|rb|ya?ml|toml|sh|properties|ini|cfg|conf|exs?|feature|txt)$|(^|\/)(\.env|dockerfile)/i;
const BLOCK_COMMENTS = [
  ['/*', '*/'],
  ['<!--', '-->'],
  ['{# ', '#}'],
] as const;

function lexed(text: string): Token[] {
  const line = startOfLine(text);
  const tokens = (line.match(LEXEME) ?? []).map((token) => (/^'.*'$/.test(token) ? `"${token.slice(1, -1)}"` : token));
  return line === text ? tokens : [...tokens, text.slice(line.length)];
}

/** For any language. Only a comment that opens its line is known for one, since its marks may stand in a string. */
export function tokensOfText(file: string, lines: readonly string[]): Token[][] {
  const mark = HASH_COMMENTS.test(file) ? '#' : file.endsWith('.sql') ? '--' : '//';
  let closer: string | undefined;
  return lines.map((line) => {
    const text = line.trimStart();
    closer ??= BLOCK_COMMENTS.find(([opener]) => text.startsWith(opener))?.[1];
    if (closer === undefined) return text.startsWith(mark) ? [] : lexed(text);
    const end = text.indexOf(closer);
    if (end < 0) return [];
    const rest = text.slice(end + closer.length);
    closer = undefined;
    return lexed(rest);
  });
}

/** Marks the characters that only the type checker reads. */
function markTypes(value: unknown, isType: Uint8Array): void {
  if (typeof value !== 'object' || value === null) return;
  const node = value as Node & { importKind?: string; exportKind?: string; expression?: Node };
  if (TYPE.test(node.type) || node.importKind === 'type' || node.exportKind === 'type') {
    isType.fill(1, node.start ?? 0, node.end ?? 0);
    return;
  }
  if (CAST.test(node.type)) isType.fill(1, node.expression?.end ?? 0, node.end ?? 0);
  for (const [key, child] of Object.entries(node)) if (key !== 'loc' && key !== 'extra') markTypes(child, isType);
}

type Parsed = Readonly<{
  type: string | { label: string };
  start: number;
  end: number;
  loc: { start: { line: number } };
}>;

function tokensOfScript(file: string, lines: readonly string[]): Token[][] {
  const text = lines.join('\n');
  const isTyped = /\.[cm]?tsx?$/.test(file);
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (isTyped) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  const parsed = parse(text, {
    sourceType: 'module',
    errorRecovery: true,
    attachComment: false,
    tokens: true,
    plugins,
  });
  const isType = new Uint8Array(text.length);
  if (isTyped) markTypes(parsed.program, isType);

  const byLine = lines.map((): Token[] => []);
  for (const { type, start, end, loc } of parsed.tokens as Parsed[]) {
    // A comment's type is a string.
    if (typeof type === 'string' || isType[start] || start === end) continue;
    const source = text.slice(start, end);
    const isMarkup = type.label === 'jsxText' || (type.label === 'template' && /[<>\n]/.test(source));
    if (isMarkup)
      for (const [offset, part] of source.split('\n').entries())
        byLine[loc.start.line - 1 + offset]?.push(...lexed(part));
    else if (type.label === 'string') byLine[loc.start.line - 1]?.push(`"${source.slice(1, -1)}"`);
    else byLine[loc.start.line - 1]?.push(type.label === 'template' ? `"${source}"` : source);
  }
  return byLine;
}

/** Undefined for a script that does not parse. */
export function tokensOfFile(file: string, lines: readonly string[]): Token[][] | undefined {
  try {
    return SCRIPT.test(file) ? tokensOfScript(file, lines) : tokensOfText(file, lines);
  } catch {
    return undefined;
  }
}

const COMMENT = /^\s*(\/\/|\/\*|\*|#(\s|$)|<!--|\{\/\*|\{#|""")/;
const DECLARES =
  /^\s*(import\b(?!\()|from [\w.]+ import|export (type|interface)\b|(type|interface) [A-Z]|\} from |(const|let) .* = require\()/;

/** For a line seen without its file. Comments, imports and types do nothing by themselves: what uses them does. */
export const isInert = (line: string): boolean => !line.trim() || COMMENT.test(line) || DECLARES.test(line);
