import type { Symptom } from '../../domain/failure.ts';
import type { Edit } from './edit.ts';
import { beyond } from './terms.ts';

/** The tag, role or heading's level that a locator asks for, and the one that the element has now. */
export type Markup = Readonly<{ kind: 'tag' | 'role' | 'level'; from: string; to: string; locator: string }>;

const TAGS = /(?<=<)[a-z][a-z\d-]*(?=[\s>/]|$)/gm;
const ROLES = /(?<=\brole=["'])\w+/g;
/** These say nothing of what an element is, so a test that took them for its old tag would check less. */
const MEANINGLESS = /^(div|span|p|none|presentation|generic)$/;

/** The one name that the edit exchanges for one other. */
function exchanged(pattern: RegExp, { old, now }: Edit): [string, string] | undefined {
  const [before, after] = [old.code.match(pattern) ?? [], now.code.match(pattern) ?? []];
  const [[from, ...lost], [to, ...gained]] = [new Set(beyond(before, after)), new Set(beyond(after, before))];
  return from && to && lost.length + gained.length === 0 && !MEANINGLESS.test(to) ? [from, to] : undefined;
}

export function markupOf({ element, locator }: Symptom, edit: Edit): Markup | undefined {
  if (element !== 'absent' || !locator) return undefined;
  const [role, tag] = [exchanged(ROLES, edit), exchanged(TAGS, edit)];
  if (role && locator.includes(`getByRole('${role[0]}'`)) return { kind: 'role', from: role[0], to: role[1], locator };
  if (!tag) return undefined;
  const [from, to] = tag.map((name) => /^h([1-6])$/.exec(name)?.[1]);
  if (from && to && locator.includes(`level: ${from}`)) return { kind: 'level', from, to, locator };
  const selectors = locator.match(/(?<=locator\(')[^']+/g) ?? [];
  const leansOnIt = selectors.some((selector) =>
    selector.split(/[\s>+~,/]+/).some((part) => part.split(/[.#:[]/)[0] === tag[0]),
  );
  return leansOnIt ? { kind: 'tag', from: tag[0], to: tag[1], locator } : undefined;
}
