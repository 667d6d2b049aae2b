// The commands of a config's `webServer`, for a report that does not record them.
import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { childrenOf, nameOf, parseScript } from '../../source/syntax.ts';
import { type Project, pathIn } from './project.ts';

/** A config may choose between several commands, as by `process.env.CI`. */
export type Server = Readonly<{ commands: readonly string[]; folder: string }>;

const descendantsOf = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(descendantsOf)];

/** The texts that an expression can be, with a 0 for what a template fills in. */
function textsOf(node: Node | null | undefined, all: readonly Node[]): string[] {
  switch (node?.type) {
    case 'StringLiteral':
      return [node.value];
    case 'TemplateLiteral':
      return [node.quasis.map(({ value }) => value.cooked).join('0')];
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].flatMap((one) => textsOf(one, all));
    case 'LogicalExpression':
      return [node.left, node.right].flatMap((one) => textsOf(one, all));
    case 'Identifier':
      return all.flatMap((one) =>
        one.type === 'VariableDeclarator' && nameOf(one.id) === node.name ? textsOf(one.init, []) : [],
      );
    default:
      return [];
  }
}

export function serversIn(config: string, { disk }: Project): Server[] {
  let all: Node[];
  try {
    all = descendantsOf(parseScript(config, disk.read(config)));
  } catch {
    return [];
  }
  return all.flatMap((node) => {
    const properties = node.type === 'ObjectExpression' ? node.properties : [];
    const property = (name: string) =>
      properties.flatMap((one) =>
        one.type === 'ObjectProperty' && nameOf(one.key) === name ? textsOf(one.value, all) : [],
      );
    const [commands, [cwd = '.']] = [property('command'), property('cwd')];
    return commands.length > 0 ? [{ commands, folder: pathIn(posix.dirname(config), cwd) }] : [];
  });
}
