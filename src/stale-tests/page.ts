import type { Capture } from '../domain/capture.ts';
import { normalise } from '../text/words.ts';
import { HOLE, type Purpose } from './literals/literal.ts';

/** The page at the moment of a failure. */
export type Page = Readonly<{
  /** Whether a locator for the value would find something. Undefined when what was recorded cannot tell. */
  shows(value: string, purpose: Purpose): boolean | undefined;
  /** The roles of the elements with this name. */
  rolesOf(name: string): string[];
}>;

const NODE = /^\s*- '?([a-z]+)(?: "((?:[^"\\\n]|\\.)*)")?/gm;
/** The attributes whose values a person or a screen reader reads. */
const READABLE = /\b(?:placeholder|aria-label|title|alt|value)="[^"]*/g;
const NAMES_NO_ROLE = /^(label|placeholder|option)$/;

export function hasInOrder(text: string, pieces: readonly string[]): boolean {
  let at = 0;
  return pieces.every((piece) => {
    const found = text.indexOf(piece, at);
    at = found + piece.length;
    return found >= 0;
  });
}

/** Whether the fixed stretches of a value are in a text, in their order. */
export const holds = (text: string, value: string): boolean =>
  hasInOrder(normalise(text), value.split(HOLE).map(normalise));

const unescaped = (yaml: string) => yaml.replace(/\\(.)/g, '$1').replaceAll("''", "'");

export function pageOf({ snapshot, trace }: Capture): Page {
  const dom = trace?.dom;
  const nodes = [...(snapshot ?? '').matchAll(NODE)].map(([, role = '', name = '']) => ({
    role,
    name: unescaped(name),
  }));
  const texts = [
    unescaped(snapshot ?? ''),
    dom?.match(READABLE)?.join('\n') ?? '',
    dom?.replace(/<[^<>]*>/g, '') ?? '',
  ];
  const names = new Set(dom?.match(/[\w-]+/g));
  return {
    shows(value, { as, role, loose }) {
      if (as === 'test-id')
        return dom === undefined ? undefined : value.includes(HOLE) ? holds(dom, value) : dom.includes(`="${value}"`);
      if (as === 'selector')
        return dom === undefined ? undefined : value.match(/[\w-]+/g)?.every((name) => names.has(name));
      if (role && !NAMES_NO_ROLE.test(role) && snapshot) {
        const fits = (name: string) => (loose || value.includes(HOLE) ? holds(name, value) : name === value);
        return nodes.some((node) => node.role === role && fits(node.name));
      }
      if (role === 'placeholder' && dom) return holds(dom.match(/\bplaceholder="[^"]*/g)?.join('\n') ?? '', value);
      // An ARIA tree leaves out the placeholder of a field that has a label.
      return (
        texts.some((text) => holds(text, value)) || (dom || (snapshot && role !== 'placeholder') ? false : undefined)
      );
    },
    rolesOf: (name) => [
      ...new Set(
        nodes
          .filter((node) => holds(node.name, name) && holds(name.replaceAll(HOLE, ''), node.name))
          .map(({ role }) => role),
      ),
    ],
  };
}
