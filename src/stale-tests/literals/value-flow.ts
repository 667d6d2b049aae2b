import type { CallExpression, Node } from '@babel/types';
import { chainOf, isFunction, nameOf, spanOf } from '../../source/syntax.ts';
import { bindings, type ScriptFinder, type Spot } from './bindings.ts';
import type { StatementLines, Use } from './literal.ts';
import { purposeOf } from './purposes.ts';
import { enclosing, type Script } from './test-script.ts';

/** A value on its way. `keys` lead to it from the expression that holds it, outermost first. */
type Flow = Pick<Use, 'path' | 'partial' | 'compiled' | 'passed'> & Readonly<{ keys: readonly string[] }>;

const ANY_ITEM = '[]';
const RESULT = '()';
const LONGEST_PATH = 8;
const MOST_STEPS = 20_000;
const STATEMENT = /Statement$|Declaration$|Property$/;
const PASSES_ON = /^(TS(As|Satisfies|NonNull)|Await|Logical)Expression$/;
const WRAPS = /^(freeze|string(Containing|Matching)|(object|array)Containing)$/;

function statementOf({ script, node }: Spot): StatementLines {
  let statement = enclosing(script, node, STATEMENT) ?? node;
  while (statement.type === 'ObjectProperty') statement = enclosing(script, statement, STATEMENT) ?? node;
  const [line, end] = spanOf(statement);
  return { file: script.file, line, end };
}

const under = (flow: Flow, key: string): Flow => ({ ...flow, keys: [key, ...flow.keys] });

/** The flow after a key is read, if that leads to the value. An unknown key may. */
const through = (flow: Flow, key: string | undefined): Flow | undefined =>
  flow.keys.length > 0 && (key === undefined || key === flow.keys[0])
    ? { ...flow, keys: flow.keys.slice(1) }
    : undefined;

/** Follows a value through constants, objects, parameters and imports, to the calls of Playwright's that get it. */
export function usesOf(start: Spot, scriptsWith: ScriptFinder): Use[] {
  const { members, imports, variable, definitions } = bindings(scriptsWith);
  let steps = 0;

  const readAt = (spots: readonly Spot[], flow: Flow): Use[] =>
    flow.path.length >= LONGEST_PATH
      ? []
      : spots.flatMap((spot) => follow(spot, { ...flow, path: [...flow.path, statementOf(spot)] }));

  function assign(script: Script, target: Node | null | undefined, flow: Flow | undefined): Use[] {
    if (!flow) return [];
    switch (target?.type) {
      case 'Identifier':
        return readAt(variable({ script, node: target }), flow);
      case 'AssignmentPattern':
        return assign(script, target.left, flow);
      case 'VariableDeclaration':
        return assign(script, target.declarations[0]?.id, flow);
      case 'ArrayPattern':
        return target.elements.flatMap((item) => assign(script, item, through(flow, ANY_ITEM)));
      case 'ObjectPattern':
        return target.properties.flatMap((entry) =>
          entry.type === 'ObjectProperty' ? assign(script, entry.value, through(flow, nameOf(entry.key))) : [],
        );
      case 'MemberExpression': {
        const name = nameOf(target.property) ?? '';
        if (nameOf(target.object) === 'exports') return readAt(imports('default', script), under(flow, name));
        return readAt(name === 'exports' ? imports('default', script) : members(name, script), flow);
      }
      default:
        return [];
    }
  }

  function pass({ script, node }: Spot, call: CallExpression, flow: Flow): Use[] {
    const index = call.arguments.indexOf(node as CallExpression);
    const name = chainOf(call.callee).at(-1) ?? '';
    if (WRAPS.test(name)) return follow({ script, node: call }, flow);
    const { keys, ...way } = flow;
    const key = keys.findLast((step) => step !== ANY_ITEM);
    const purpose = keys.includes(RESULT) ? undefined : purposeOf(call, index, key, script.source);
    // A page object's own `goto` or `fill` is followed as well, since the name alone cannot tell the two apart.
    const inside = definitions(name).flatMap((callee) =>
      'params' in callee.node ? assign(callee.script, callee.node.params[index], { ...flow, passed: true }) : [],
    );
    return purpose ? [{ ...purpose, ...way, call: `${script.file}:${call.end}` }, ...inside] : inside;
  }

  function read(script: Script, member: Node & { computed: boolean; property: Node }, flow: Flow): Use[] {
    const key = member.computed && member.property.type !== 'StringLiteral' ? undefined : nameOf(member.property);
    const call = script.parentOf(member);
    const [callback] = call?.type === 'CallExpression' && /^(forEach|map)$/.test(key ?? '') ? call.arguments : [];
    if (callback && 'params' in callback) return assign(script, callback.params[0], through(flow, ANY_ITEM));
    const inner = through(flow, key);
    return inner ? follow({ script, node: member }, inner) : [];
  }

  function give(script: Script, source: Node | undefined, flow: Flow): Use[] {
    if (!source) return [];
    const called = 'kind' in source && source.kind === 'get' ? flow : under(flow, RESULT);
    if (isFunction(source)) return follow({ script, node: source }, called);
    if (source.type === 'FunctionDeclaration') return assign(script, source.id, called);
    return 'key' in source ? readAt(members(nameOf(source.key) ?? '', script), called) : [];
  }

  function follow(spot: Spot, flow: Flow): Use[] {
    const { script, node } = spot;
    const parent = script.parentOf(node);
    if (!parent || ++steps > MOST_STEPS) return [];
    const up = (next: Flow | undefined, to: Node | undefined = parent) =>
      next && to ? follow({ script, node: to }, next) : [];
    const is = (child: unknown) => child === node;
    switch (parent.type) {
      case 'CallExpression':
      case 'OptionalCallExpression':
        return is(parent.callee) ? up(through(flow, RESULT)) : pass(spot, parent as CallExpression, flow);
      case 'NewExpression':
        return up(nameOf(parent.callee) === 'RegExp' ? { ...flow, compiled: true } : undefined);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return is(parent.object) ? read(script, parent, flow) : [];
      case 'ObjectProperty':
        return up(is(parent.value) ? under(flow, nameOf(parent.key) ?? '') : undefined, script.parentOf(parent));
      case 'SpreadElement':
        return up(flow, script.parentOf(parent));
      case 'ArrayExpression':
        return up(under(flow, ANY_ITEM));
      case 'TemplateLiteral':
      case 'BinaryExpression':
        return up('operator' in parent && parent.operator !== '+' ? undefined : { ...flow, partial: true });
      case 'ConditionalExpression':
        return up(is(parent.test) ? undefined : flow);
      case 'VariableDeclarator':
        return assign(script, parent.id, is(parent.init) ? flow : undefined);
      case 'AssignmentExpression':
      case 'AssignmentPattern':
      case 'ForOfStatement': {
        const value = parent.type === 'ForOfStatement' ? through(flow, ANY_ITEM) : flow;
        return assign(script, parent.left, is(parent.right) ? value : undefined);
      }
      case 'ClassProperty':
      case 'ClassPrivateProperty':
        return readAt(is(parent.value) ? members(nameOf(parent.key) ?? '', script) : [], flow);
      case 'TSEnumMember': {
        const declaration = enclosing(script, parent, /^TSEnumDeclaration$/);
        const id = declaration?.type === 'TSEnumDeclaration' && is(parent.initializer) ? declaration.id : undefined;
        return assign(script, id, under(flow, nameOf(parent.id) ?? ''));
      }
      case 'ReturnStatement':
        return give(script, enclosing(script, parent, /Function|Method$/), flow);
      case 'ArrowFunctionExpression':
        return give(script, is(parent.body) ? parent : undefined, flow);
      case 'ExportDefaultDeclaration':
        return readAt(imports('default', script), flow);
      case 'ExportSpecifier':
        return readAt(is(parent.local) ? imports(nameOf(parent.exported) ?? '', script) : [], flow);
      default:
        return up(PASSES_ON.test(parent.type) ? flow : undefined);
    }
  }

  return follow(start, { keys: [], path: [statementOf(start)], partial: false, compiled: false, passed: false });
}
