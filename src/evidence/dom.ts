import { memoize } from '../text/collections.ts';

/** A trace's DOM node: text, `[tag, attributes, ...children]`, or `[[snapshotsBack, postOrderIndex]]`. */
export type DomNode = string | readonly unknown[];

const LONGEST_MARKUP = 200_000;
const DEEPEST = 400;
// References can repeat a subtree that writes nothing, and so never reach the longest markup.
const MOST_NODES = 200_000;

function inPostOrder(node: unknown, nodes: DomNode[] = [], depth = 0): DomNode[] {
  if (typeof node === 'string') nodes.push(node);
  else if (Array.isArray(node) && typeof node[0] === 'string' && depth < DEEPEST) {
    for (const child of node.slice(2)) inPostOrder(child, nodes, depth + 1);
    nodes.push(node);
  }
  return nodes;
}

/** What the password fields of one snapshot hold, however it got there. */
export function passwordsIn(node: unknown, found: string[] = [], depth = 0): string[] {
  if (!Array.isArray(node) || depth > DEEPEST) return found;
  const attributes = node[0] === 'INPUT' ? (node[1] as Record<string, unknown> | null) : undefined;
  const value = attributes?.type === 'password' && attributes.__playwright_value_;
  if (value && typeof value === 'string') found.push(value);
  for (let child = 2; child < node.length; child++) passwordsIn(node[child], found, depth + 1);
  return found;
}

/** The last of one frame's snapshots as markup, with its references to earlier ones filled in. Each is asked for once. */
export function lastMarkup(count: number, snapshotAt: (index: number) => DomNode | undefined): string {
  const snapshotOf = memoize(snapshotAt);
  const indexes = new Map<number, DomNode[]>();
  let markup = '';
  let nodes = 0;
  const write = (node: unknown, snapshot: number, depth: number): void => {
    if (markup.length > LONGEST_MARKUP || depth > DEEPEST || ++nodes > MOST_NODES) return;
    if (typeof node === 'string') markup += node;
    if (!Array.isArray(node)) return;
    const [head, attributes, ...children] = node as unknown[];
    if (Array.isArray(head)) {
      const earlier = snapshot - Number(head[0]);
      if (!indexes.has(earlier)) indexes.set(earlier, inPostOrder(snapshotOf(earlier)));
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
  write(snapshotOf(count - 1), count - 1, 0);
  return markup.slice(0, LONGEST_MARKUP);
}
