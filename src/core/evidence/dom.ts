/** A trace's DOM node: text, `[tag, attributes, ...children]`, or `[[snapshotsBack, postOrderIndex]]`. */
export type DomNode = string | readonly unknown[];

const LONGEST_MARKUP = 200_000;
const DEEPEST = 400;

function inPostOrder(node: unknown, nodes: DomNode[] = [], depth = 0): DomNode[] {
  if (typeof node === 'string') nodes.push(node);
  else if (Array.isArray(node) && typeof node[0] === 'string' && depth < DEEPEST) {
    for (const child of node.slice(2)) inPostOrder(child, nodes, depth + 1);
    nodes.push(node);
  }
  return nodes;
}

/** The last of one frame's snapshots as markup, with its references to earlier snapshots filled in. */
export function lastMarkup(snapshots: readonly DomNode[]): string {
  const indexes = new Map<number, DomNode[]>();
  let markup = '';
  const write = (node: unknown, snapshot: number, depth: number): void => {
    if (markup.length > LONGEST_MARKUP || depth > DEEPEST) return;
    if (typeof node === 'string') markup += node;
    if (!Array.isArray(node)) return;
    const [head, attributes, ...children] = node as unknown[];
    if (Array.isArray(head)) {
      const earlier = snapshot - Number(head[0]);
      if (!indexes.has(earlier)) indexes.set(earlier, inPostOrder(snapshots[earlier]));
      write(indexes.get(earlier)?.[Number(head[1])], earlier, depth + 1);
    } else if (typeof head === 'string' && head !== 'STYLE' && head !== 'SCRIPT') {
      const tag = head.toLowerCase();
      // Playwright's own attributes hold what the test typed, passwords included.
      const own = Object.entries(attributes ?? {}).filter(([name]) => !name.startsWith('__playwright'));
      markup += `<${tag}${own.map(([name, value]) => ` ${name}="${value}"`).join('')}>`;
      for (const child of children) write(child, snapshot, depth + 1);
      markup += `</${tag}>`;
    }
  };
  write(snapshots.at(-1), snapshots.length - 1, 0);
  return markup;
}
