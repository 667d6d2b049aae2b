import type { Node } from '@babel/types';
import { childrenOf, nameOf, parseScript } from '../../source/syntax.ts';
import { groupBy } from '../../text/collections.ts';

/** A parsed file that can be walked upwards, and searched by name. */
export type Script = Readonly<{
  file: string;
  source: string;
  nodes: readonly Node[];
  parentOf(node: Node): Node | undefined;
  /** Every identifier of that name, whatever it does there. */
  named(name: string): readonly Node[];
}>;

function nodesIn(file: string, source: string, parents: Map<Node, Node>): Node[] {
  const nodes: Node[] = [parseScript(file, source)];
  for (const node of nodes) {
    for (const child of childrenOf(node)) {
      parents.set(child, node);
      nodes.push(child);
    }
  }
  return nodes;
}

/** JSON is read as a module that exports it. */
export const JSON_PREFIX = 'export default ';

/** A file that does not parse has no nodes. */
export function readScript(file: string, text: string): Script {
  const source = file.endsWith('.json') ? JSON_PREFIX + text : text;
  const parents = new Map<Node, Node>();
  let nodes: Node[] = [];
  try {
    nodes = nodesIn(file, source, parents);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  const byName = groupBy(
    nodes.filter(({ type }) => type === 'Identifier'),
    nameOf,
  );
  return { file, source, nodes, parentOf: (node) => parents.get(node), named: (name) => byName.get(name) ?? [] };
}

export function enclosing(script: Script, node: Node, type: RegExp): Node | undefined {
  let around = script.parentOf(node);
  while (around && !type.test(around.type)) around = script.parentOf(around);
  return around;
}
