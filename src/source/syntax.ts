import { type ParserPlugin, parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';

const LENIENT = {
  sourceType: 'module',
  errorRecovery: true,
  attachComment: false,
  allowReturnOutsideFunction: true,
} as const;

/** Throws a SyntaxError, or a RangeError for text that nests too deep. */
export function parseScript(file: string, text: string): Program {
  // The TypeScript plugin slows the parser, so plain JavaScript goes without.
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/\.[cm]?tsx?$/.test(file)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  return parse(text, { ...LENIENT, plugins }).program;
}

const NOT_CODE = new Set(['loc', 'extra', 'typeAnnotation', 'typeParameters', 'typeArguments', 'returnType', 'errors']);

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const key in node) {
    const value: unknown = node[key as keyof Node];
    if (typeof value !== 'object' || NOT_CODE.has(key)) continue;
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children;
}

export const isFunction = (node: Node | null | undefined): boolean =>
  node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression';

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier' || node?.type === 'JSXIdentifier') return node.name;
  if (node?.type === 'PrivateName') return node.id.name;
  if (node?.type === 'ThisExpression') return 'this';
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

/** `['test', 'describe', 'serial']` for `test.describe.serial`. */
export function chainOf(node: Node): string[] {
  if (node.type !== 'MemberExpression') return [nameOf(node) ?? '?'];
  return [...chainOf(node.object), nameOf(node.property) ?? '?'];
}

export function stringOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'JSXExpressionContainer') return stringOf(node.expression);
  if (node?.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.raw).join('*');
  // A route written as a regular expression, with its groups as parameters.
  if (node?.type === 'RegExpLiteral') return node.pattern.replace(/\([^)]*\)/g, '*').replace(/[\\^$?]/g, '');
  return node?.type === 'StringLiteral' ? node.value : undefined;
}

export const spanOf = (node: Node): [number, number] => [node.loc?.start.line ?? 1, node.loc?.end.line ?? 1];
