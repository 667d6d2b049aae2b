import type { Node } from '@babel/types';
import type { Unit } from '../domain/code.ts';
import { chainOf, isFunction, nameOf, stringOf } from './syntax.ts';

type Route = NonNullable<Unit['route']>;

const VERB = /^(get|post|put|patch|delete|all)$/i;
const HANDLER_KEYS =
  /^(element|page|view|component|Component|components|handler|children|lazy|loadComponent|loadChildren|loader)$/;
const CLIENTS = /^(axios|http|client|request|page|context|cy|map|cache|headers|params)$/i;

const SIGNS_OF_ROUTES = [
  /\b(get|post|put|patch|delete|all|use|route|mount)(<.{1,200}>)?\(\s*(["'`]\/.{0,200}["'`]\s*,|\/)/i,
  /["'](GET|POST|PUT|PATCH|DELETE|ALL|get|post|put|patch|delete|all)["'],\s*["'`/]/,
  /\[\s*(["'`]\/.{0,200}["'`],\s*[\w([]|\/\^)|["']([A-Z]{3,6} )?\/\S{0,200}["']:|(==|case) *["'`]\/\w/,
  /Route\s|@(Controller|Get|Post|Put|Patch|Delete|All)\(|prefix: *["'`]\//,
];
const PATH_FIELD = /\b(path|url|pattern)["']?: *["'`/]|\bindex: *true/;
const HANDLER_FIELD = new RegExp(`\\b${HANDLER_KEYS.source.slice(1, -1)}["']?[:,(\\s]`);

/** False for most scripts that declare no route, which spares parsing them. */
export const mayDeclareRoutes = (text: string): boolean =>
  SIGNS_OF_ROUTES.some((sign) => sign.test(text)) || (PATH_FIELD.test(text) && HANDLER_FIELD.test(text));

const isHandler = (node: Node) =>
  isFunction(node) || /^(Identifier|MemberExpression|CallExpression|ArrayExpression)$/.test(node.type);

/** `app.get('/x', handler)`, `app.use('/x', router)` and `route('GET', '/x', handler)`. */
function inCall(call: Node): Route | undefined {
  if (call.type !== 'CallExpression' || !call.arguments.slice(1).some(isHandler)) return undefined;
  const [first, second] = call.arguments.map(stringOf);
  if (first && VERB.test(first) && second?.startsWith('/')) {
    return call.arguments.slice(2).some(isHandler) ? { method: first.toUpperCase(), path: second } : undefined;
  }
  const chain = chainOf(call.callee);
  const verb = chain.at(-1) ?? '';
  if (!first?.startsWith('/') || CLIENTS.test(chain.at(-2) ?? '')) return undefined;
  if (/^(use|route|mount)$/.test(verb)) return { method: 'MOUNT', path: first };
  return VERB.test(verb) ? { method: verb === 'all' ? undefined : verb.toUpperCase(), path: first } : undefined;
}

/** A row of a route table: `['GET', '/x', handler]` or `['/x', Page]`. */
function inRow(cells: readonly (Node | null)[]): Route | undefined {
  const texts = cells.map(stringOf);
  const path = texts.slice(0, 2).find((text) => text?.startsWith('/'));
  const last = cells.at(-1);
  return path && last && cells.length <= 4 && isHandler(last)
    ? { method: texts.find((text) => VERB.test(text ?? ''))?.toUpperCase(), path }
    : undefined;
}

/** Routing by hand: `if (method === 'POST' && path === '/x')` and `case '/x':`. */
function inCondition(test: Node): Route | undefined {
  const compared = (node: Node): (string | undefined)[] => {
    if (node.type === 'LogicalExpression' && node.operator === '&&')
      return [...compared(node.left), ...compared(node.right)];
    return node.type === 'BinaryExpression' && /^===?$/.test(node.operator) ? [stringOf(node.right)] : [stringOf(node)];
  };
  const texts = compared(test);
  const path = texts.find((text) => /^\/\w/.test(text ?? ''));
  return path ? { method: texts.find((text) => VERB.test(text ?? ''))?.toUpperCase(), path } : undefined;
}

function inFields(fields: ReadonlyMap<string | undefined, Node | null | undefined>): Route | undefined {
  const path =
    stringOf(fields.get('path') ?? fields.get('url') ?? fields.get('pattern')) ??
    (fields.has('index') ? '' : undefined);
  if (path === undefined || ![...fields.keys()].some((key) => HANDLER_KEYS.test(key ?? ''))) return undefined;
  return { method: fields.has('handler') ? stringOf(fields.get('method'))?.toUpperCase() : 'PAGE', path };
}

/** The route that a node declares, in the styles of the common servers and browser routers. */
export function routeIn(node: Node): Route | undefined {
  switch (node.type) {
    case 'ExpressionStatement':
      return inCall(node.expression);
    case 'NewExpression': {
      // `new Router({ prefix })` mounts the routes of its own file.
      const [options] = node.arguments;
      const prefix =
        options?.type === 'ObjectExpression'
          ? options.properties.find((field) => 'key' in field && nameOf(field.key) === 'prefix')
          : undefined;
      const path = prefix && 'value' in prefix ? stringOf(prefix.value) : undefined;
      return path?.startsWith('/') ? { method: 'MOUNT', path } : undefined;
    }
    case 'ArrayExpression':
      return inRow(node.elements);
    case 'ObjectProperty': {
      const [, method, path] = /^(?:([A-Z]{3,6}) )?(\/\S*)$/.exec(stringOf(node.key) ?? '') ?? [];
      return path && isHandler(node.value) ? { method, path } : undefined;
    }
    case 'IfStatement':
    case 'SwitchCase':
      return node.test ? inCondition(node.test) : undefined;
    case 'ObjectExpression':
      return inFields(
        new Map(
          node.properties.map((field) =>
            'key' in field ? [nameOf(field.key), 'value' in field ? field.value : field] : [undefined, undefined],
          ),
        ),
      );
    case 'JSXElement': {
      const { name, attributes } = node.openingElement;
      if (!nameOf(name)?.endsWith('Route')) return undefined;
      const fields = attributes
        .filter((field) => field.type === 'JSXAttribute')
        .map((field) => [nameOf(field.name), field.value] as const);
      return inFields(new Map<string | undefined, Node | null | undefined>([...fields, ['children', node]]));
    }
    case 'ClassMethod':
    case 'ClassDeclaration':
      for (const { expression } of node.decorators ?? []) {
        if (expression.type !== 'CallExpression') continue;
        const [verb, path] = [nameOf(expression.callee) ?? '', stringOf(expression.arguments[0]) ?? ''];
        if (verb === 'Controller' || VERB.test(verb))
          return { method: VERB.test(verb) ? verb.toUpperCase() : 'MOUNT', path };
      }
      return undefined;
    default:
      return undefined;
  }
}
