import type { Node, Program } from '@babel/types';
import type { Unit } from '../domain/code.ts';
import { memoize } from '../text/collections.ts';
import { emptyOutline, type Outline } from './outline.ts';
import { exportsOf, moduleLoadedBy, noteModuleLinks } from './script-modules.ts';
import { routeIn } from './script-routes.ts';
import { chainOf, childrenOf, isFunction, nameOf, parseScript, spanOf, stringOf } from './syntax.ts';
import { outlineUnparsed } from './unparsed.ts';

type Opening = Pick<Unit, 'kind' | 'name' | 'member' | 'route'>;
type Where = Readonly<{ unit?: Unit; scope?: readonly [number, number]; prefix: string }>;

/** Units are told apart by their lines. In minified code, every name would lead to all of its namesakes. */
const MOST_UNITS_ON_A_LINE = 20;

// Asked of every node, and there are few types of node.
const isTypesOnly = memoize((type: string) => /^TS(Interface|TypeAlias|Declare|Module)/.test(type));
const WRAPPERS = new Set([
  ...['Program', 'BlockStatement', 'ExportNamedDeclaration', 'VariableDeclaration'],
  ...['ArrowFunctionExpression', 'FunctionExpression'],
]);

function inTestCall(node: Node): Opening | 'suite' | undefined {
  if (node.type !== 'CallExpression' || !node.arguments.some(isFunction)) return undefined;
  const chain = chainOf(node.callee);
  if (chain.includes('describe')) return 'suite';
  if (/^before(Each|All)$/.test(chain.at(-1) ?? '')) return { kind: 'hook' };
  const isTest = /^(test|it|setup)$/.test(chain[0] ?? '') && !/^(step|after)/.test(chain[1] ?? '');
  return isTest ? { kind: 'test', name: stringOf(node.arguments[0]) } : undefined;
}

function inAssignment(node: Node, { unit }: Where): Opening | undefined {
  if (node.type !== 'AssignmentExpression') return undefined;
  const chain = chainOf(node.left);
  const kind = isFunction(node.right) ? 'function' : 'value';
  if (chain[0] === 'this' && unit?.name === 'constructor') return { kind, name: chain[1], member: true };
  if (unit || !chain.includes('exports')) return undefined;
  return { kind, name: chain.at(-1) === 'exports' ? 'default' : chain.at(-1) };
}

/** The unit that starts at a node, if one does. */
function openingAt(node: Node, where: Where): Opening | undefined {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return { kind: node.type === 'FunctionDeclaration' ? 'function' : 'value', name: nameOf(node.id) ?? 'default' };
    case 'VariableDeclarator':
      if (isFunction(node.init)) return { kind: 'function', name: nameOf(node.id) };
      return where.unit ? undefined : { kind: 'value', name: nameOf(node.id) };
    case 'ClassMethod':
    case 'ClassPrivateMethod':
    case 'ObjectMethod':
      return { kind: 'function', name: nameOf(node.key), member: true };
    case 'ClassProperty':
    case 'ClassPrivateProperty':
      return { kind: 'value', name: nameOf(node.key), member: true };
    case 'ObjectProperty':
      return isFunction(node.value) && where.unit?.kind === 'value'
        ? { kind: 'function', name: nameOf(node.key), member: true }
        : undefined;
    default:
      return inAssignment(node, where);
  }
}

function outlineProgram(file: string, program: Program): Outline {
  const outline = emptyOutline(true);
  const refer = ({ unit }: Where, node: Node, name: string | undefined, object?: string) => {
    if (name) unit?.references.push({ name, line: spanOf(node)[0], object });
  };
  const open = (node: Node, opening: Opening, where: Where): Where => {
    const [start, end] = spanOf(node);
    if (outline.units.at(-MOST_UNITS_ON_A_LINE)?.start === start)
      return { ...where, unit: where.unit ?? outline.units.at(-1) };
    const unit: Unit = { file, start, end, scope: where.scope, references: [], ...opening };
    outline.units.push(unit);
    const nests = opening.route && (opening.route.method === 'PAGE' || node.type === 'ClassDeclaration');
    return { unit, scope: [start, end], prefix: nests ? (opening.route?.path ?? '') : where.prefix };
  };

  const elseBranches = new Set<Node | null | undefined>();
  const isElseBranch = (node: Node) => elseBranches.has(node);

  function enter(node: Node, where: Where): Where {
    if (node.type === 'IfStatement') elseBranches.add(node.alternate);
    const call = inTestCall(node);
    if (call === 'suite') return { ...where, unit: undefined, scope: spanOf(node) };
    const opening = call ?? openingAt(node, where);
    const found =
      where.unit?.kind === 'test' ||
      (where.unit?.kind === 'route' && node.type === 'IfStatement' && !isElseBranch(node))
        ? undefined
        : routeIn(node);
    if (found) {
      const isAbsolute = found.method === 'PAGE' && found.path.startsWith('/');
      const route = { ...found, path: isAbsolute ? found.path : `${where.prefix}/${found.path}` };
      return open(
        node,
        {
          ...opening,
          kind: found.method !== 'MOUNT' ? 'route' : node.type === 'NewExpression' ? 'value' : 'statement',
          route,
        },
        where,
      );
    }
    if (opening) return open(node, opening, where);
    if (where.unit) return where;
    const isWrapper =
      WRAPPERS.has(node.type) ||
      (node.type === 'ExpressionStatement' && (inTestCall(node.expression) ?? inAssignment(node.expression, where)));
    return isWrapper || !/(Statement|Declaration)$/.test(node.type) ? where : open(node, { kind: 'statement' }, where);
  }

  function visit(node: Node, outer: Where): void {
    const { type } = node;
    // Half of all nodes are leaves, which open no unit.
    if (type === 'Identifier' || type === 'JSXIdentifier') return void refer(outer, node, node.name);
    if (type === 'StringLiteral' || type === 'NumericLiteral') return;
    if (isTypesOnly(type) || (!outer.unit && noteModuleLinks(node, outline))) return;
    if (node.type === 'ExportDefaultDeclaration') {
      const name = nameOf('id' in node.declaration ? node.declaration.id : node.declaration);
      if (name) outline.aliases.set('default', name);
      visit(node.declaration, name ? outer : open(node, { kind: 'value', name: 'default' }, outer));
      return;
    }
    const where = enter(node, outer);
    const source = moduleLoadedBy(node);
    if (source !== undefined) {
      outline.imports.set(`import ${source}`, { source, imported: '*', line: spanOf(node)[0] });
      refer(where, node, `import ${source}`);
    } else if (
      type.endsWith('MemberExpression') &&
      'object' in node &&
      'property' in node &&
      !('computed' in node && node.computed)
    ) {
      const object = nameOf(node.object);
      refer(where, node.property, nameOf(node.property), object ?? '?');
      if (!object) visit(node.object, where);
    } else {
      if (node.type === 'VariableDeclarator' && node.id.type === 'ObjectPattern') {
        // `const { save } = useThing()` reaches `save` just as `thing.save` does.
        for (const field of node.id.properties) if ('key' in field) refer(where, field, nameOf(field.key), '?');
      }
      const label =
        node.type === 'JSXAttribute'
          ? node.name
          : 'key' in node && !('computed' in node && node.computed)
            ? node.key
            : 'id' in node
              ? node.id
              : undefined;
      for (const child of childrenOf(node))
        if (child !== label && child.type !== 'JSXClosingElement') visit(child, where);
    }
  }

  visit(program, { prefix: '' });
  return { ...outline, exports: exportsOf(program) };
}

/** Outlines JavaScript or TypeScript. Text that is too broken to parse is outlined as any other language is. */
export function outlineScript(file: string, text: string): Outline {
  try {
    return outlineProgram(file, parseScript(file, text));
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    return {
      ...outlineUnparsed(file, text.split('\n')),
      syntaxErrorLine: (error as { loc?: { line: number } }).loc?.line,
    };
  }
}
